"""`reformulate`: read the source, have each part reformulated and checked, and write the draft."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from evalkit.chemo.load import ExamFaults
from evalkit.chemo.reformulate.asking import Asker
from evalkit.chemo.reformulate.draft import REVIEW_PAGE, assemble, write_draft
from evalkit.chemo.reformulate.equivalence import Checked, unchanged
from evalkit.chemo.reformulate.folder import publish, require_untouched
from evalkit.chemo.reformulate.lines import Sheet, Task, text_of
from evalkit.chemo.reformulate.material import Material
from evalkit.chemo.reformulate.outline import Outline, add_scheme, as_scheme, outline_of
from evalkit.chemo.validation import validate
from evalkit.commands import Done
from evalkit.errors import InputError, listed
from evalkit.llm import CallFailed, Estimate, Session
from evalkit.options import Reformulate

_REPLY_TOKENS = (100, 3000)
_NOTES_SHOWN = 10


def reformulate(source: str | Path, **options: Any) -> Done | Estimate:
    """Do what `evalkit reformulate` does, with its options as keywords. A dry run returns its estimate."""
    chosen = Reformulate.parse({"source": source, **options})
    source = _located(chosen)
    require_untouched(chosen.out)
    with TemporaryDirectory(prefix="evalkit-") as temporary:
        staging = Path(temporary)
        material = Material(staging)
        material.read(source, leaving=[chosen.out, chosen.cache, *filter(None, [chosen.solutions])])
        if chosen.solutions:
            material.read(chosen.solutions, is_scheme=True, leaving=[chosen.out, chosen.cache])
        outline = outline_of(material.documents)
        outline.notes += material.notes
        if not outline.sheets:
            raise InputError(f"{source}: it holds no exam as PDF, Markdown, text or JSON. {listed(material.notes)}")

        failures: list[str] = []
        with Session(chosen) as session:
            model = session.solver(chosen, chosen.model, "reformulator", reply_tokens=_REPLY_TOKENS)
            asker = Asker(model, None if chosen.no_figures else staging, chosen.repairs, chosen.dry_run)
            _sort_records(session, asker, outline, failures)
            add_scheme(outline, material.documents)
            checked = _reformulate_parts(session, asker, outline, failures)
            if chosen.dry_run:
                return session.estimate()
        exam = assemble(outline, checked, source.resolve().stem, chosen.model)
        write_draft(staging, exam, outline)
        publish(staging, chosen.out)
    if faults := validate(chosen.out):
        raise ExamFaults(["The draft was written, but has to be mended before use:", *faults])
    summary = {
        "out": str(chosen.out),
        "review_page": str(chosen.out / REVIEW_PAGE),
        "problems": len(exam.problems),
        "parts": len(exam.parts),
        "scored": sum(part.scored for part in exam.parts),
        "points": sum(problem.max_points for problem in exam.problems),
        "review": outline.notes + [f"Part {part.id}: {note}" for part in exam.parts for note in part.review],
        "failed": len(failures),
        "notes": session.notes,
        "usage": session.usage(),
    }
    return Done(summary, _text(summary))


def _located(options: Reformulate) -> Path:
    source = options.source
    if str(source) == "chemo" and not source.exists():
        source = options.data / "chemo"
        if not source.is_dir():
            raise InputError(f"{source} is not there yet. Bring it with: evalkit fetch chemo")
    for read in filter(None, (source, options.solutions)):
        if read.is_dir() and read.resolve().is_relative_to(options.out.resolve()):
            raise InputError(f"{options.out} holds the source. Give the draft a folder of its own.")
    return source


def _sort_records(session: Session, asker: Asker, outline: Outline, failures: list[str]) -> None:
    """Gives the sheets from JSON their parts."""

    async def sort(sheet: Sheet) -> list[str]:
        try:
            return await asker.sort(sheet)
        except CallFailed as failure:
            failures.append(str(failure))
            return [f"{sheet.fields[0].place}: the call failed ({failure})"]

    records = [sheet for sheet in outline.sheets if sheet.fields]
    for notes in session.map(sort, records, "records") if records else ():
        outline.notes += notes
    taken = {task.id for sheet in outline.sheets if not sheet.fields for task in sheet.tasks}
    for sheet in records:
        # A record may hold its answers, so none of an unsorted one is shown to a solver.
        sheet.tasks = sheet.tasks or [Task(sheet.id, [], as_scheme(sheet.fields))]
        for task in sheet.tasks:
            while task.id in taken:
                task.id = f"{sheet.id}.{task.id}"
            taken.add(task.id)


def _reformulate_parts(session: Session, asker: Asker, outline: Outline, failures: list[str]) -> dict[str, Checked]:
    async def reformulated(pair: tuple[Sheet, Task]) -> Checked:
        if not text_of(pair[1].lines):
            return unchanged(*pair, "No question was found. If `solution` holds it, move it to `text`.")
        try:
            return await asker.reformulate(*pair)
        except CallFailed as failure:
            failures.append(str(failure))
            return unchanged(*pair, f"The call failed ({failure}).")

    pairs = [(sheet, task) for sheet in outline.sheets for task in sheet.tasks]
    return {checked.part.id: checked for checked in session.map(reformulated, pairs, "parts")}


def _text(found: dict[str, Any]) -> str:
    review = found["review"]
    lines = [
        f"Wrote an unreviewed draft to {found['out']}. Problems: {found['problems']}; parts: {found['parts']}, "
        f"of which {found['scored']} can be scored, for {found['points']:g} points.",
        f"To check ({len(review)}):" if review else "Code found nothing to check, but it cannot judge the chemistry.",
        *(f"  {note}" for note in review[:_NOTES_SHOWN]),
        *["  ..."] * (len(review) > _NOTES_SHOWN),
        *(f"! {note}" for note in found["notes"]),
        f"Review it in {found['review_page']}, then set `reviewed: true` in exam.yaml.",
    ]
    if found["failed"]:
        lines.append(f"Incomplete: {found['failed']} calls failed. Run again before you edit the draft.")
    return "\n".join(lines)
