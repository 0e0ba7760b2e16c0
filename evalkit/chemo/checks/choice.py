"""Compares picked options, or a ranking, with the key."""

from collections import Counter

from evalkit.chemo.checks.keys import ChoiceKey
from evalkit.chemo.checks.read_choice import Labels, read_choice
from evalkit.chemo.checks.result import Check
from evalkit.errors import InputError, did_you_mean

_JOINS = {None: ", ", "increasing": " < ", "decreasing": " > ", "sequence": ", "}


def compare(reply: str, key: ChoiceKey) -> Check:
    if not key.options:
        raise InputError("Not a usable key: it has no options")
    picked = read_choice(reply, key.options, key.order)
    read, expected = _written(picked, key), model_answer(key)
    missing = [label for label in key.correct if label not in picked]
    extra = [label for label in picked if label not in key.correct]
    if missing or extra:
        clauses = [
            f"{', '.join(labels)} {verb}"
            for labels, verb in [(extra, "wrongly picked"), (missing, "left out")]
            if labels
        ]
        return Check("wrong", read, expected, "; ".join(clauses) + ".", picked)
    if key.order and picked != key.correct:
        return Check("wrong", read, expected, f"The order is {expected}, not {read}.", picked)
    return Check("correct", read, expected, f"{read} is the right {'order' if key.order else 'choice'}.", picked)


def faults(key: ChoiceKey) -> list[str]:
    found = [
        f"the correct label {label!r} is not among the options.{did_you_mean(label, key.options)}"
        for label in key.correct
        if label not in key.options
    ]
    if len(key.options) < 2:
        found.append("a choice needs at least two options")
    if any(not label.strip() for label in key.options):
        found.append("an option has an empty label")
    found += [f"{label!r} is listed twice as correct" for label, count in Counter(key.correct).items() if count > 1]
    texts = Counter(text.strip() for text in key.options.values())
    return found + [f"two options read {text!r}" for text, count in texts.items() if text and count > 1]


def model_answer(key: ChoiceKey) -> str:
    return _written(key.correct, key)


def _written(labels: Labels, key: ChoiceKey) -> str:
    return _JOINS[key.order].join(labels) or "none"
