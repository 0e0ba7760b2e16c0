"""The practice exam as a PDF with its marking scheme, and a scripted model that reformulates it faithfully."""

import json
import re
import textwrap

import matplotlib as mpl
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image
from stub import prompt_of

from evalkit.chemo import load_exam
from evalkit.chemo.checks import model_answer
from evalkit.chemo.exam import Group
from evalkit.paths import SAMPLE

EXAM = load_exam(SAMPLE / "exam")
_ROWS, _FIGURE_ROWS = 56, 10


def print_pdf(path, blocks):
    """Each block is a paragraph or an image's path. Pages get a running head and a number."""
    pages, row = [], _ROWS
    for block in blocks:
        for piece in textwrap.wrap(block, 100, break_on_hyphens=False) if isinstance(block, str) else [block]:
            height = 1 if isinstance(piece, str) else _FIGURE_ROWS + 2
            if row + height > _ROWS - 3:
                pages.append(Figure(figsize=(8.3, 11.7)))
                pages[-1].text(0.08, 0.97, "Spring mock, theory", size=8)
                pages[-1].text(0.5, 0.02, f"Page {len(pages)}", size=8)
                row = 3
            row += height
            if isinstance(piece, str):
                pages[-1].text(0.08, 1 - row / _ROWS, piece, size=9, parse_math=False)
            else:
                axes = pages[-1].add_axes((0.1, 1 - (row - 0.5) / _ROWS, 0.8, _FIGURE_ROWS / _ROWS))
                with Image.open(piece) as image:
                    axes.imshow(image.convert("RGB").reduce(2), interpolation="none")
                axes.axis("off")
    with mpl.rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
        for page in pages:
            pdf.savefig(page)
    return path


def questions():
    yield EXAM.instructions
    for problem in EXAM.problems:
        yield from (f"Problem {problem.id}: {problem.title} ({problem.points:g} points)", problem.text)
        yield from (EXAM.folder / figure.file for figure in problem.figures)
        for part in problem.parts:
            yield from f"{part.id} {part.text.replace('Identify', 'Draw')} ({part.points:g} points)".splitlines()
            yield from (EXAM.folder / figure.file for figure in part.figures)


def marking_scheme():
    for problem in EXAM.problems:
        yield f"Problem {problem.id}"
        for part in problem.parts:
            yield f"{part.id} {' '.join(part.solution.partition('ANSWER FORM')[0].split())}"
            for slot in part.all_slots:
                points = "" if slot.points is None else f" ({slot.points:g} points)"
                yield f"{slot.id}: {model_answer(slot.best_key)}{points}"


def part_of(request):
    return re.search(r'<part id="(.*)">', prompt_of(request))[1]


def faithful(request):
    part = next(part for part in EXAM.parts if part.id == part_of(request))
    slots = []
    for item in part.slots:
        members = item.slots if isinstance(item, Group) else [item]
        for own in [members] if getattr(item, "one_entry", False) else [[slot] for slot in members]:
            first, shown = own[0], item if len(own) > 1 else own[0]
            slot = {"id": shown.id, "ask": shown.ask or item.ask, "kind": first.kind, "unit": first.unit}
            slot["options"] = [{"label": label, "text": text} for label, text in first.options.items()]
            slot |= first.best_key.model_dump(include={"order", "stereo", "tautomers"})
            slots.append(slot | {"answers": [model_answer(one.best_key) for one in own], "points": first.points})
    rewrites = [{"old": "Draw", "new": "Identify"}] if "Identify" in part.text else []
    about = {"needs_figure": part.needs_figure, "relies_on": part.relies_on}
    return json.dumps({"rewrites": rewrites, "slots": slots, **about})
