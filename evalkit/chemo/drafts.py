"""Marks the agents' drafts once their work is over, so that a run folder shows what the audit changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from evalkit.chemo.exam import Exam, Problem
from evalkit.chemo.rubric import mark
from evalkit.chemo.solver import Attempt


def mark_drafts(exam: Exam, attempts: Mapping[str, Attempt]) -> dict[str, Attempt]:
    """The attempts, with the points by rule of each draft in its `solve` event. Other parts keep their replies."""
    marked = dict(attempts)
    for problem in exam.problems:
        for part in problem.parts:
            if part.scored and (attempt := attempts.get(part.id)):
                trace = [
                    event | {"points": _points(exam, problem, attempts, part.id, event)}
                    if event["step"] == "solve"
                    else event
                    for event in attempt.trace
                ]
                marked[part.id] = replace(attempt, trace=trace)
    return marked


def _points(exam: Exam, problem: Problem, attempts: Mapping[str, Attempt], part: str, draft: dict[str, Any]) -> float:
    replies = {other.id: attempts[other.id].text for other in problem.parts if other.id in attempts}
    cut = {other for other in replies if (draft["truncated"] if other == part else attempts[other].truncated)}
    alone = exam.model_copy(update={"problems": [problem]})
    return mark(alone, replies | {part: draft["reply"]}, form_asked=True, truncated=cut)[part].by_rule
