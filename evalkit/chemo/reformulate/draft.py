"""Joins the checked parts into a draft exam, and writes its files and its review page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evalkit.chemo.checks import model_answer
from evalkit.chemo.drawing import draw
from evalkit.chemo.exam import Exam, Problem
from evalkit.chemo.load import EXAM_FILE
from evalkit.chemo.reformulate import points
from evalkit.chemo.reformulate.equivalence import Checked, tidy
from evalkit.chemo.reformulate.lines import Line, Sheet, figures_of, text_of
from evalkit.chemo.reformulate.outline import Outline
from evalkit.chemo.reformulate.splitting import title_of
from evalkit.files import write_text
from evalkit.pages import html_templates
from evalkit.runs import slug
from evalkit.yamlfile import write_yaml

REVIEW_PAGE = "review.html"

_HEADER = f"A draft. Open {REVIEW_PAGE}, mend what each part's `review` lists, and then set `reviewed: true`."


def assemble(outline: Outline, checked: Mapping[str, Checked], name: str, model: str) -> Exam:
    """Adds to the outline's notes where a problem's points are not conserved."""
    return Exam(
        format=1,
        id=slug(name),
        title=name,
        provenance=f"Reformulated by the model {model}. Points and keys were read from the source by code.",
        instructions=tidy(text_of(line for line in outline.preamble if not line.figure)),
        draft=True,
        problems=[_problem(sheet, checked, outline.notes) for sheet in outline.sheets if sheet.tasks],
    )


def write_draft(folder: Path, exam: Exam, outline: Outline) -> None:
    files = [f"p{number}.yaml" for number, _ in enumerate(exam.problems, 1)]
    for file, problem in zip(files, exam.problems, strict=True):
        write_yaml(folder / file, _plain(problem.model_dump(mode="json", exclude_defaults=True), problem))
    top = exam.model_dump(mode="json", exclude_defaults=True, exclude={"problems"})
    header = "\n".join([_HEADER, *(f"To check: {note}" for note in outline.notes)])
    write_yaml(folder / EXAM_FILE, top | {"reviewed": False, "problems": files}, header)

    pages = html_templates(Path(__file__).parent / "templates")
    schemes = {task.id: figures_of(task.scheme or sheet.scheme) for sheet in outline.sheets for task in sheet.tasks}
    shown = {"exam": exam, "files": files, "notes": outline.notes, "scheme_figures": schemes}
    write_text(folder / REVIEW_PAGE, pages.get_template(REVIEW_PAGE).render(shown, draw=draw, answer=model_answer))


def _problem(sheet: Sheet, checked: Mapping[str, Checked], notes: list[str]) -> Problem:
    parts = []
    lead_in: list[Line] = []
    for task in sheet.tasks:
        own, lead = checked[task.id], text_of(lead_in)
        whole = {
            "text": tidy(f"{lead}\n\n{own.part.text}"),
            "original": tidy(f"{lead}\n\n{own.part.original}"),
            "figures": figures_of(lead_in) + own.part.figures,
            "review": list(dict.fromkeys(own.faults + own.part.review)),
        }
        parts.append(own.part.model_copy(update=whole))
        lead_in = own.lead_in
    stated, found = points.problem_points(sheet), sum(part.points or 0 for part in parts)
    conserved = stated is not None and abs(stated.points - found) < 1e-6
    if stated and not conserved:
        notes.append(f"The source gives problem {sheet.id} {stated.points:g} points, but its parts have {found:g}.")
    return Problem(
        id=sheet.id,
        title=title_of(points.without_points(sheet.heading)),
        points=found if conserved else None,
        text=tidy(text_of(sheet.opening)),
        figures=figures_of(sheet.opening),
        parts=parts,
    )


def _plain(written: dict[str, Any], problem: Problem) -> dict[str, Any]:
    """With an empty field wherever a person has something to fill in, and without what a key takes from its slot."""
    for own, part in zip(written["parts"], problem.parts, strict=True):
        own.setdefault("points", None)
        slots = [slot for item in own.get("slots", []) for slot in item.get("slots", [item])]
        for fields, slot in zip(slots, part.all_slots, strict=True):
            fields.setdefault("points", None)
            if slot.key:
                fields["key"].pop("options", None)
            elif not slot.no_key:
                fields["key"] = None
    return written
