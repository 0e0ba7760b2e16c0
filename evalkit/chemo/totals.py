"""Adds up a run's items: the paper's normalized score, its similarity, and the olympiad's own scale."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from evalkit.chemo.exam import Exam, Problem
from evalkit.runs import Item

_AMOUNTS = ("points", "by_rule", "by_judge", "undecided")


def totals(exam: Exam, items: Sequence[Item], *, whole: bool = True) -> dict[str, Any]:
    """A run's summary. A part counts with its mean over the repeats that have a reply.

    A part with no reply at all, because its calls failed, is neither won nor lost: it adds to `score_max` alone.
    `whole` is false where `exam` holds only some of its problems, which earns no medal.
    """
    replied = defaultdict(list)
    for item in items:
        if item["reply"] is not None:
            replied[item["id"]].append(item)
    out_of = sum(problem.max_points for problem in exam.problems)
    problems = [_problem(problem, replied, out_of) for problem in exam.problems]
    sums = {name: sum(problem[name] for problem in problems) for name in (*_AMOUNTS, "max_points", "not_asked")}
    scored = sums["not_asked"] < out_of
    failed = sum(item["error"] is not None for item in items)
    summary = {
        "score": 100 * sums["points"] / out_of if scored else None,
        "score_max": 100 * _at_best(sums) / out_of if scored else None,
        "similarity": _similarity(items),
        **sums,
        "n": sum(map(len, replied.values())),
        "unanswered": sum(item["outcome"] == "unanswered" for item in items),
        "truncated": sum(item["truncated"] for item in items),
        "failed": failed,
        "problems": problems,
        "repeat_scores": _repeat_scores(items, out_of),
        "olympiad": _olympiad(exam, problems, medal=not failed) if whole and scored else None,
    }
    return dict(_rounded(summary))


def _problem(problem: Problem, replied: dict[str, list[Item]], out_of: float) -> dict[str, Any]:
    parts = [replied[part.id] for part in problem.parts if part.id in replied]
    sums = {name: sum(fmean(item[name] for item in repeats) for repeats in parts) for name in _AMOUNTS}
    return {
        "id": problem.id,
        "title": problem.title,
        **sums,
        "max_points": problem.max_points,
        "not_asked": sum(part.points or 0 for part in problem.parts if part.scored and part.id not in replied),
        "normalized": 100 * sums["points"] / out_of if out_of else 0.0,
        "normalized_max": 100 * problem.max_points / out_of if out_of else 0.0,
        "similarity": _similarity([item for repeats in parts for item in repeats]),
    }


def _at_best(sums: dict[str, Any]) -> float:
    return float(sums["points"] + sums["undecided"] + sums["not_asked"])


def _similarity(items: Sequence[Item]) -> float | None:
    """Weighted by the parts' points, as the score is."""
    rated = [item for item in items if item["similarity"] is not None and item["max_points"]]
    return fmean([i["similarity"] for i in rated], [i["max_points"] for i in rated]) if rated else None


def _repeat_scores(items: Sequence[Item], out_of: float) -> list[float]:
    """The score of each repeat in which no call failed."""
    repeats = defaultdict(list)
    for item in items:
        repeats[item["repeat"]].append(item)
    whole = [own for _, own in sorted(repeats.items()) if all(item["error"] is None for item in own)]
    return [100 * sum(item["points"] for item in own) / out_of for own in whole] if out_of else []


def _olympiad(exam: Exam, problems: list[dict[str, Any]], *, medal: bool) -> dict[str, Any] | None:
    weights = [problem.weight for problem in exam.problems if problem.weight is not None and problem.max_points]
    if len(weights) < len(problems):
        return None
    score = sum(weight * p["points"] / p["max_points"] for weight, p in zip(weights, problems, strict=True))
    best = sum(weight * _at_best(p) / p["max_points"] for weight, p in zip(weights, problems, strict=True))

    def won(points: float) -> str | None:
        reached = [name for name, least in exam.medals.items() if points >= least - 1e-9]
        return max(reached, key=exam.medals.__getitem__) if reached and medal else None

    figures = {"score": score, "score_max": best, "out_of": sum(weights)}
    return figures | {"medal": won(score), "medal_max": won(best), "medals": exam.medals}


def _rounded(value: Any) -> Any:
    """Without the noise of floating point, so that all right is exactly 100."""
    if isinstance(value, dict):
        return {name: _rounded(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_rounded(inner) for inner in value]
    return round(value, 6) if isinstance(value, float) else value
