"""The deductive rubric: pure functions from replies to marks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product

from evalkit.chemo.arithmetic import evaluate
from evalkit.chemo.checks import Check, ChoiceKey, Key, NumberKey, check, model_answer
from evalkit.chemo.exam import Answer, Exam, Group, Line, Listed, Part, Slot, Tier
from evalkit.chemo.form import write_form
from evalkit.chemo.locate import Located, locate
from evalkit.chemo.marks import Deduction, Mark, OpenLine, PartMark, overall

_MOST_COMBINATIONS = 64


@dataclass(frozen=True)
class _Context:
    """What marking a slot needs to know beyond the slot."""

    part: Part
    earlier: dict[str, tuple[Slot, Mark]]
    missing_is_blank: bool
    """A form was filled in or asked for, so an answer that is not there was not given."""
    doubt: str
    """Why no rule may decide this part, if that is so."""


def mark(
    exam: Exam, replies: Mapping[str, str], *, form_asked: bool = False, truncated: Collection[str] = ()
) -> dict[str, PartMark]:
    """Mark replies, given by part id, by rule alone. A part without a reply is unanswered.

    `form_asked` says that the replies answer our own prompt, with its form and its errata.
    """
    earlier: dict[str, tuple[Slot, Mark]] = {}
    marked = {}
    for part in exam.parts:
        if part.scored:
            found = locate(part, replies.get(part.id, ""), truncated=part.id in truncated)
            ours = found.in_form or form_asked or found.empty
            doubt = "The reply was recorded without the erratum." if part.erratum and not ours else ""
            context = _Context(part, earlier, ours, doubt)
            marks = [_mark_item(item, found, context) for item in part.slots]
            marks += [_mark_line(number, line, found) for number, line in enumerate(part.rubric, 1)]
            marked[part.id] = PartMark(id=part.id, max_points=part.points or 0, marks=marks, in_form=found.in_form)
    return marked


def key_reply(part: Part) -> str:
    """The form filled in from the part's own keys."""

    def answer(slot: Slot) -> str:
        return model_answer(slot.best_key) if slot.best_key else "see the reference solution"

    answers = {}
    for item in part.slots:
        if isinstance(item, Group) and item.one_entry:
            answers[item.id] = "; ".join(map(answer, item.slots))
        else:
            answers |= {slot.id: answer(slot) for slot in (item.slots if isinstance(item, Group) else [item])}
    return write_form(answers)


def address(part: Part, reference: str) -> str:
    """A reference to a slot, as PART/SLOT."""
    return reference if "/" in reference else f"{part.id}/{reference}"


def _mark_line(number: int, line: Line, found: Located) -> Mark:
    result = Mark(name=f"rubric {number}", kind="text", status="unanswered", max_points=line.points, expected=line.line)
    if found.empty:
        return _lose(result, "No answer was given.")
    return _leave_open(result, line.line, "Only a judge can mark this line.")


def _mark_item(item: Slot | Group, found: Located, context: _Context) -> Mark:
    if isinstance(item, Group):
        return _mark_group(item, found, context)
    result = _mark_slot(item, found.texts.get(item.id), item.points or 0, context)
    context.earlier[address(context.part, item.id)] = item, result
    return result


def _mark_slot(slot: Slot, text: str | None, worth: float, context: _Context) -> Mark:
    key = slot.best_key
    result = Mark(
        name=slot.id,
        kind=key.kind if key else slot.kind or "text",
        status="unanswered",
        max_points=worth,
        expected=model_answer(key) if key else "",
    )
    if text is None and context.missing_is_blank:
        return _lose(result, "No answer was given.")
    if context.doubt or not key or text is None:
        why = context.doubt or (not key and slot.no_key) or "The answer could not be located in the free text."
        return _with_method(_leave_open(result, _as_line(slot, worth), why), slot)

    first = check(text, key)
    result.read = first.read
    if result.kind == "structure":
        result.expected = first.expected  # with its abbreviations spelt out, as what was read is
    result.value = float(first.value) if isinstance(first.value, int | float) else None
    tier, doubt = _first_match(slot, text, first, context)
    if tier and first.status == "unreadable" and not context.missing_is_blank:
        doubt = doubt or "The free text may say more than this part credit covers."
    if tier:
        result.decided = worth if tier.points is None else min(tier.points, worth)
        named = tier.reason or ("follows from an earlier answer" if tier.carry else "")
        reason = _sentence(named) if named else first.reason if tier.key is key else "A listed answer."
    elif slot.tally and isinstance(key, ChoiceKey) and isinstance(first.value, tuple):
        right = len(set(first.value) & set(key.correct))
        wrong = len(set(first.value)) - right
        result.decided = slot.tally.points(right, wrong, worth)
        reason = f"{right} of {len(key.correct)} right ticks, and {wrong} wrong."
    else:
        reason = first.reason

    if (tier and tier.points is None) or result.decided >= worth > 0:
        result.status, result.reason = "correct", reason
        return result
    if doubt:
        return _with_method(_leave_open(result, _as_line(slot, worth), doubt), slot)
    if first.status == "unreadable" and not tier:
        return _lose(result, reason)
    result.status = "partial" if result.decided else "wrong"
    return _with_method(_lose(result, reason), slot)


def _first_match(slot: Slot, text: str, first: Check, context: _Context) -> tuple[Tier | None, str]:
    """The first tier that the answer matches, and why an earlier one could not be ruled out, if one could not."""
    doubt = ""
    for tier in slot.accepted:
        for key in _carried_keys(tier, context) if tier.carry else [tier.key]:
            result = first if key is slot.best_key else check(text, key)
            if result.status == "correct":
                return tier, doubt
            if result.undecided:
                doubt = doubt or result.reason
        sources = [context.earlier.get(address(context.part, reference)) for reference in tier.using.values()]
        if first.read and any(s and s[1].status == "undecided" and s[1].value is None for s in sources):
            doubt = doubt or "It may follow from an earlier answer that could not be read."
    return None, doubt


def _carried_keys(tier: Tier, context: _Context) -> Iterator[Key]:
    """The tier's key for each mix of the solver's own earlier values and the exam's substitutes."""
    choices = []
    for reference in tier.using.values():
        if (source := context.earlier.get(address(context.part, reference))) is None:
            return
        slot, earlier = source
        right = slot.best_key.value if isinstance(slot.best_key, NumberKey) else None
        own = right if earlier.value is None else earlier.value
        choices.append([value for value in (own, slot.substitute) if value is not None])
    for values in islice(product(*choices), _MOST_COMBINATIONS):
        try:
            value = evaluate(tier.carry, dict(zip(tier.using, values, strict=True)))
        except ValueError:
            continue
        if value:  # or answering 0 throughout would follow from itself
            yield tier.key.model_copy(update={"value": value})


def _mark_group(group: Group, found: Located, context: _Context) -> Mark:
    def mark_member(slot: Slot, text: str | None) -> Mark:
        return _mark_slot(slot, text, 1 if group.tally else slot.points or 0, context)

    texts: list[str | None] = [found.texts.get(slot.id) for slot in group.slots]
    if group.id in found.lists:
        texts = [*found.lists[group.id]]
    surplus = max(len(texts) - len(group.slots), 0)
    if not group.ordered:
        texts = _paired([[mark_member(slot, text) for text in texts] for slot in group.slots], texts)
    members = []
    for slot, text in zip(group.slots, texts + [None] * len(group.slots), strict=False):
        members.append(mark_member(slot, text))
        context.earlier[address(context.part, slot.id)] = slot, members[-1]

    kinds = {member.kind for member in members}
    result = Mark(
        name=group.id,
        kind=kinds.pop() if len(kinds) == 1 else "mixed",
        status="wrong",
        max_points=group.worth or 0,
        read="; ".join(member.read or "-" for member in members) if any(m.read for m in members) else None,
        expected="; ".join(member.expected or "-" for member in members),
        members=members,
        tally=group.tally,
        surplus=0 if context.doubt else surplus,
    )
    _explain_group(result)
    if (listed := _first_listed(group, texts)) and listed.points > result.by_rule and not (context.doubt or surplus):
        result.listed = listed.points
        result.reason = _sentence(listed.reason or "a listed answer")
        result.deductions = [Deduction(points=result.max_points - listed.points, reason=result.reason)]
    result.status = overall(members, result.by_rule, result.max_points)
    return result if result.status in ("correct", "unanswered") else _with_method(result, group)


def _first_listed(group: Group, texts: list[str | None]) -> Listed | None:
    for listed in group.listed:
        pairs = zip(texts + [None] * len(listed.keys), listed.keys, strict=False)
        if all(text and check(text, key).status == "correct" for text, key in pairs):
            return listed
    return None


def _paired(marks: list[list[Mark]], texts: list[str | None]) -> list[str | None]:
    """For each slot, the answer that goes with it in the pairing that earns most."""
    from scipy.optimize import linear_sum_assignment

    paired: list[str | None] = [None] * len(marks)
    if texts:
        worth = [[m.by_rule + 1e-3 * m.undecided + 1e-6 * (m.read is not None) for m in row] for row in marks]
        for slot, answer in zip(*linear_sum_assignment(worth, maximize=True), strict=True):
            paired[slot] = texts[answer]
    return paired


def _explain_group(group: Mark) -> None:
    right = sum(member.status == "correct" for member in group.members)
    too_many = f", and {group.surplus} too many" if group.surplus else ""
    undecided = sum(member.status == "undecided" for member in group.members)
    count = f"{right} of {len(group.members)} right{f', {undecided} undecided' if undecided else ''}{too_many}."
    faults = dict.fromkeys(f"{m.name}: {m.reason}" for m in group.members if m.status != "correct")
    group.reason = " ".join([count, *islice(faults, 6)])
    if group.tally:
        if (lost := group.max_points - group.by_rule - group.undecided) > 1e-9:
            wrong = sum(member.status in ("wrong", "partial") for member in group.members) + group.surplus
            group.deductions = [Deduction(points=lost, reason=f"{right} right and {wrong} wrong, by the tally.")]
        return
    group.deductions = [
        Deduction(points=deduction.points, reason=f"{member.name}: {deduction.reason}")
        for member in group.members
        for deduction in member.deductions
    ]
    if cost := sum(sorted(member.by_rule for member in group.members if member.by_rule)[: group.surplus]):
        group.decided = -cost
        group.deductions.append(Deduction(points=cost, reason="Each answer too many cancels a right one."))


def _lose(result: Mark, reason: str) -> Mark:
    result.reason = reason
    result.deductions = [Deduction(points=round(result.max_points - result.decided, 9), reason=reason)]
    return result


def _leave_open(result: Mark, line: str, why: str) -> Mark:
    result.status, result.reason = "undecided", why
    result.lines.append(OpenLine(line=line, points=result.max_points, why=why))
    return result


def _with_method(result: Mark, answer: Answer) -> Mark:
    if sum(step.points for step in answer.method) > result.by_rule:
        why = "A method mark, behind an answer that did not earn full marks by rule."
        result.lines += [OpenLine(line=f"Method: {step.line}", points=step.points, why=why) for step in answer.method]
    return result


def _as_line(slot: Slot, worth: float) -> str:
    """A slot as a rubric line for a judge."""
    name = f"{slot.id} ({slot.ask})" if slot.ask else slot.id
    if not slot.best_key:
        return f"The answer for {name} agrees with the reference solution."
    line = f"The answer for {name} is {_described(slot.best_key)}, or equivalent."
    for tier in slot.tiers:
        answer = "An answer that follows from an earlier error" if tier.carry else _described(tier.key)
        points = worth if tier.points is None else tier.points
        line += f" Otherwise {points:g} for: {answer}" + (f" ({tier.reason})." if tier.reason else ".")
    if slot.tally:
        line += f" Each right tick counts {slot.tally.right:g}, and each wrong one {slot.tally.wrong:g}."
        line += f" Least count and its points: {slot.tally.table}." if slot.tally.table else ""
    return line


def _described(key: Key) -> str:
    if isinstance(key, ChoiceKey):
        named = [key.options.get(label, label) for label in key.correct]
        return ", ".join(named) + (f" (order: {key.order})" if key.order else "")
    terms = key.model_dump(exclude_defaults=True, exclude={"kind", "value", "unit", "smiles", "formula", "equation"})
    return model_answer(key) + (f" [{', '.join(f'{name}: {value}' for name, value in terms.items())}]" if terms else "")


def _sentence(text: str) -> str:
    """A teacher's note as a sentence. A first word such as pH keeps its case."""
    first_word = text.split(" ")[0]
    return (text[0].upper() + text[1:] if first_word.islower() and len(first_word) > 1 else text).rstrip(".") + "."
