"""`run`: put an exam to a model, and mark its replies."""

from collections.abc import Sequence
from typing import Any

from evalkit.chemo import arena, marking
from evalkit.chemo.datasets import identify, open_exam
from evalkit.chemo.drafts import mark_drafts
from evalkit.chemo.exam import Exam
from evalkit.chemo.guidance import guidance_texts
from evalkit.chemo.images import image_fault
from evalkit.chemo.judge import judge_templates
from evalkit.chemo.paper import Paper, papers
from evalkit.chemo.solver import Attempt, Solver, form_text, plain_solver, problem_text, question_text, solver_template
from evalkit.errors import InputError, listed
from evalkit.files import digest, inside, read_bytes
from evalkit.llm import Estimate, Model, Session
from evalkit.llm.providers import resolve
from evalkit.options import ChemoRun
from evalkit.runs import Run

REPLY_TOKENS = (200, 6000)


def run(**options: Any) -> Run | Estimate:
    """Do what `evalkit run chemo` does, with its options as keywords. A dry run returns its estimate."""
    chosen = ChemoRun.parse(options)
    exam = open_exam(chosen.dataset, chosen.data, text=False)
    dataset = identify(exam)
    if exam.text_from:
        exam = arena.with_fetched_text(exam, chosen.data)
    all_problems = len(exam.problems)
    exam = exam.model_copy(update={"problems": exam.problems[: chosen.limit]})
    if not chosen.no_figures:
        _require_figures(exam)
    guidance = guidance_texts(exam) if chosen.sve else {}
    set_papers = papers(exam, figures=not chosen.no_figures, guidance=guidance)

    with Session(chosen) as session:
        solver, solver_settings, flags = _solver(session, chosen)
        judge = marking.make_judge(session, chosen)
        sittings = _sit(session, solver, set_papers, chosen.repeats)
        if chosen.agents:
            sittings = [mark_drafts(exam, attempts) for attempts in sittings]
        marked = [
            one
            for repeat, attempts in enumerate(sittings)
            for one in marking.mark_attempts(exam, attempts, repeat, form_asked=True)
        ]
        if judge:
            marked = marking.judge_all(session, judge, marked)
        if chosen.dry_run:
            if judge:
                _plan_verdicts(judge, marked)
            return session.estimate()

    if chosen.no_figures and exam.figures:
        flags.append("no figures")
    if len(exam.problems) < all_problems:
        flags.insert(0, f"partial: {len(exam.problems)} of {all_problems} problems")
    summary: dict[str, Any] = {}
    notes = []
    if chosen.sve:
        bare = [figure.file for figure in exam.figures if not guidance.get(figure.file)]
        summary["figures_without_guidance"] = len(bare)
        notes += [f"No guidance for {listed(bare)}. Write it with: evalkit guide {chosen.dataset}"] if bare else []
    if chosen.agents:
        from evalkit.chemo.chemlabs import count_events

        summary["agents"] = count_events([one.attempt.trace for one in marked])
    settings = {
        "solver": solver_settings,
        "papers": digest([_shown(paper) for paper in set_papers]),
        "no_figures": chosen.no_figures,
        "sve": chosen.sve,
        "agents": chosen.agents,
        "problems": len(exam.problems),
        "repeats": chosen.repeats,
    }
    return marking.save(
        chosen,
        exam,
        dataset,
        [one.item() for one in marked],
        session=session,
        judge=judge,
        model=resolve(chosen.model, chosen.base_url).name,
        setting="+".join(["sve"] * chosen.sve + ["agents"] * chosen.agents) or "alone",
        settings=settings,
        summary=summary,
        flags=flags,
        notes=notes,
    )


def _require_figures(exam: Exam) -> None:
    paths = [inside(exam.folder, figure.file) for figure in exam.figures]
    if faults := [f"{path} {fault}" for path in paths if (fault := image_fault(path))]:
        fetch = "Bring the figures with `evalkit fetch icho2025`, or run" if exam.text_from else "Mend that, or run"
        count = f"{len(faults)} of {len(paths)} figures cannot be sent"
        raise InputError(f"Nothing was asked, since {count}: {listed(faults, 1)}. {fetch} with --no-figures.")


def _solver(session: Session, options: ChemoRun) -> tuple[Solver, dict[str, Any], list[str]]:
    """The solver, all that decides its replies, and its flags for the tables."""
    if options.agents:
        from evalkit.chemo.chemlabs import ChemLabs

        labs = ChemLabs(session, options)
        return labs, labs.settings, [labs.variant] if labs.variant else []
    if options.roles or options.without:
        raise InputError("roles and without are settings of the agents: add --agents")
    template = solver_template(options.prompt)
    model = session.solver(options, options.model, reply_tokens=REPLY_TOKENS)
    return plain_solver(model, template, dry_run=options.dry_run), model.settings | {"prompt": digest(template)}, []


def _sit(session: Session, solver: Solver, set_papers: list[Paper], repeats: int) -> list[dict[str, Attempt]]:
    """For each repeat, the attempts at all the parts."""
    work = [(paper, repeat) for repeat in range(repeats) for paper in set_papers]
    sittings: list[dict[str, Attempt]] = [{} for _ in range(repeats)]
    for (_, repeat), attempts in zip(work, session.map(lambda one: solver(*one), work, "problems"), strict=True):
        sittings[repeat] |= attempts
    return sittings


def _shown(paper: Paper) -> list[str]:
    """All that a solver can be shown of a problem, wherever the exam's folder is."""
    texts = [problem_text(paper), *(question_text(paper, q) + form_text(q) for q in paper.questions)]
    return texts + [digest(read_bytes(picture.path)) for picture in paper.all_pictures if picture.path]


def _plan_verdicts(judge: Model, marked: Sequence[marking.Marked]) -> None:
    """Count the verdicts on replies not yet made: the similarity, and at most every line that could stay open."""
    for one in marked:
        if one.attempt.error is not None and one.part.scored:
            answers = [*one.part.all_slots, *(item for item in one.part.slots if item not in one.part.all_slots)]
            lines = len(one.part.rubric) + len(one.part.all_slots) + sum(len(answer.method) for answer in answers)
            prompt = judge_templates()["points"] + one.problem.text + one.part.text + one.part.solution
            judge.plan(prompt, calls=(1 + len(one.part.rubric), 1 + lines), quoting=REPLY_TOKENS)
