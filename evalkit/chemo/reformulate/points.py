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
_IN_BRACKETS = re.compile(rf"(?i) ?(\**)[(\[](?:total:? )?{_AMOUNT}\s?{_WORD}[)\]]\1")
_DEDUCTION = re.compile(r"(?i)\b(?:deduct|lose|minus|subtract|penalty|costs?)\b[^.;]*$")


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
        text = f"{line.text} {wrapped[0]}" if wrapped else line.text
        for match in _MENTION.finditer(text):
            left, right = text[: match.start()], text[match.end() :]
            if not _DEDUCTION.search(left):
                total = re.search(r"(?i)\btotal\b\D{0,8}$", left) or re.match(
                    r"(?i) (?:in )?total|\W*total", match[0] if match["after"] else right
                )
                each = re.match(r"(?i) ?(?:each|per|for (?:each|every))\b", right) or re.search(
                    r"(?i)\beach\b[^.;]*$", left
                )
                found.append(Stated(_number(match["before"] or match["after"]), line, bool(total), bool(each)))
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
    found = [stated for stated in mentions(lines) if not stated.is_each]
    return next((stated for stated in found if stated.is_total), found[0] if len(found) == 1 else None)


def _whole_in_scheme(lines: Sequence[Line]) -> Stated | None:
    """A lone mention is the whole, and so is one on the part's heading where that holds no answer beside it."""
    found = mentions(lines)
    totals = [stated for stated in found if stated.is_total]
    bare_heading = bool(lines) and re.fullmatch(r"\W*(?:Part )?[\w.()-]{1,8}\W*", _MENTION.sub("", lines[0].text))
    if totals or (len(found) == 1 and not found[0].is_each):
        return (totals or found)[0]
    return _whole(lines[:1]) if bare_heading else None


def _from_table(lines: Sequence[Line], part: str) -> Stated | None:
    """A row of parts above a row of points."""
    rows = [(line, re.findall(r"[\w.,]+", line.text)) for line in lines if re.search(r"\w", line.text)]
    for (_, heads), (line, cells) in pairwise(rows):
        if part in heads and cells and re.fullmatch(_WORD, cells[0], re.IGNORECASE):
            columns = [head for head in heads if head[0].isdigit()]
            amounts = cells[1:]
            if (
                part in columns
                and len(amounts) - len(columns) in (0, 1)
                and all(re.fullmatch(_AMOUNT, a) for a in amounts)
            ):
                return Stated(_number(amounts[columns.index(part)]), line)
    return None


def _number(text: str) -> float:
    return float(text.replace(",", "."))
