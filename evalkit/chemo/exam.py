"""An exam as its files hold it: the questions together with their keys. docs/exam-format.md is the manual.

Every field is on one of two sides. The question side is copied into a `Paper` for the solver. The marking side
never is, and the question side is never filled in from it.
"""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    PrivateAttr,
    StringConstraints,
    Tag,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from evalkit.chemo.checks import Key

Kind = Literal["number", "structure", "formula", "equation", "choice", "text"]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=r"^[^:/\r\n]+$"),
    WithJsonSchema({"type": ["string", "number"]}),
]
Points = Annotated[float, Field(ge=0)]


class Strict(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _empty_means_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if value is not None or name not in cls.model_fields}


class Figure(Strict):
    """An image inside the exam's folder. A bare path will do."""

    file: str
    caption: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data


class Line(Strict):
    """A rubric line in prose, which only a judge can settle."""

    line: str
    points: Points


class Tier(Strict):
    """One accepted answer and what it earns. The first tier that matches wins."""

    key: Key
    """What it leaves out is taken from the slot's first key."""
    points: Points | None = None
    """All of the slot's points, if left out."""
    reason: str = ""
    """The named error, or why this answer is as good."""
    carry: str = ""
    """Arithmetic over the names in `using`. Its result replaces the key's value."""
    using: dict[str, str] = {}
    """Name -> an earlier numeric slot, as PART/SLOT, or SLOT within this part."""
    source: str = ""


class Listed(Strict):
    """A listed wrong answer to a whole group, such as two answers swapped."""

    keys: list[Key]
    """One for each slot, in order. What it leaves out is taken from that slot's key."""
    points: Points
    reason: str = ""
    source: str = ""


class Tally(Strict):
    """Marks by counting the ticks of a choice, or the slots of a group. A blank counts as neither."""

    right: float = Field(default=1, gt=0)
    wrong: float = Field(default=-1, le=0)
    table: dict[float, Points] = {}
    """Least count -> points. Without a table the count is the points."""

    def points(self, right: int, wrong: int, out_of: float) -> float:
        count = right * self.right + wrong * self.wrong
        if self.table:
            reached = [least for least in self.table if least <= count + 1e-9]
            count = self.table[max(reached)] if reached else 0
        return min(max(count, 0.0), out_of)


class Answer(Strict):
    """What slots and groups have in common."""

    id: Name
    """The entry's name in the answer form. Shown to the solver."""
    ask: str = ""
    """The requirement, such as "the SMILES of A". Shown to the solver."""
    kind: Kind | None = None
    """Shown to the solver, and the default of the keys."""
    unit: str = ""
    """Shown to the solver, and the default of the keys."""
    options: dict[str, str] = {}
    """Label -> text, or a list of labels. Shown to the solver, and the default of the keys."""
    points: Points | None = None
    tally: Tally | None = None
    method: list[Line] = []
    """Steps that a judge may credit when the answer is wrong."""
    called: list[str] = []
    """Other names of this answer in free text, such as "compound 5"."""
    original: str = ""
    """The wording before reformulation."""
    source: str = ""

    @field_validator("options", mode="before")
    @classmethod
    def _labels_alone(cls, options: Any) -> Any:
        return _as_options(options)


class Slot(Answer):
    """One answer."""

    key: Key | None = None
    """The answer that earns all the points."""
    tiers: list[Tier] = []
    """Other answers that earn something, tried in order after `key`."""
    no_key: str = ""
    """Why no rule can mark this slot. Its points are undecided."""
    substitute: float | None = None
    """The value, in the key's unit, that the text offers to those who could not find this one."""

    @model_validator(mode="before")
    @classmethod
    def _complete_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = dict(data)
        first = None
        if isinstance(data.get("key"), dict):
            first = data["key"] = _with_defaults(data["key"], data)
        if isinstance(data.get("tiers"), list):
            data["tiers"] = [dict(tier) if isinstance(tier, dict) else tier for tier in data["tiers"]]
            for tier in data["tiers"]:
                if isinstance(tier, dict) and isinstance(key := tier.get("key") or {}, dict):
                    tier["key"] = _with_defaults(_inherit(key, first or {}), data)
                    first = first or tier["key"]
        return data

    @property
    def accepted(self) -> list[Tier]:
        """The key and the tiers, in the order in which they are tried."""
        return ([Tier(key=self.key)] if self.key else []) + self.tiers

    @property
    def best_key(self) -> Key | None:
        """The first key that earns all the points."""
        return next((t.key for t in self.accepted if not t.carry and t.points in (None, self.points)), None)

    @property
    def worth(self) -> float | None:
        return self.points


class Group(Answer):
    """Slots that are marked together: a set, ranking, matching, table or mechanism."""

    slots: list[Slot] = Field(min_length=1)
    """They take `kind`, `unit` and `options` from the group. An `id` left out is the slot's position."""
    ordered: bool = True
    """If false, answers are paired with keys in the way that earns most."""
    one_entry: bool = False
    """Ask for a list in a single entry, so that the form does not say how many answers there are."""
    listed: list[Listed] = []
    """The first that matches gives its points, unless the slots earn more."""

    @model_validator(mode="before")
    @classmethod
    def _complete_slots(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("slots"), list):
            return data
        shared = {name: data[name] for name in ("kind", "unit", "options") if data.get(name)}
        slots = [
            {"id": f"{data.get('id')} {number}", **shared, **slot} if isinstance(slot, dict) else slot
            for number, slot in enumerate(data["slots"], 1)
        ]
        data = {**data, "slots": slots}
        if isinstance(data.get("listed"), list):
            data["listed"] = [_complete_listed(listed, slots) for listed in data["listed"]]
        return data

    @property
    def worth(self) -> float | None:
        if self.points is not None or self.tally:
            return self.points
        return _total([slot.points for slot in self.slots])


def _slot_or_group(data: Any) -> str:
    return "Group" if isinstance(data, Group) or (isinstance(data, dict) and "slots" in data) else "Slot"


SlotOrGroup = Annotated[Annotated[Slot, Tag("Slot")] | Annotated[Group, Tag("Group")], Discriminator(_slot_or_group)]


class Part(Strict):
    """One question, asked in one request."""

    id: Name
    """Unique in the exam, such as 1.2."""
    points: Points | None = None
    """The sum of the slots and the rubric lines. May be empty in a draft."""
    text: str = ""
    figures: list[Figure] = []
    erratum: str = ""
    """A correction shown to the solver. Answers recorded without it are undecided."""
    needs_figure: bool = False
    """Whether a figure holds facts that the text does not."""
    relies_on: list[Name] = []
    """Earlier parts of this problem whose results are needed."""
    slots: list[SlotOrGroup] = []
    rubric: list[Line] = []
    """Points for what no rule can decide, such as an explanation."""
    solution: str = ""
    """The reference solution. Only a judge sees it."""
    original: str = ""
    """The wording before reformulation."""
    review: list[str] = []
    """What a person still has to check in a draft."""
    source: str = ""

    @model_validator(mode="after")
    def _lone_slot_takes_the_points(self) -> "Part":
        if len(self.slots) == 1 and not self.rubric and self.slots[0].worth is None:
            self.slots[0].points = self.points
        return self

    @property
    def all_slots(self) -> list[Slot]:
        """The slots, with those of the groups in their place."""
        return [slot for item in self.slots for slot in (item.slots if isinstance(item, Group) else [item])]

    @property
    def worth(self) -> float | None:
        """What the slots and rubric lines add up to, or None if one of them lacks its points."""
        return _total([item.worth for item in self.slots] + [line.points for line in self.rubric])

    @property
    def scored(self) -> bool:
        """False where a draft still lacks points or a key."""
        keyed = all(slot.accepted or slot.no_key for slot in self.all_slots)
        return bool(self.points) and bool(self.worth) and keyed


class Problem(Strict):
    """The content of one problem's file."""

    id: Name
    title: str = ""
    points: Points | None = None
    """If given, it must be the sum of the parts."""
    weight: Points | None = None
    """What the problem is worth on the olympiad's own scale."""
    text: str = ""
    figures: list[Figure] = []
    parts: list[Part] = Field(min_length=1)
    source: str = ""

    _file: Path | None = PrivateAttr(default=None)

    @property
    def file(self) -> Path | None:
        """The file that it was read from, if it was."""
        return self._file

    @file.setter
    def file(self, file: Path | None) -> None:
        self._file = file

    @property
    def all_figures(self) -> list[Figure]:
        return self.figures + [figure for part in self.parts for figure in part.figures]

    @property
    def max_points(self) -> float:
        return sum(part.points or 0 for part in self.parts if part.scored)


class Exam(Strict):
    """The content of exam.yaml."""

    format: int = Field(ge=1, le=1)
    id: Name
    """A short name for folders and tables."""
    title: str = ""
    provenance: str = ""
    """Who wrote the exam and its key, and from what."""
    instructions: str = ""
    """Shown before every problem: constants, conventions."""
    points: Points | None = None
    """If given, it must be the sum of the problems."""
    medals: dict[str, Points] = {}
    """Medal -> least score on the olympiad's scale, which is the sum of the problems' weights."""
    text_from: Literal["science-arena"] | None = None
    """Set in a key without questions, to say whose text it is laid over."""
    draft: bool = False
    """A draft may leave points and keys empty. Such parts are not scored."""
    reviewed: bool = False
    """Set by the person who has checked a draft."""
    problems: list[Problem] = Field(min_length=1)
    """The problems' files, in order. A problem may also be written out here."""

    _folder: Path = PrivateAttr(default=Path())

    @property
    def folder(self) -> Path:
        """The folder that the figures' paths start from."""
        return self._folder

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._folder = folder

    @property
    def parts(self) -> list[Part]:
        return [part for problem in self.problems for part in problem.parts]

    @property
    def figures(self) -> list[Figure]:
        """Every figure, once."""
        return list({figure.file: figure for problem in self.problems for figure in problem.all_figures}.values())

    @property
    def unreviewed(self) -> bool:
        return self.draft and not self.reviewed


def _total(points: list[float | None]) -> float | None:
    known = [value for value in points if value is not None]
    return sum(known) if len(known) == len(points) else None


def _as_options(options: Any) -> Any:
    return {str(label): str(label) for label in options} if isinstance(options, list) else options


def _with_defaults(key: dict[str, Any], slot: dict[str, Any]) -> dict[str, Any]:
    key = {"kind": slot["kind"], **key} if slot.get("kind") else dict(key)
    if key.get("kind") == "number" and slot.get("unit"):
        key.setdefault("unit", slot["unit"])
    if key.get("kind") == "choice":
        if options := key.get("options") or slot.get("options"):
            key["options"] = _as_options(options)
        if isinstance(key.get("correct"), str):
            key["correct"] = [key["correct"]]
    return key


def _complete_listed(listed: Any, slots: list[Any]) -> Any:
    if not isinstance(listed, dict) or not isinstance(listed.get("keys"), list):
        return listed
    keys = list(listed["keys"])
    for position, (key, slot) in enumerate(zip(keys, slots, strict=False)):
        if isinstance(key, dict) and isinstance(slot, dict) and isinstance(slot.get("key"), dict):
            keys[position] = _with_defaults(_inherit(key, _with_defaults(slot["key"], slot)), slot)
    return {**listed, "keys": keys}


def _inherit(key: dict[str, Any], first: dict[str, Any]) -> dict[str, Any]:
    if key.get("kind", first.get("kind")) != first.get("kind"):
        return key
    tolerances = {"rel_tol", "abs_tol"}
    replaced = tolerances if tolerances & key.keys() else set()
    return {name: value for name, value in first.items() if name not in replaced} | key
