"""What a guidance file holds. docs/guidance.md is the manual."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from evalkit.chemo.exam import Strict

PERSON = "person"
SECTIONS = ("schemes", "mechanism", "tables", "notes")


def _bracketed(smiles: Any) -> Any:
    """YAML reads an unquoted `[NH4+]` as a list."""
    return f"[{smiles[0]}]" if isinstance(smiles, list) and len(smiles) == 1 else smiles


def _whole(percent: Any) -> Any:
    try:
        return round(float(str(percent).replace(",", ".").rstrip("% ")))
    except (ValueError, OverflowError):
        return percent


def _row(cells: Any) -> Any:
    return " | ".join("" if cell is None else str(cell) for cell in cells) if isinstance(cells, list) else cells


def _phrase(words: Any) -> Any:
    return ", ".join(map(str, words)) if isinstance(words, list) else words


def as_list(entries: Any) -> Any:
    """People write a lone entry without its dash, and leave a bare dash behind when they delete one."""
    entries = entries if isinstance(entries, list) else [entries]
    return [entry for entry in entries if entry not in (None, "")]


Percent = Annotated[int, Field(ge=0, le=100), BeforeValidator(_whole)]
Row = Annotated[str, BeforeValidator(_row)]
Phrase = Annotated[str, BeforeValidator(_phrase)]
Lenient = BeforeValidator(as_list)


class Drawn(Strict):
    """A molecule, and where its centre is, in percent of the figure from the left and from the top."""

    label: str = ""
    smiles: Annotated[str, BeforeValidator(_bracketed)] = ""
    x: Percent | None = None
    y: Percent | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_smiles(cls, data: Any) -> Any:
        return {"smiles": data} if isinstance(data, str) else data


class Sighting(Drawn):
    """A molecule just as one reader gave it, with RDKit's verdict."""

    dropped: str = ""
    flag: str = ""


class Molecule(Drawn):
    """A molecule as the solver is told of it."""

    id: int | None = None
    """Ties the entry to the readings, so that a deleted one is known. Entries added by a person have none."""
    source: str = PERSON
    agreement: str = ""
    alternative: str = ""
    """What the other reader saw, if they disagree."""
    flag: str = ""


class Arrow(Strict):
    """One step of a scheme."""

    reactants: Phrase = ""
    reagents: Phrase = ""
    conditions: Phrase = ""
    products: Phrase = ""
    source: str = PERSON


class Remark(Strict):
    """A step of a mechanism, or a note. A bare sentence will do."""

    text: str
    source: str = PERSON

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data


class Table(Strict):
    """The values of a table or a plot, with `|` between cells."""

    title: str = ""
    columns: Row = ""
    rows: Annotated[list[Row], Lenient] = []
    source: str = PERSON


class Sections(Strict):
    """All that a figure shows beside its molecules."""

    schemes: Annotated[list[Arrow], Lenient] = []
    mechanism: Annotated[list[Remark], Lenient] = []
    tables: Annotated[list[Table], Lenient] = []
    notes: Annotated[list[Remark], Lenient] = []


class Content(Sections):
    molecules: Annotated[list[Molecule], Lenient] = []


class Reading(Sections):
    """What one reader made of the figure."""

    reader: str
    kind: Literal["osra", "model"]
    aspect: float = Field(default=1, gt=0)
    """The image's width over its height, to turn percentages into distances."""
    molecules: list[Sighting] = []


class Guidance(Content):
    """One figure's file. A correction is any difference between its content and what its readings give."""

    format: int = Field(ge=1, le=1)
    figure: str = ""
    image: str = ""
    """The SHA-256 of the image that was read."""
    checked: bool = False
    readings: list[Reading] = []
