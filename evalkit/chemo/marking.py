"""From attempts to marked items and their run folder, however the replies were made."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evalkit.chemo.checks import opsin_available
from evalkit.chemo.exam import Exam, Part, Problem
from evalkit.chemo.judge import Judged, judge_part, judge_templates
from evalkit.chemo.rubric import mark
from evalkit.chemo.solver import Attempt
from evalkit.chemo.totals import totals
from evalkit.errors import InputError, listed
from evalkit.files import digest
from evalkit.llm import Model, Session
from evalkit.options import Judging
from evalkit.runs import DatasetId, Item, Run, failure_notes, write_run


@dataclass(frozen=True)
class Marked:
    """One part in one repeat. It has no result if its call failed, or if a draft does not score it."""

    problem: Problem
    part: Part
    repeat: int
    attempt: Attempt
    result: Judged | None

    def item(self) -> Item:
        attempt, result = self.attempt, self.result
        marks = result.marks if result else None
        if marks:
            outcome, reason = marks.status.replace("undecided", "unjudged"), marks.reason
        elif attempt.error is not None:
            outcome, reason = "failed", attempt.error
        else:
            outcome, reason = "unjudged", "Not scored: the draft lacks this part's points or key."
        return {
            "id": self.part.id,
            "repeat": self.repeat,
            "problem": self.problem.id,
            "needs_figure": self.part.needs_figure,
            "question": self.part.text,
            "prompt": attempt.prompt,
            "reply": attempt.text if attempt.error is None else None,
            "reasoning": attempt.reasoning,
            "truncated": attempt.truncated,
            "in_form": bool(marks and marks.in_form),
            "outcome": outcome,
            "reason": reason,
            "error": result.error if result else attempt.error,
            "max_points": self.part.points if self.part.scored else 0.0,
            **{name: getattr(marks, name, 0.0) for name in ("points", "by_rule", "by_judge", "undecided")},
            "marks": [own.model_dump(mode="json") for own in marks.marks] if marks else [],
            "similarity": result and result.similarity,
            "similarity_reason": result.similarity_reason if result else "",
            "trace": attempt.trace,
        }


def mark_attempts(exam: Exam, attempts: Mapping[str, Attempt], repeat: int, *, form_asked: bool) -> list[Marked]:
    """One sitting of the exam, marked by rule. A part that is not in `attempts` is unanswered."""
    replies = {part: attempt.text for part, attempt in attempts.items()}
    truncated = {part for part, attempt in attempts.items() if attempt.truncated}
    marks = mark(exam, replies, form_asked=form_asked, truncated=truncated)
    marked = []
    for problem in exam.problems:
        for part in problem.parts:
            attempt = attempts.get(part.id, Attempt())
            result = Judged(marks[part.id]) if part.id in marks and attempt.error is None else None
            marked.append(Marked(problem, part, repeat, attempt, result))
    return marked


def make_judge(session: Session, options: Judging) -> Model | None:
    if options.judge_base_url and not options.judge:
        raise InputError("judge_base_url needs a judge's name as well: ChemO has no default judge")
    return session.judge(options, options.judge) if options.judge else None


def judge_all(session: Session, judge: Model, marked: Sequence[Marked]) -> list[Marked]:
    sittings: dict[int, dict[str, str]] = defaultdict(dict)
    for one in marked:
        sittings[one.repeat][one.part.id] = one.attempt.text

    async def judged(one: Marked) -> Marked:
        if one.result is None:
            return one
        return replace(
            one, result=await judge_part(judge, one.problem, one.part, sittings[one.repeat], one.result.marks)
        )

    return session.map(judged, marked, "verdicts")


def save(
    options: Judging,
    exam: Exam,
    dataset: DatasetId,
    items: Sequence[Item],
    *,
    session: Session | None,
    judge: Model | None,
    settings: dict[str, Any],
    summary: dict[str, Any] | None = None,
    flags: Sequence[str] = (),
    notes: Sequence[str] = (),
    **about: Any,
) -> Run:
    """Write the run folder. `summary` adds to the usual figures, and `about` goes on to `write_run`."""
    flags, notes = [*flags], [*(session.notes if session else ()), *notes]
    if exam.text_from:
        flags.append("transcribed copy")
    if exam.unreviewed:
        flags.append("unreviewed draft")
    if unscored := [part.id for part in exam.parts if exam.draft and not part.scored]:
        notes.append(f"Not scored, for want of points or a key: {listed(unscored)}")
    notes += failure_notes(item["error"] for item in items if item["error"] is not None)
    settings = settings | {"opsin": opsin_available()}
    if judge:
        settings["judge"] = judge.settings | {"prompt": digest(judge_templates())}
    return write_run(
        options.out,
        task="chemo",
        dataset=dataset,
        settings=settings,
        items=items,
        summary=totals(exam, items, whole=len(exam.parts) == dataset.size) | (summary or {}),
        judge=judge.name if judge else None,
        usage=session.usage() if session else None,
        flags=flags,
        notes=notes,
        **about,
    )
