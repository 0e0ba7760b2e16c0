"""How much is the scoring rule? Accuracy and rank under each rule and denominator."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd

from evalkit.msqa.audits.marks import read_marks, repaired_note, shortened
from evalkit.msqa.yes_no import RULES
from evalkit.results import described
from evalkit.runs import Run
from evalkit.stats.intervals import percent

FEWEST = 30  # replies

_ABOUT = ["model", "setting", "variant"]
_FIGURES = ["denominator", "n", "correct", "accuracy", "ci_low", "ci_high", "rank"]
_SOURCE = ["origin", "note", "run"]


def binary_tables(runs: Sequence[Run]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each run's accuracy and rank by rule and denominator, and the replies that only some rules credit."""
    rows, disputed = [], []
    for run, about in described(runs):
        marks = []
        for item in run.read_items():
            marks.append({name: item[name] for name in ("id", *RULES)})
            if len({item[rule] == "correct" for rule in RULES}) > 1:
                reply = {"repeat": item["repeat"], "label": item["reference"], "reply": shortened(item["reply"])}
                disputed.append(about | marks[-1] | reply)
        for rule in RULES:
            outcomes = [(mark["id"], mark[rule]) for mark in marks]
            rows += [about | {"rule": rule} | row for row in _accuracies(outcomes, "readable replies")]
    accuracies = pd.DataFrame(rows, columns=[*_ABOUT, "rule", *_FIGURES, *_SOURCE])
    replies = pd.DataFrame(disputed, columns=[*_ABOUT, "id", "repeat", "label", *RULES, "reply", *_SOURCE])
    return _ranked(accuracies, ["setting", "rule"]), replies


def dispute_counts(disputed: pd.DataFrame) -> pd.DataFrame:
    """Per run, how many replies each combination of rules credits, with the first as an example."""
    credited = [" and ".join(rule for rule in RULES if row[rule] == "correct") for row in disputed.to_dict("records")]
    groups = disputed.assign(credited_by=credited).groupby([*_ABOUT, *_SOURCE, "credited_by"], sort=False)
    counts = groups.agg(replies=("reply", "size"), label=("label", "first"), example=("reply", "first")).reset_index()
    return counts[[*_ABOUT, "credited_by", "replies", "label", "example", *_SOURCE]]


def long_table(runs: Sequence[Run]) -> pd.DataFrame:
    """Each judged run's accuracy and rank over all replies, and over the judged ones as in the authors' code."""
    rows = []
    for run, about in described(runs):
        if run.manifest["summary"]["accuracy"] is None:
            continue
        outcomes = [(item["id"], item["outcome"]) for item in read_marks(run)]
        if run.manifest["summary"]["misaligned"]:  # a lost judgment is not the model's fault
            outcomes = [(id_, outcome) for id_, outcome in outcomes if outcome != "unjudged"]
        rows += [about | {"note": repaired_note(run)} | row for row in _accuracies(outcomes, "judged replies")]
    return _ranked(pd.DataFrame(rows, columns=[*_ABOUT, "judge", *_FIGURES, *_SOURCE]), ["setting", "judge"])


def _accuracies(outcomes: Sequence[tuple[str, str]], narrower: str) -> list[dict[str, Any]]:
    rows = []
    for denominator, dropped in {"all replies": ["failed"], narrower: ["failed", "unanswered", "unjudged"]}.items():
        kept = [(id_, outcome) for id_, outcome in outcomes if outcome not in dropped]
        correct = Counter(outcome for _, outcome in kept)["correct"]
        figures = percent(correct, len(kept), "accuracy", questions=len(dict(kept)))
        rows.append({"denominator": denominator, "n": len(kept), "correct": correct, **figures})
    return rows


def _ranked(table: pd.DataFrame, within: list[str]) -> pd.DataFrame:
    accuracies = table.astype({"accuracy": float}).groupby([*within, "denominator"])["accuracy"]
    warnings = ["too few replies to trust the rank" * (n < FEWEST) for n in table["n"]]
    notes = ["; ".join(filter(None, parts)) for parts in zip(table["note"], warnings, strict=True)]
    return table.assign(rank=accuracies.rank(method="min", ascending=False), note=notes)
