"""Source material as lines that remember where they came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from evalkit.chemo.exam import Figure


@dataclass(frozen=True)
class Line:
    text: str
    place: str
    """Such as "exam.pdf, page 3"."""
    figure: Figure | None = None
    """If set, the line is this figure, and its text is the caption in square brackets."""
    field: str = ""
    """The JSON field that holds it."""


@dataclass
class Task:
    """One part, as the source words it, with its share of the marking scheme."""

    id: str
    lines: list[Line]
    scheme: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class Sheet:
    """One problem of the source."""

    id: str
    heading: str = ""
    opening: list[Line] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    scheme: list[Line] = field(default_factory=list)
    """What the marking scheme says about the problem as a whole."""
    structures: list[Line] = field(default_factory=list)
    """Molecules from structure files. They may be answers, so no solver is shown them."""
    fields: list[Line] = field(default_factory=list)
    """A JSON record, until it is sorted into the above."""


def text_of(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines).strip()


def figures_of(lines: Iterable[Line]) -> list[Figure]:
    return list({line.figure.file: line.figure for line in lines if line.figure}.values())
