"""The requests. Each is about one problem, and faults go back to the model a bounded number of times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from evalkit.chemo.exam import Name
from evalkit.chemo.paper import Paper, Picture
from evalkit.chemo.reformulate.equivalence import Checked, build, tidy, unchanged
from evalkit.chemo.reformulate.lines import Line, Sheet, Task
from evalkit.chemo.reformulate.outline import as_scheme
from evalkit.chemo.reformulate.proposal import Lenient, Proposal
from evalkit.chemo.solver import figure_text, message
from evalkit.errors import describe, listed
from evalkit.llm import CallFailed, Messages, Model
from evalkit.replies import read_json_object
from evalkit.templates import fill, read_template

Shape = TypeVar("Shape", bound=Lenient)
Result = TypeVar("Result")

_MOST_STRUCTURES = 200
_QUOTED_CHARACTERS = 20_000
_PROSE_CHARACTERS = 80  # a field this long is more than a tag


class _SortedPart(Lenient):
    id: Name
    question: list[int]
    solution: list[int] = []


class _Sorting(Lenient):
    opening: list[int] = []
    parts: list[_SortedPart]


@dataclass
class Asker:
    model: Model
    images: Path | None
    """The folder that the figures' paths start from, or None if they are not to be sent."""
    repairs: int
    dry_run: bool

    async def reformulate(self, sheet: Sheet, task: Task) -> Checked:
        """The attempt with the fewest faults. Raises `CallFailed`."""
        earlier = [line for other in sheet.tasks[: sheet.tasks.index(task)] for line in other.lines]
        sections = {
            "problem": [Line(sheet.heading, ""), *sheet.opening, *earlier],
            "part": task.lines,
            "scheme": [*(task.scheme or sheet.scheme), *sheet.structures[:_MOST_STRUCTURES]] or [Line("(none)", "")],
        }

        def examine(proposal: Proposal) -> tuple[Checked, list[str]]:
            checked = build(sheet, task, proposal)
            return checked, checked.faults

        attempts = await self._attempts(fill(_prompt("part"), id=task.id), sections, Proposal, examine)
        readable = [checked for checked, _ in reversed(attempts) if checked]
        best = min(readable, key=lambda own: (not own.part.slots, len(own.faults)), default=None)
        return best or unchanged(sheet, task, attempts[-1][1][0])

    async def sort(self, sheet: Sheet) -> list[str]:
        """Sorts a JSON record's fields into the sheet's opening and parts. Returns notes, or raises `CallFailed`."""
        fields = dict(enumerate((list(own) for _, own in groupby(sheet.fields, lambda line: line.field)), 1))
        shown = [line for n, own in fields.items() for line in (Line(f"<{n}> {own[0].field}", ""), *own)]
        try:
            attempts = await self._attempts(
                _prompt("record"),
                {"fields": shown},
                _Sorting,
                lambda found: (found, _sorting_faults(found, len(fields))),
            )
        except CallFailed:
            if self.dry_run:  # a part needs a field for its question, and the record may be all questions
                self.model.plan(
                    self._request(_prompt("part"), {"problem": shown}), calls=(1, len(fields) * (1 + self.repairs))
                )
            raise
        sorting, faults = attempts[-1]
        if faults or not sorting:
            return [f"{sheet.fields[0].place}: the record could not be sorted into parts. {' '.join(faults)}"]

        def lines(numbers: list[int]) -> list[Line]:
            return [line for number in numbers for line in fields[number]]

        sheet.opening = lines(sorting.opening)
        sheet.tasks = [Task(part.id, lines(part.question), as_scheme(lines(part.solution))) for part in sorting.parts]
        used = {*sorting.opening, *(n for part in sorting.parts for n in part.question + part.solution)}
        unused = [own[0].place for n, own in fields.items() if n not in used and any(map(_has_content, own))]
        return [f"Used for no part: {listed(unused)}"] if unused else []

    async def _attempts(
        self,
        template: str,
        sections: dict[str, list[Line]],
        shape: type[Shape],
        examine: Callable[[Shape], tuple[Result, list[str]]],
    ) -> list[tuple[Result | None, list[str]]]:
        """What each reply gave, and its faults. It stops when there are none, or when the model repeats itself."""
        attempts: list[tuple[Result | None, list[str]]] = []
        replies: list[str] = []
        repair = ""
        for left in range(self.repairs, -1, -1):
            request = self._request(template, sections, repair)
            try:
                reply = await self.model(request, schema=shape.flat_schema())
            except CallFailed:
                if self.dry_run:
                    self.model.plan(request, calls=(0, left), quoting=(0, self.model.reply_tokens[1]))
                raise
            if (found := read_json_object(reply.text)) is None or (
                reply.truncated and not found.keys() & shape.model_fields
            ):
                cut = " It was cut off at the limit of tokens." if reply.truncated else ""
                attempts.append((None, [f"The model's reply holds no whole JSON object.{cut}"]))
            else:
                try:
                    parsed = shape.model_validate(found)
                except ValidationError as error:
                    attempts.append((None, [f"The model's JSON has the wrong shape: {describe(error)[:500]}"]))
                else:
                    attempts.append(examine(parsed))
            if not (faults := attempts[-1][1]) or reply.text in replies:
                break
            replies.append(reply.text)
            listing = "\n".join(f"- {fault}" for fault in faults)
            repair = "\n\n" + fill(_prompt("repair"), reply=reply.text[-_QUOTED_CHARACTERS:], faults=listing)
        return attempts

    def _request(self, template: str, sections: dict[str, list[Line]], ending: str = "") -> Messages:
        pictures = {
            line.figure.file: Picture(
                line.figure.file, self.images and self.images / line.figure.file, line.figure.caption
            )
            for lines in sections.values()
            for line in lines
            if line.figure
        }
        paper = Paper("", "", "", "", tuple(pictures.values()), ())

        def written(lines: Sequence[Line]) -> str:
            return tidy(
                "\n".join(figure_text(paper, pictures[one.figure.file]) if one.figure else one.text for one in lines)
            )

        return message(paper, fill(template, **{name: written(lines) for name, lines in sections.items()}) + ending)


@cache
def _prompt(name: str) -> str:
    return read_template(Path(__file__).parent / "prompts" / f"{name}.txt")


def _has_content(line: Line) -> bool:
    return bool(line.figure) or len(line.text) > _PROSE_CHARACTERS


def _sorting_faults(sorting: _Sorting, fields: int) -> list[str]:
    shown = {*sorting.opening, *(number for part in sorting.parts for number in part.question)}
    hidden = {number for part in sorting.parts for number in part.solution}
    faults = [f"There is no field {number}." for number in sorted(shown | hidden) if not 1 <= number <= fields]
    faults += [f"Field {number} is both shown to the candidate and a solution." for number in sorted(shown & hidden)]
    faults += [f"Part {part.id} has no question." for part in sorting.parts if not part.question]
    if len({part.id for part in sorting.parts}) < len(sorting.parts):
        faults.append("Two parts have the same id.")
    return faults if sorting.parts else ["It has no part."]
