"""Builds a part from a proposal, and checks that it is the same task for the same points.

What fails a check is left out, so the part is always fit for a draft.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from evalkit.chemo.checks import ChoiceKey, Key, NumberKey, check
from evalkit.chemo.exam import Exam, Group, Part, Problem, Slot
from evalkit.chemo.reformulate import points
from evalkit.chemo.reformulate.keys import NoKey, asked_unit, gives_away, make_key, options_of, trace
from evalkit.chemo.reformulate.lines import Line, Sheet, Task, figures_of, text_of
from evalkit.chemo.reformulate.proposal import Proposal, Requirement, find
from evalkit.chemo.reformulate.splitting import without_label
from evalkit.chemo.validation import validate
from evalkit.errors import listed

_DRAWN = re.compile(
    r"(?i)\b(?:draw|sketch|circle)\b(?! (?:a )?conclusion)(?<!\ba circle)(?<!the circle)|\bcomplete\W+the structure"
)
_NAME = r"\**[A-Z\d][\w'-]{0,3}\**|\*\*[^*\s]{1,12}\*\*"
_COMPOUNDS = re.compile(
    rf"(?:structures? of|Identify\**)(?: (?:the )?[a-z]+s)? ((?:{_NAME})(?:(?:,? and|,) (?:{_NAME}))+)(?!\w)"
)


@dataclass
class Checked:
    part: Part
    faults: list[str] = field(default_factory=list)
    """What the model could mend. The part's `review` has what only a person can."""
    lead_in: list[Line] = field(default_factory=list)
    """The last lines of the task, if they only lead up to the next."""


def unchanged(sheet: Sheet, task: Task, why: str) -> Checked:
    """The part as the source has it, with nothing to mark it by."""
    part = _bare_part(sheet, task, task.lines)
    part.review += [] if part.points is not None else ["The source gives it no points."]
    return Checked(part, [why])


def build(sheet: Sheet, task: Task, proposal: Proposal) -> Checked:
    if not proposal.slots:
        return unchanged(sheet, task, "The part is not covered: it has no slot.")
    if twice := [name for name, count in Counter(slot.id for slot in proposal.slots).items() if count > 1]:
        return unchanged(sheet, task, f"Two slots are called {twice[0]}.")
    end = _end_of_task(sheet, task, proposal.next_starts)
    checked = Checked(_bare_part(sheet, task, task.lines[:end]), lead_in=task.lines[end:])
    part, earlier = checked.part, sheet.tasks[: sheet.tasks.index(task)]
    answers = {slot.id: _answers(sheet, task, slot, proposal, checked) for slot in proposal.slots}
    shares = _shares(task, proposal, checked)
    _reword(proposal, answers, checked)
    part.slots = [_slot(slot, answers[slot.id], shares.get(slot.id), checked) for slot in proposal.slots]
    _check_coverage(proposal, checked)
    part.needs_figure = proposal.needs_figure
    if faults := validate(
        Exam(format=1, id="draft", draft=True, problems=[Problem(id="1", parts=[part])]), figures=False
    ):
        return unchanged(sheet, task, " ".join(fault.partition(", part ")[2] or fault for fault in faults))
    part.relies_on = [other.id for other in earlier if other.id in proposal.relies_on]
    return checked


@dataclass(frozen=True)
class _Answer:
    text: str = ""
    source: str = ""
    key: Key | None = None
    question: str = ""
    """What the source itself tells the candidate."""

    def is_given_away_by(self, words: str) -> bool:
        return bool(self.text) and gives_away(words, self.question, self.text, self.key)


def _bare_part(sheet: Sheet, task: Task, lines: list[Line]) -> Part:
    stated, original = points.part_points(sheet, task), tidy(text_of(lines))
    return Part(
        id=task.id,
        points=stated.points if stated else None,
        text=points.without_points(without_label(original)).strip(),
        figures=figures_of(lines),
        solution=tidy(text_of(task.scheme)),
        original=original,
        review=[*task.notes, *points.disagreement(sheet, task)],
        source=(lines[0].place if lines else "") + (f". Points from {stated.source}" if stated else ""),
    )


def tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _end_of_task(sheet: Sheet, task: Task, next_starts: str) -> int:
    text = "\n".join(line.text for line in task.lines)
    starts = [text.count("\n", 0, match.start()) for match in find(next_starts, text, r"(?m)^[ *_#]*")]
    return starts[0] if starts and starts[0] and task is not sheet.tasks[-1] else len(task.lines)


def _answers(sheet: Sheet, task: Task, slot: Requirement, proposal: Proposal, checked: Checked) -> list[_Answer]:
    """One for each answer that the slot wants, empty where it could not be traced to the source."""
    lines = [*(task.scheme or sheet.scheme), *(sheet.structures if slot.kind in ("structure", "formula") else ())]
    others = [other.id for other in proposal.slots if other is not slot]
    if slot.unit and (slot.kind != "number" or asked_unit(slot) is None):
        checked.faults += [f"{slot.id}: the unit {slot.unit!r} is unknown."] if slot.kind == "number" else []
        slot.unit = ""
    if not slot.answers:
        seen = f" From a figure the model reads {slot.seen[:300]}, which no code can confirm." if slot.seen else ""
        checked.part.review.append(f"{slot.id}: no key was found in the source.{seen}")
    found = []
    for quotation in slot.answers:
        try:
            text, source = trace(quotation, slot, others, lines)
            key = None if slot.kind == "text" else make_key(text, slot)
            # So short an answer may also be the name of a compound from the problem's opening.
            found.append(_Answer(text, source, key, text_of([*(sheet.opening if len(text) < 3 else ()), *task.lines])))
        except NoKey as why:
            checked.faults.append(f"{slot.id}: {why}.")
            found.append(_Answer())
    return found or [_Answer()]


def _shares(task: Task, proposal: Proposal, checked: Checked) -> dict[str, float]:
    """The points of each slot's answers: all of them as the source states them, or none."""
    part, lines = checked.part, [*task.lines, *task.scheme]
    shares = [slot.points for slot in proposal.slots for _ in slot.answers or [""]]
    stated = [share for share in shares if share is not None]
    if len(shares) == 1 and part.points is not None:
        return {proposal.slots[0].id: part.points}
    if not points.mentions(lines) and part.points is None:
        part.review.append("The source gives it no points.")
    elif len(stated) < len(shares):
        part.review.append("The source does not say how its points are shared. Give each slot its points.")
    elif made_up := points.unstated(stated, lines):
        amounts = listed(f"{share:g}" for share in made_up)
        checked.faults.append(f"The source does not give these answers {amounts} points.")
    elif misplaced := [slot.id for slot in proposal.slots if _has_other_points(slot, task.scheme)]:
        checked.faults.append(f"The source gives other points for {listed(misplaced)}.")
    else:
        whole = part.points if part.points is not None else _sum_of_mentions(lines, sum(stated))
        if abs(sum(stated) - whole) < 1e-6:
            if part.points is None:
                part.points = whole
                part.review.append("The source states no total for it: its points are the sum of its slots.")
            return {slot.id: slot.points or 0 for slot in proposal.slots}
        checked.faults.append(f"Points are not conserved: the source has {whole:g}, and the slots {sum(stated):g}.")
    return {}


def _sum_of_mentions(lines: list[Line], if_unknown: float) -> float:
    found = points.mentions(lines)
    return if_unknown if any(stated.is_each for stated in found) else sum(stated.points for stated in found)


def _has_other_points(slot: Requirement, scheme: list[Line]) -> bool:
    own = points.mentions([line for line in scheme if re.match(rf"\W*{re.escape(slot.id)}\**(?::| =)", line.text)])
    return bool(own) and len(slot.answers) < 2 and slot.points not in [stated.points for stated in own]


def _reword(proposal: Proposal, answers: dict[str, list[_Answer]], checked: Checked) -> None:
    """Applies the rewrites, and takes out any new wording that gives an answer away."""
    part = checked.part

    def leaks(words: str) -> list[str]:
        return [name for name, own in answers.items() if any(answer.is_given_away_by(words) for answer in own)]

    for rewrite in proposal.rewrites:
        if not (places := find(rewrite.old, part.text, r"\**", r"\**")):
            checked.faults.append(f"The part does not say {rewrite.old[:80]!r}, so that cannot be rewritten.")
        elif lost := [n for n in re.findall(r"\d+(?:\.\d+)?", places[0][0]) if n not in rewrite.new]:
            checked.faults.append(f"A rewrite loses the number {lost[0]}.")
        elif told := leaks(rewrite.new):
            checked.faults.append(f"A rewrite gives away the answer to {told[0]}.")
        else:
            part.text = _replaced(part.text, places[0], rewrite.new)
    for number, slot in enumerate(proposal.slots, 1):
        if told := leaks(slot.ask):
            checked.faults.append(f"The requirement of slot {number} gives away the answer to {told[0]}.")
            slot.ask = ""


def _replaced(text: str, place: re.Match[str], new: str) -> str:
    """Bold that was opened or closed within the old words is still opened or closed."""
    left, right = text[: place.start()], text[place.end() :]
    return left + "**" * (left.count("**") % 2) + new + "**" * (right.count("**") % 2) + right


def _slot(slot: Requirement, answers: list[_Answer], share: float | None, checked: Checked) -> Slot | Group:
    part, name = checked.part, slot.id
    if not name.isdigit() and any(answer.is_given_away_by(name) for answer in answers):
        checked.faults.append(f"The name of the slot {name} gives away its answer.")
        name = f"answer {len(checked.faults)}"
    for answer in answers:
        if isinstance(key := answer.key, NumberKey) and (key.rel_tol or key.abs_tol):
            part.review.append(f"{name}: the tolerance is a default. See that it lets rounding pass, and no mistake.")
        if isinstance(key, ChoiceKey):
            if not key.order and len(key.correct) == len(key.options):
                checked.faults.append(f"{name}: only right options are offered, which gives the answer away.")
        elif len(answer.text) > 5 and find(answer.text, part.original, r"(?<!\w)", r"(?!\w)"):
            part.review.append(f"{name}: the source's own question holds this answer.")
        if key and len(answers) > 1 and sum(check(other.text, key).status == "correct" for other in answers) > 1:
            checked.faults.append(f"{name}: two of its answers are the same.")

    shown = {"ask": slot.ask, "kind": slot.kind, "unit": slot.unit, "options": options_of(slot)}
    marked = [
        {"points": share, "key": answer.key, "source": answer.source}
        | {"no_key": f"A judge compares it with: {answer.text}" if answer.text and not answer.key else ""}
        for answer in answers
    ]
    if len(marked) == 1:
        return Slot.model_validate({"id": name, **shown, **marked[0]})
    return Group.model_validate({"id": name, **shown, "ordered": False, "one_entry": True, "slots": marked})


def _check_coverage(proposal: Proposal, checked: Checked) -> None:
    part = checked.part
    if drawn := _DRAWN.search(" ".join([part.text, *(slot.ask for slot in proposal.slots)])):
        checked.faults.append(f"It still asks for a drawing ({drawn[0].replace('*', '')!r}).")
    wanted = [
        name
        for names in _COMPOUNDS.findall(" ".join(part.original.split()))
        for name in re.split(r",? and |, ", names.replace("*", ""))
    ]
    offered = " ".join(f"{slot.id} {slot.ask}" for slot in proposal.slots)
    if missing := [name for name in wanted if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", offered)]:
        checked.faults.append(f"The part is not covered: no slot asks for {listed(missing)}.")
