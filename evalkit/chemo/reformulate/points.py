"""The points that a source states. They are read by code, so that no model can make one up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from evalkit.chemo.reformulate.lines import Line, Sheet, Task

_AMOUNT = r"\d{1,3}(?:[.,]\d{1,2})?"
_WORD = r"(?:points?|pts?|marks?)"
_MENTION = re.compile(
    rf"""(?<![\w.,^−–/-])(?P<before>{_AMOUNT})\ ?{_WORD}\b(?!\ (?:groups?|charges?|defects?|on\ the|of\ the)\b)
       | (?:^|(?<=[(\[|*,;.])|(?<=[,;.]\ ))\ ?
         (?:(?:total|max|maximum|full)[ _])?(?:{_WORD}|score)\**\ ?[:=]\**\ ?(?P<after>{_AMOUNT})(?![\d°])""",
    re.IGNORECASE | re.VERBOSE,
)
_TABLE = re.compile(
    rf"(?i)(?<!\S)(?P<parts>(?:\d+(?:\.\d+[a-z]?|[a-z]) ){{1,60}})(?=total|{_WORD})(?:total )?(?P<called>{_WORD} )?"
    rf"(?P<amounts>(?:{_AMOUNT}(?: |$)){{1,61}})"
)
_IN_BRACKETS = re.compile(rf"(?i) ?(\**)[(\[](?:total:? )?{_AMOUNT}\s?{_WORD}[)\]]\1")
# What these introduce or follow is a deduction or part credit, not the worth of an answer.
_DEDUCTION = re.compile(r"(?i)\b(?:deduct|lose|minus|subtract|penalty|costs?|minimum)\b[^.;?(\[]*$")
_CONDITION = re.compile(r"(?i) (?:if|only if)\b")
_TOTAL = re.compile(r"(?i)\btotal[\W_]*(?:[a-z]+\W+)?$"), re.compile(r"(?i) (?:in )?total")
_EACH = re.compile(r"(?i)\beach\b[^.;?(\[]*$"), re.compile(r"(?i) ?(?:each|per|for (?:each|every))\b")


@dataclass(frozen=True)
class Stated:
    points: float
    line: Line
    is_total: bool = False
    is_each: bool = False

    @property
    def source(self) -> str:
        return f"{self.line.place}: {self.line.text.strip()[:200]}"


def mentions(lines: Sequence[Line]) -> list[Stated]:
    found = []
    for line, following in pairwise([*lines, Line("", "")]):
        wrapped = re.match(rf"{_WORD}[)\]]", following.text)
        text = re.sub(r"(\d?)½", lambda half: f"{half[1] or 0}.5", line.text) + (f" {wrapped[0]}" if wrapped else "")
        for match in _MENTION.finditer(text):
            amount = "before" if match["before"] else "after"
            left, right = text[: match.start(amount)], text[match.end() :]
            if not (_DEDUCTION.search(left) or _CONDITION.match(right)):
                total, each = (bool(ahead.search(left) or behind.match(right)) for ahead, behind in (_TOTAL, _EACH))
                found.append(Stated(_number(match[amount]), line, total, each))
    return found


def part_points(sheet: Sheet, task: Task) -> Stated | None:
    """From the question, the problem's table of points, or the marking scheme's heading or total for the part."""
    return _whole(task.lines) or _from_table([*sheet.opening, *sheet.scheme], task.id) or _whole_in_scheme(task.scheme)


def disagreement(sheet: Sheet, task: Task) -> list[str]:
    ours, theirs = part_points(sheet, task), _whole_in_scheme(task.scheme)
    if ours and theirs and ours.points != theirs.points and (theirs.is_total or theirs.line is task.scheme[0]):
        return [f"The exam gives {ours.points:g} points, and the marking scheme {theirs.points:g}."]
    return []


def problem_points(sheet: Sheet) -> Stated | None:
    return _whole([Line(sheet.heading, "the heading")]) or next(
        (m for m in mentions(sheet.opening) if m.is_total), None
    )


def is_points(text: str, position: int) -> bool:
    """Whether the number at this position is an amount of points."""
    return any(position in (match.start("before"), match.start("after")) for match in _MENTION.finditer(text))


def without_points(text: str) -> str:
    return _IN_BRACKETS.sub("", text)


def unstated(shares: Sequence[float], lines: Sequence[Line]) -> list[float]:
    """The shares that the lines do not state. A mention serves one answer, unless it says "each"."""
    found = mentions(lines)
    left = Counter(shares) - Counter(stated.points for stated in found)
    return [share for share in left if not any(stated.is_each and stated.points == share for stated in found)]


def _whole(lines: Sequence[Line]) -> Stated | None:
    """The one total or, failing that, the one mention. Several totals are those of pieces."""
    found = mentions(lines)
    totals = [stated for stated in found if stated.is_total]
    if totals:
        return totals[0] if len({stated.points for stated in totals}) == 1 else None
    return found[0] if len(found) == 1 and not found[0].is_each else None


def _whole_in_scheme(lines: Sequence[Line]) -> Stated | None:
    """Points on the part's heading are the whole, unless an answer stands beside them."""
    bare_heading = bool(lines) and re.fullmatch(r"\W*(?:Part )?[\w.()-]{1,8}\W*", _MENTION.sub("", lines[0].text))
    return (bare_heading and _whole(lines[:1])) or _whole(lines)


def _from_table(lines: Sequence[Line], part: str) -> Stated | None:
    """A row of parts above a row of points, which must be called so, or add up to their total."""
    cells = " ".join(re.findall(r"[\w.,]+", "\n".join(line.text for line in lines)))
    for table in _TABLE.finditer(cells):
        parts, amounts = table["parts"].split(), list(map(_number, table["amounts"].split()))
        own, total = amounts[: len(parts)], amounts[len(parts) : len(parts) + 1]
        adds_up = bool(total) and abs(sum(own) - total[0]) < 1e-6
        if part in parts and len(own) == len(parts) and (table["called"] or adds_up):
            line = next(line for line in lines if part in line.text)
            return Stated(own[parts.index(part)], Line("the table of points", line.place))
    return None


def _number(text: str) -> float:
    return float(text.replace(",", "."))
