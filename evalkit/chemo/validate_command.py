"""`validate` as a command: an exam's faults, or what it holds if it has none."""

from typing import Any

from evalkit.chemo.datasets import exam_folder
from evalkit.chemo.load import load_exam
from evalkit.chemo.rubric import key_reply, mark
from evalkit.chemo.validation import validate
from evalkit.commands import Done
from evalkit.errors import listed
from evalkit.options import Validate


def validate_exam(**options: Any) -> Done:
    """Do what `evalkit validate` does, with its options as keywords."""
    exam = Validate.parse(options).exam
    folder = exam_folder(exam)
    faults = validate(folder)
    summary: dict[str, Any] = {"exam": exam, "valid": not faults, "faults": faults}
    if faults:
        return Done(summary, "\n".join([*faults, f"{len(faults)} fault{'s' * (len(faults) > 1)}."]), bad_input=True)
    sound = load_exam(folder)
    marks = mark(sound, {part.id: key_reply(part) for part in sound.parts})
    summary |= {
        "problems": len(sound.problems),
        "parts": len(sound.parts),
        "points": sum(problem.max_points for problem in sound.problems),
        "by_rule": sum(own.by_rule for own in marks.values()),
        "unscored": [part.id for part in sound.parts if not part.scored],
        "unreviewed": sound.unreviewed,
    }
    return Done(summary, _text(summary))


def _text(summary: dict[str, Any]) -> str:
    lines = [
        f"{summary['exam']} has no faults. Problems: {summary['problems']}; parts: {summary['parts']}; "
        f"points: {summary['points']:g}, of which rules can decide {summary['by_rule']:g}."
    ]
    if summary["unscored"]:
        lines.append(f"Not scored, for want of points or a key: {listed(summary['unscored'], 20)}")
    if summary["unreviewed"]:
        lines.append("It is an unreviewed draft. Once a person has checked it, set `reviewed: true` in exam.yaml.")
    return "\n".join(lines)
