"""From documents to problems, each with its parts, its share of the marking scheme and its structures."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from string import ascii_lowercase

from evalkit.chemo.reformulate.lines import Line, Sheet, Task, figures_of, text_of
from evalkit.chemo.reformulate.material import Document
from evalkit.chemo.reformulate.splitting import part_answers_off, split
from evalkit.errors import InputError, listed
from evalkit.runs import slug

PROBLEM_CHARACTERS = 100_000


@dataclass
class Outline:
    preamble: list[Line] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def outline_of(documents: list[Document]) -> Outline:
    """The problems of the exam's own documents. Those from JSON still have to be sorted into parts."""
    outline = Outline()
    for document in documents:
        if document.is_scheme or document.is_loose or not text_of(document.lines):
            continue
        name = _number_in(document.name) or str(len(outline.sheets) + 1)
        if document.is_record:
            several = sum(other.name == document.name for other in documents) > 1
            sheets = [Sheet(str(len(outline.sheets) + 1) if several else name, fields=document.lines)]
        else:
            preamble, sheets = split(document.lines, name)
            outline.preamble += preamble if text_of(preamble) not in text_of(outline.preamble) else []
        for sheet in sheets:
            _add(outline, sheet, document.name)
    if figures := figures_of(outline.preamble):
        captions = listed(figure.caption for figure in figures)
        outline.notes.append(f"Images before the first problem are shown to no solver: {captions}")
    return outline


def add_scheme(outline: Outline, documents: list[Document]) -> None:
    """Gives each part what the marking scheme says under its number, and each problem its loose files."""
    tasks = {task.id: task for sheet in outline.sheets for task in sheet.tasks}
    sheets = {sheet.id: sheet for sheet in outline.sheets}
    only = outline.sheets[0].id if len(sheets) == 1 else None
    for document in documents:
        if document.is_loose:
            _add_loose(outline, document, sheets.get(only or _number_in(document.name) or ""))
        elif document.is_scheme:
            lines = as_scheme(document.lines, tasks) if document.is_record else document.lines
            for own in split(lines, only or _number_in(document.name) or "", tasks)[1]:
                if own.id in sheets:
                    sheets[own.id].scheme += own.opening
                for task in own.tasks:
                    if part := tasks.get(task.id) or tasks.get(task.id.rstrip(ascii_lowercase)):
                        part.scheme += task.lines
                    elif own.id in sheets and task.id == own.id:
                        sheets[own.id].scheme += task.lines
                    elif task.lines:
                        what = f"part {task.id}, which was not found in the exam" if task.id else "no part's number"
                        outline.notes.append(f"{task.lines[0].place}: the marking scheme has {what}")


def as_scheme(lines: list[Line], parts: dict[str, Task] | None = None) -> list[Line]:
    """JSON fields with their names, which tell points from answers. A part's id becomes a line, where it is named."""
    written, last = [], None
    for line in lines:
        named = [part for part in parts or () if re.search(rf"(?<!\d){re.escape(part)}(?:\.\D|\[|$)", line.field)]
        is_id = line.text in (parts or ()) and not re.search(r"(?i)point|mark|score|answer|value", line.field)
        if (part := line.text if is_id else max(named, key=len, default=last)) != last:
            written.append(Line(f"Part {part}", line.place))
            last = part
        name = re.sub(r"\[\d+\]", "", line.field).rpartition(".")[2]
        if not is_id:
            written.append(line if line.figure or name.isdigit() else replace(line, text=f"{name}: {line.text}"))
    return written


def _add(outline: Outline, sheet: Sheet, document: str) -> None:
    size = len(text_of([*sheet.opening, *sheet.fields, *(line for task in sheet.tasks for line in task.lines)]))
    if size > PROBLEM_CHARACTERS:
        raise InputError(
            f"{document}: problem {sheet.id} has more than the limit of {PROBLEM_CHARACTERS:,} characters. "
            "If it is several, start each with a line such as `Problem 2`, or give each a file of its own."
        )
    if any(other.id == sheet.id for other in outline.sheets):
        prefix = f"{slug(PurePosixPath(document).stem)}-{len(outline.sheets) + 1}-"
        outline.notes.append(f"{document} has a second problem {sheet.id}. It is called {prefix}{sheet.id} here.")
        sheet.id = prefix + sheet.id
        for task in sheet.tasks:
            task.id = prefix + task.id
    for task in sheet.tasks:
        part_answers_off(task)
    outline.sheets.append(sheet)


def _add_loose(outline: Outline, document: Document, sheet: Sheet | None) -> None:
    if not figures_of(document.lines):
        for own in [sheet] if sheet else outline.sheets:
            own.structures += document.lines
    elif sheet and document.is_scheme:
        sheet.scheme += document.lines
    else:  # it could show an answer, so it is not put before a solver on a guess
        file = figures_of(document.lines)[0].file
        outline.notes.append(f"No text names {document.name}. If a part needs it, add {file} to that part's figures.")


def _number_in(name: str) -> str | None:
    """The problem that a path is about: 3, for p3.md or for problem_3/a.cdxml."""
    found = re.search(r"(?<![\d.])\d{1,2}(?!\d)", name)
    return str(int(found[0])) if found else None
