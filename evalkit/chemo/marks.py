"""What marking gives: for each answer the points, what was read, what was expected and each deduction."""

from collections.abc import Callable, Iterator
from typing import Literal

from pydantic import BaseModel, computed_field

from evalkit.chemo.exam import Tally

Status = Literal["correct", "partial", "wrong", "unanswered", "undecided"]


class Deduction(BaseModel):
    points: float
    reason: str


class OpenLine(BaseModel):
    """A rubric line that no rule could decide."""

    line: str
    points: float
    why: str
    awarded: float | None = None
    """Set by a judge."""
    verdict: str = ""


Award = Callable[[OpenLine], float]


def _no_judge(line: OpenLine) -> float:
    return 0.0


def _as_judged(line: OpenLine) -> float:
    return line.awarded or 0.0


def _at_best(line: OpenLine) -> float:
    return line.points if line.awarded is None else line.awarded


class Mark(BaseModel):
    """The mark of a slot, of a group or of a rubric line."""

    name: str
    kind: str
    status: Status
    max_points: float
    decided: float = 0.0
    """What the rules gave a slot. In a group, what its surplus answers cost, as a negative number."""
    read: str | None = None
    expected: str = ""
    reason: str = ""
    value: float | None = None
    """A number as read, in the key's unit, for carrying an error forward."""
    deductions: list[Deduction] = []
    lines: list[OpenLine] = []
    members: list["Mark"] = []
    tally: Tally | None = None
    surplus: int = 0
    listed: float = 0.0
    """What a listed wrong answer to the whole group earns."""

    def earned(self, award: Award) -> float:
        """The points if each open line gets `award(line)`. Open lines can raise a mark, and never lower it."""
        if self.tally:
            right = sum(member.earned(award) >= member.max_points for member in self.members)
            answered = sum(member.status != "unanswered" for member in self.members)
            points = self.tally.points(right, answered - right + self.surplus, self.max_points)
        else:
            points = self.decided + sum(member.earned(award) for member in self.members)
        return round(min(max(points, sum(map(award, self.lines)), self.listed), self.max_points), 9)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def by_rule(self) -> float:
        return self.earned(_no_judge)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def by_judge(self) -> float:
        return round(self.earned(_as_judged) - self.by_rule, 9)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def undecided(self) -> float:
        return round(self.earned(_at_best) - self.earned(_as_judged), 9)

    def open_lines(self) -> Iterator[OpenLine]:
        yield from self.lines
        for member in self.members:
            yield from member.open_lines()

    def _repr_html_(self) -> str:
        return _html([self])


class PartMark(BaseModel):
    """The marks of one reply to one part."""

    id: str
    max_points: float
    marks: list[Mark]
    in_form: bool = False

    @property
    def by_rule(self) -> float:
        return round(sum(mark.by_rule for mark in self.marks), 9)

    @property
    def by_judge(self) -> float:
        return round(sum(mark.by_judge for mark in self.marks), 9)

    @property
    def points(self) -> float:
        return self.by_rule + self.by_judge

    @property
    def undecided(self) -> float:
        return round(sum(mark.undecided for mark in self.marks), 9)

    @property
    def status(self) -> Status:
        return overall(self.marks, self.points, self.max_points)

    @property
    def reason(self) -> str:
        """Why rules did not give all the points, in one line."""
        reasons = [f"{mark.name}: {mark.reason}" for mark in self.marks if mark.by_rule < mark.max_points]
        if any(line.awarded is not None for line in self.open_lines()):
            reasons.append(f"The judge added {self.by_judge:g}.")
        return " ".join(reasons) or "Full marks by rule."

    def open_lines(self) -> list[OpenLine]:
        return [line for mark in self.marks for line in mark.open_lines()]

    def _repr_html_(self) -> str:
        return _html(self.marks)


def _html(marks: list[Mark]) -> str:
    from evalkit.chemo.marksheet import marks_html

    return marks_html(marks)


def overall(marks: list[Mark], points: float, max_points: float) -> Status:
    """The status of several marks taken together."""
    if all(mark.status == "unanswered" for mark in marks):
        return "unanswered"
    if points >= max_points - 1e-6:
        return "correct"
    if points > 0:
        return "partial"
    return "undecided" if any(mark.status == "undecided" and mark.undecided for mark in marks) else "wrong"
