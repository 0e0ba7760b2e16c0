"""The exam as a solver is given it. No type here has room for a key, a rubric, points or a solution."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from evalkit.chemo.exam import Answer, Exam, Figure, Group, Kind, Part, Problem
from evalkit.files import inside


@dataclass(frozen=True)
class Entry:
    """One line of the answer form."""

    name: str
    ask: str = ""
    kind: Kind | None = None
    unit: str = ""
    options: tuple[tuple[str, str], ...] = ()
    is_list: bool = False
    heading: str = ""
    """What the entry's group asks for."""


@dataclass(frozen=True)
class Picture:
    file: str
    """The path as the exam gives it, which also names the figure."""
    path: Path | None
    """None when figures are not to be sent."""
    caption: str = ""
    guidance: str = ""


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    pictures: tuple[Picture, ...] = ()
    entries: tuple[Entry, ...] = ()
    erratum: str = ""
    relies_on: tuple[str, ...] = ()


@dataclass(frozen=True)
class Paper:
    """One problem, with all that is needed to solve it."""

    id: str
    title: str
    instructions: str
    text: str
    pictures: tuple[Picture, ...]
    questions: tuple[Question, ...]

    @property
    def all_pictures(self) -> list[Picture]:
        return [*self.pictures, *(picture for question in self.questions for picture in question.pictures)]


def papers(exam: Exam, *, figures: bool = True, guidance: Mapping[str, str] | None = None) -> list[Paper]:
    """One paper per problem. `guidance` maps a figure's file to the text that goes beside it."""

    def picture(figure: Figure) -> Picture:
        path = inside(exam.folder, figure.file) if figures else None
        return Picture(figure.file, path, figure.caption, (guidance or {}).get(figure.file, ""))

    def question(part: Part) -> Question:
        pictures = tuple(map(picture, part.figures))
        return Question(part.id, part.text, pictures, entries(part), part.erratum, tuple(part.relies_on))

    def paper(problem: Problem) -> Paper:
        pictures, questions = tuple(map(picture, problem.figures)), tuple(map(question, problem.parts))
        return Paper(problem.id, problem.title, exam.instructions, problem.text, pictures, questions)

    return [paper(problem) for problem in exam.problems]


def entries(part: Part) -> tuple[Entry, ...]:
    """The lines of a part's answer form."""
    found = []
    for item in part.slots:
        if isinstance(item, Group) and not item.one_entry:
            found += [_entry(slot, heading=item.ask) for slot in item.slots]
        else:
            found.append(_entry(item))
    return tuple(found)


def _entry(answer: Answer, heading: str = "") -> Entry:
    options = tuple(answer.options.items())
    return Entry(answer.id, answer.ask, answer.kind, answer.unit, options, isinstance(answer, Group), heading)
