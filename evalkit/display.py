"""A run's summary in words, for the terminal and for a notebook."""

from typing import Any

_COUNTS = ("unanswered", "unjudged", "truncated", "failed")


def run_text(summary: dict[str, Any]) -> str:
    judged = f", judged by {summary['judge']}" if summary["judge"] else ""
    lines = [f"{summary['model']} on {summary['dataset']}: {summary['task']}, {summary['setting']}{judged}"]
    lines += _exam_lines(summary) if "score" in summary else _accuracy_lines(summary)
    lines.append(", ".join(f"{summary[count]} {count}" for count in _COUNTS if count in summary))
    lines += [_usage_line(role, used) for role, used in summary["usage"].items() if used["calls"]]
    lines += [f"! {text}" for text in (*summary["flags"], *summary["notes"])]
    return "\n  ".join([*lines, f"run folder: {summary['run']}"])


def dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:,.4f}"


def _accuracy_lines(summary: dict[str, Any]) -> list[str]:
    if summary["accuracy"] is None:
        return [f"no accuracy: none of {summary['n']} replies has a mark"]
    lines = [
        f"accuracy {summary['accuracy']:.1f}% ({summary['correct']} of {summary['n']}; "
        f"95% interval {summary['ci_low']:.1f} to {summary['ci_high']:.1f})"
    ]
    if "by_rule" in summary:
        rules = ", ".join(f"{rule} {accuracy:.1f}%" for rule, accuracy in summary["by_rule"].items())
        lines.append(f"by the {summary['rule']} rule; all rules: {rules}")
    return lines


def _exam_lines(summary: dict[str, Any]) -> list[str]:
    if summary["score"] is None:
        return ["no score: no part has a mark"]
    similarity = "" if summary["similarity"] is None else f"; similarity {summary['similarity']:.2f} (supplementary)"
    problems = ", ".join(f"{p['id']}: {p['points']:g}/{p['max_points']:g}" for p in summary["problems"])
    return [
        f"score {summary['score']:.1f} of 100, or {summary['score_max']:.1f} with every undecided point{similarity}",
        f"points: {summary['by_rule']:g} by rule, {summary['by_judge']:g} by judge, {summary['undecided']:g} undecided",
        f"by problem: {problems}",
    ]


def _usage_line(role: str, used: dict[str, Any]) -> str:
    tokens = (
        "unknown" if used["input_tokens"] is None else f"{used['input_tokens']:,} in, {used['output_tokens']:,} out"
    )
    dropped = f"; the server refused {', '.join(used['dropped'])}" if used["dropped"] else ""
    return f"{role}: {used['calls']:,} replies; tokens {tokens}; cost {dollars(used['cost'])}{dropped}"
