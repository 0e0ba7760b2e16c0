"""Finds a text's problems and parts by their numbers. A number counts only as part of an orderly sequence."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from evalkit.chemo.reformulate.lines import Line, Sheet, Task
from evalkit.errors import InputError

_START = r"[ \t#>*_]*"
_KEYWORD = r"(?i:(?:theoretical |theory )?(?:problem|question|task|exercise|theory)|[QPT])[ .-]?"
_HEADING = re.compile(
    rf"{_START}(?:(?i:solutions? (?:to|for|of)) )?(?P<word>{_KEYWORD})?(?P<problem>\d{{1,2}})(?![.-]?\d)"
    r"(?=[*_]*(?:$|[.:)](?:[ *_]|$)| +[-–—(\[A-Z*]))"
)
_NUMBERED = re.compile(
    rf"{_START}(?P<word>(?i:part|question|task|solution|answer) |Q)?(?P<problem>\d{{1,2}})[.-](?P<part>[1-9]\d?)"
    r"(?:\.?\((?P<bracketed>[a-z])\)|\.?(?P<letter>[a-z]))?(?=[.):]*(?:[ \t*_]|$))[.):]*"
)
_LETTERED = re.compile(rf"{_START}(?:Part )?\d{{0,2}}\(?(?P<letter>[a-z])[.)](?=[ *_]|$)")
_COUNTED = re.compile(rf"{_START}(?:Part )?\(?(?P<part>[1-9]\d?)[.)](?=[ *_]|$)")
_A_QUANTITY = re.compile(
    r" +(?:[a-zµμ°%×±=](?!\))|\d+\.\d+(?: +[\dT]|$)|(?:[MVKLJ]|Pa)(?:[.,)]|$| [a-z]| [A-Z]\w*[A-Z\d]))"
)
_SOLUTION = re.compile(
    rf"{_START}(?i:solution|answers?|marking scheme|mark scheme)[*_]*(?::(?![* ]*[_.…]{{3}})|\.?[*_]*$)"
)
_MOST_MARKS = 2000

Order = tuple[int, int, int]
"""Problem, part and letter, each from 1, and 0 where there is none."""


@dataclass(frozen=True)
class _Mark:
    """A line that may start a problem or a part."""

    line: int
    order: Order
    id: str
    weight: float = 1


def split(lines: list[Line], default_id: str, known: Collection[str] = ()) -> tuple[list[Line], list[Sheet]]:
    """The lines before the first problem, and the problems. For a marking scheme, `known` has the exam's parts."""
    labels = _best_chain(_numbered(lines, known), lambda last, mark: _step(last, mark) or mark.id in known)
    starts = _best_chain(_headings(lines, labels), lambda last, mark: last is None or mark.order > last.order)
    if not starts:
        return [], [_sheet(default_id, "", lines, [], known)]
    sheets: list[Sheet] = []
    for start, end in zip(starts, [*(mark.line for mark in starts[1:]), len(lines)], strict=True):
        own = [mark for mark in labels if start.line <= mark.line < end]
        headed = not (own and own[0].line == start.line)
        first = start.line + 1 if headed else start.line if sheets else 0
        moved = [_Mark(mark.line - first, mark.order, mark.id) for mark in own]
        sheets.append(_sheet(start.id, lines[start.line].text if headed else "", lines[first:end], moved, known))
        if not headed and len(sheets) > 1:
            sheets[-1].tasks[0].notes.append("No heading starts this problem: its opening may be in the part before.")
    return lines[: starts[0].line] if sheets[0].heading else [], sheets


def without_label(text: str) -> str:
    """A part's text without the number or letter that it starts with."""
    label = _NUMBERED.match(text) or _LETTERED.match(text) or _COUNTED.match(text)
    if label is None:
        return text
    rest = text[label.end() :].lstrip(" \t")
    if label[0].count("**") % 2:  # the label's bold closes after it, or runs on into the text
        return rest[2:].lstrip(" .:") if rest.startswith("**") else f"**{rest}"
    return rest


def title_of(heading: str) -> str:
    number = _HEADING.match(heading)
    return heading[number.end() if number else 0 :].replace("**", "").strip(" .:)-–—#_")


def part_answers_off(task: Task) -> None:
    """Moves a solution that is printed below its question to the marking scheme."""
    if start := next((n for n, line in enumerate(task.lines) if n and _SOLUTION.match(line.text)), None):
        task.lines, task.scheme = task.lines[:start], task.lines[start:] + task.scheme
        task.notes.append("A solution follows the question. All below its start was kept from the solver.")


def _sheet(name: str, heading: str, lines: list[Line], labels: list[_Mark], known: Collection[str]) -> Sheet:
    for pattern in (_LETTERED, _COUNTED):
        if not labels:
            found = _best_chain(_listed(lines, pattern, name), lambda last, mark: _step(last, mark) or mark.id in known)
            labels = found if len(found) > 1 or any(mark.id in known for mark in found) else []
    if not labels:
        return Sheet(name, heading, tasks=[Task(name, lines)])
    edges = pairwise([*(mark.line for mark in labels), len(lines)])
    tasks = [Task(mark.id, lines[start:end]) for mark, (start, end) in zip(labels, edges, strict=True)]
    for last, mark, task in zip([None, *labels], labels, tasks, strict=False):
        if _step(last, mark) < 1:
            task.notes.append("The numbering skips before this part: another may be hidden in the text above it.")
    return Sheet(name, heading, lines[: labels[0].line], tasks)


def _numbered(lines: list[Line], known: Collection[str]) -> list[_Mark]:
    marks = []
    for number, line in enumerate(lines):
        if (label := _NUMBERED.match(line.text)) and not _heads_a_column(lines[number : number + 2]):
            letter = label["letter"] or label["bracketed"] or ""
            order = int(label["problem"]), int(label["part"]), ord(letter) - 96 if letter else 0
            name = f"{order[0]}.{order[1]}{letter}"
            if label["word"] or re.search(r"[#*):]", label[0]):
                marks.append(_Mark(number, order, name, 1.1))
            elif not _A_QUANTITY.match(line.text, label.end()):
                marks.append(_Mark(number, order, name))
            elif name in known:  # an answer may well start like a quantity
                marks.append(_Mark(number, order, name, 0.5))
    return _few(marks, lines)


def _heads_a_column(lines: list[Line]) -> bool:
    """In a table of points that was copied a cell per line, a part's number has only the next one below it."""
    return len(lines) == 2 and all(re.fullmatch(r"\d+\.\d+[a-z]?|Total", line.text.strip()) for line in lines)


def _listed(lines: list[Line], pattern: re.Pattern[str], problem: str) -> list[_Mark]:
    marks = []
    for number, line in enumerate(lines):
        if (label := pattern.match(line.text)) and pattern is _LETTERED:
            marks.append(_Mark(number, (0, ord(label["letter"]) - 96, 0), f"{problem}{label['letter']}"))
        elif label:
            marks.append(_Mark(number, (0, int(label["part"]), 0), f"{problem}.{label['part']}"))
    return _few(marks, lines)


def _headings(lines: list[Line], labels: list[_Mark]) -> list[_Mark]:
    """Where each problem may start: at a heading that fits the labels around it or, failing that, at a label."""
    firsts = {mark.order[0]: mark for mark in reversed(labels)}
    marks = [_Mark(mark.line, (problem, 0, 0), str(problem), 0.1) for problem, mark in firsts.items()]
    headings = {number: found for number, line in enumerate(lines) if (found := _HEADING.match(line.text))}
    for number, heading in headings.items():
        problem = int(heading["problem"])
        fits = all((mark.line < number) == (mark.order[0] < problem) for mark in labels)
        certain = "#" in heading[0] or len((heading["word"] or "").strip()) > 2
        following = next((n for n in range(number + 1, len(lines)) if lines[n].text.strip()), None)
        in_contents = following in headings and bool(headings[following]["word"]) == bool(heading["word"])
        if fits and (certain or problem in firsts):
            marks.append(_Mark(number, (problem, 0, 0), str(problem), 0.2 if in_contents else 1 + certain))
    return _few(sorted(marks, key=lambda mark: mark.line), lines)


def _step(last: _Mark | None, mark: _Mark) -> float:
    """1 if the label is the next one, less if a few are skipped, and 0 if it is out of sequence."""
    problem, part, letter = mark.order
    before = last.order if last else (problem, 0, 0)
    if problem == before[0]:
        skipped = letter - before[2] - 1 if part == before[1] else part - before[1] - 1 + max(letter - 1, 0)
    else:
        skipped = problem - before[0] - 1 + part - 1 + max(letter - 1, 0)
    if last is None and problem == 0 and skipped:  # (i) is no ninth letter, and a list that starts at b is no list
        return 0
    return 0 if mark.order <= before or skipped > 2 else 0.4**skipped


def _best_chain(marks: Sequence[_Mark], step: Callable[[_Mark | None, _Mark], float]) -> list[_Mark]:
    """The rising sequence with the greatest sum of weight times step. Of equals, the earliest."""
    chains: list[tuple[float, list[_Mark]]] = [(0, [])]
    for mark in marks:
        options = [
            (score + mark.weight * worth, chain)
            for score, chain in chains
            if (not chain or chain[-1].order < mark.order) and (worth := step(chain[-1] if chain else None, mark))
        ]
        if options:
            score, chain = max(options, key=lambda option: option[0])
            chains.append((score, [*chain, mark]))
    return max(chains, key=lambda option: option[0])[1]


def _few(marks: list[_Mark], lines: list[Line]) -> list[_Mark]:
    if len(marks) > _MOST_MARKS:
        raise InputError(f"{lines[marks[_MOST_MARKS].line].place}: more than the limit of {_MOST_MARKS} numbered lines")
    return marks
