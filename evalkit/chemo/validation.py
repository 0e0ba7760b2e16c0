"""Finds the faults of an exam before anyone is marked by it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from evalkit.chemo.arithmetic import evaluate
from evalkit.chemo.checks import ChoiceKey, NumberKey, check, key_faults, model_answer
from evalkit.chemo.exam import Exam, Figure, Group, Part, Problem, Slot, Tally, Tier
from evalkit.chemo.images import image_fault
from evalkit.chemo.load import EXAM_FILE, ExamFaults, load_exam
from evalkit.chemo.rubric import address, key_reply, mark
from evalkit.errors import InputError, did_you_mean
from evalkit.files import inside

MOST_UNORDERED = 50  # each answer is compared with each key


def validate(exam: Exam | Path | str, *, figures: bool = True) -> list[str]:
    """Each fault of an exam or its folder, with the file, the part and the cause. Empty if it is sound."""
    if not isinstance(exam, Exam):
        try:
            exam = load_exam(exam)
        except ExamFaults as error:
            return error.faults
    faults = _at(str(exam.folder / EXAM_FILE), _exam_faults(exam))
    earlier: dict[str, Slot] = {}
    for problem in exam.problems:
        file = problem.file or exam.folder / EXAM_FILE
        faults += _at(f"{file}, problem {problem.id}", _problem_faults(problem))
        faults += _at(f"{file}, problem {problem.id}", _figure_faults(exam, problem.figures if figures else []))
        for part in problem.parts:
            place = f"{file}, part {part.id}"
            own = _at(place, _part_faults(exam, problem, part))
            for item in part.slots:
                if isinstance(item, Group):
                    own += _at(f"{place}, group {item.id}", _group_faults(item, exam.draft))
                for slot in item.slots if isinstance(item, Group) else [item]:
                    counted = isinstance(item, Group) and item.tally is not None
                    own += _at(f"{place}, slot {slot.id}", _slot_faults(slot, exam.draft, counted))
                    for tier in slot.tiers:
                        own += _at(f"{place}, slot {slot.id}", _carry_faults(tier, part, earlier))
                    earlier[address(part, slot.id)] = slot
            faults += own or _at(place, _own_marks_faults(exam, problem, part))
            faults += _at(place, _figure_faults(exam, part.figures if figures else []))
    return faults


def _at(place: str, causes: Iterable[str]) -> list[str]:
    return [f"{place}: {cause}" for cause in dict.fromkeys(causes)]


def _repeated(what: str, names: Iterable[str]) -> list[str]:
    return [f"{count} {what} have the id {name!r}" for name, count in Counter(names).items() if count > 1]


def _sum_faults(stated: float | None, found: float | None, what: str) -> Iterator[str]:
    if stated is not None and found is not None and abs(stated - found) > 1e-6:
        yield f"the points do not add up: it has {stated:g}, but its {what} have {found:g}"


def _exam_faults(exam: Exam) -> Iterator[str]:
    yield from _repeated("problems", (problem.id for problem in exam.problems))
    yield from _repeated("parts", (part.id for part in exam.parts))
    if all(part.points is not None for part in exam.parts):
        yield from _sum_faults(exam.points, sum(part.points or 0 for part in exam.parts), "problems")
    unweighted = [problem.id for problem in exam.problems if problem.weight is None]
    if unweighted and (exam.medals or len(unweighted) < len(exam.problems)):
        yield f"the olympiad's scale needs a weight for every problem, and {', '.join(unweighted)} has none"
    scale = sum(problem.weight or 0 for problem in exam.problems)
    for medal, least in exam.medals.items():
        if least > scale and not unweighted:
            yield f"{medal} needs {least:g}, but the weights add up to {scale:g}"


def _problem_faults(problem: Problem) -> Iterator[str]:
    if all(part.points is not None for part in problem.parts):
        yield from _sum_faults(problem.points, sum(part.points or 0 for part in problem.parts), "parts")


def _figure_faults(exam: Exam, figures: list[Figure]) -> Iterator[str]:
    for figure in figures:
        try:
            if fault := image_fault(inside(exam.folder, figure.file)):
                yield f"the image {figure.file} {fault}"
        except InputError as error:
            yield str(error)


def _part_faults(exam: Exam, problem: Problem, part: Part) -> Iterator[str]:
    groups = [item.id for item in part.slots if isinstance(item, Group)]
    yield from _repeated("slots", groups + [slot.id for slot in part.all_slots])
    if part.slots or part.rubric:
        yield from _sum_faults(part.points, part.worth, "slots and rubric lines" if part.rubric else "slots")
    if not exam.draft:
        if part.points is None:
            yield "it has no points"
        if part.points and not (part.slots or part.rubric):
            yield "it has no slots and no rubric lines"
    if not (exam.text_from or exam.draft or part.text.strip() or part.figures):
        yield "it has no text"
    before = problem.parts[: [other is part for other in problem.parts].index(True)]
    for name in part.relies_on:
        if name not in (ids := [other.id for other in before]):
            yield f"it relies on {name!r}, which is no earlier part of its problem.{did_you_mean(name, ids)}"
    shown = problem.figures or any(other.figures for other in (*before, part))
    if part.needs_figure and not (shown or exam.text_from or exam.draft):
        yield "it needs a figure, but none is shown with it or before it"


def _group_faults(group: Group, draft: bool) -> Iterator[str]:
    if not group.ordered and len(group.slots) > MOST_UNORDERED:
        yield f"an unordered group may have at most {MOST_UNORDERED} slots"
    if not group.tally:
        if group.points is not None and not draft and any(slot.points is None for slot in group.slots):
            yield "give each of its slots points, or give the group a `tally`"
        elif all(slot.points is not None for slot in group.slots):
            yield from _sum_faults(group.points, sum(slot.points or 0 for slot in group.slots), "slots")
    elif group.points is not None:
        yield from _tally_faults(group.tally, len(group.slots), group.points)
        rows = [points for _, points in sorted(group.tally.table.items())]
        if rows != sorted(rows):  # a judge's verdict on one slot could then lower the mark
            yield "the tally's table gives fewer points for a higher count"
    elif not draft:
        yield "a group with a tally needs points"
    yield from _method_faults(group)
    for listed in group.listed:
        if len(listed.keys) != len(group.slots) or not group.ordered:
            yield "a listed answer needs an ordered group, and one key for each of its slots"
        if group.worth is not None and listed.points > group.worth:
            yield f"a listed answer gives {listed.points:g} points, out of {group.worth:g}"
        for key in listed.keys:
            yield from key_faults(key)


def _tally_faults(tally: Tally, right: int, points: float) -> Iterator[str]:
    if (most := max(tally.table.values(), default=0)) > points:
        yield f"the tally's table gives {most:g} points, out of {points:g}"
    if (best := tally.points(right, 0, points)) < points - 1e-6:
        yield f"the key does not earn its own full marks: the tally gives {best:g} of {points:g} for {right} right"


def _method_faults(answer: Slot | Group) -> Iterator[str]:
    total = sum(step.points for step in answer.method)
    if answer.method and answer.worth is not None and total > answer.worth + 1e-6:
        yield f"the method marks add up to {total:g}, out of {answer.worth:g}"


def _slot_faults(slot: Slot, draft: bool, counted: bool) -> Iterator[str]:
    if counted and (slot.points is not None or slot.method or any(t.points is not None for t in slot.tiers)):
        yield "its group has a tally, so it can have no points, part credit or method marks of its own"
    if slot.points is None and not (draft or counted):
        yield "it has no points"
    if not (slot.accepted or slot.no_key or draft):
        yield "it has no key. Give `key`, or say in `no_key` why there is none"
    if slot.accepted and slot.no_key:
        yield "it has both a key and `no_key`"
    if slot.accepted and not slot.best_key:
        yield "no key earns its full marks"
    yield from _method_faults(slot)
    if slot.substitute is not None and slot.accepted and not isinstance(slot.best_key, NumberKey):
        yield "only a number can have a substitute"
    if slot.tally and isinstance(slot.best_key, ChoiceKey) and slot.points is not None:
        yield from _tally_faults(slot.tally, len(slot.best_key.correct), slot.points)
    elif slot.tally and slot.accepted and not isinstance(slot.best_key, ChoiceKey):
        yield "only a choice or a group can have a tally"
    if slot.best_key and slot.kind and slot.kind != slot.best_key.kind:
        yield f"it asks for a {slot.kind}, but its key is a {slot.best_key.kind}"
    if slot.options and isinstance(slot.best_key, ChoiceKey) and slot.options.keys() != slot.best_key.options.keys():
        yield "its key has other options than those shown to the solver"
    for tier in slot.accepted:
        yield from key_faults(tier.key)
        if tier.points is not None and slot.points is not None and tier.points > slot.points:
            yield f"a tier gives {tier.points:g} points, out of {slot.points:g}"
    if slot.unit and isinstance(key := slot.best_key, NumberKey) and not key_faults(key) and key.unit != slot.unit:
        asked = check(f"1 {slot.unit}", key)
        if asked.value is None:
            yield f"it asks for the unit {slot.unit!r}, which does not convert to its key's {key.unit!r}"


def _carry_faults(tier: Tier, part: Part, earlier: dict[str, Slot]) -> Iterator[str]:
    if not (tier.carry or tier.using):
        return
    if not (tier.carry and tier.using and isinstance(tier.key, NumberKey)):
        yield "an error carried forward needs `carry`, `using` and a numeric key"
        return
    values = {}
    for name, reference in tier.using.items():
        source = earlier.get(address(part, reference))
        if source is None or not isinstance(source.best_key, NumberKey):
            yield f"{reference!r} is no earlier numeric slot.{'' if source else did_you_mean(reference, earlier)}"
            return
        values[name] = source.best_key.value
    try:
        result = evaluate(tier.carry, values)
    except ValueError as error:
        yield f"carry: {error}"
        return
    if not key_faults(tier.key):
        carried = model_answer(tier.key.model_copy(update={"value": result}))
        if check(carried, tier.key).status != "correct":
            yield f"from the right earlier values, `carry` gives {carried} and not {model_answer(tier.key)}"


def _own_marks_faults(exam: Exam, problem: Problem, part: Part) -> Iterator[str]:
    alone = exam.model_copy(update={"problems": [problem.model_copy(update={"parts": [part]})]})
    for what, reply in (("key", key_reply(part)), ("reference solution", part.solution)):
        result = mark(alone, {part.id: reply}).get(part.id) if reply else None
        if result and result.in_form:
            for own in result.marks:
                for single in own.members or [own]:
                    if single.status != "correct" and single.expected and single.kind != "text":
                        yield f"the {what} does not earn its own full marks for {single.name}. {single.reason}"
