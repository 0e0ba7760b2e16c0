"""`validate` as a command: an exam's faults, or what it holds if it has none."""

from dataclasses import dataclass
from typing import Any

from evalkit.chemo.datasets import exam_folder
from evalkit.chemo.load import load_exam
from evalkit.chemo.rubric import key_reply, mark
from evalkit.chemo.validation import validate
from evalkit.errors import listed
from evalkit.options import Validate


@dataclass(frozen=True)
class Verdict:
    summary: dict[str, Any]
    complete = True

    @property
    def status(self) -> int:
        return 2 if self.summary["faults"] else 0

    def __repr__(self) -> str:
        found = self.summary
        if faults := found["faults"]:
            return "\n".join([*faults, f"{len(faults)} fault{'s' * (len(faults) > 1)}."])
        lines = [
            f"{found['exam']} has no faults. Problems: {found['problems']}; parts: {found['parts']}; "
            f"points: {found['points']:g}, of which rules can decide {found['by_rule']:g}."
        ]
        if found["unscored"]:
            lines.append(f"Not scored, for want of points or a key: {listed(found['unscored'], 20)}")
        if found["unreviewed"]:
            lines.append("It is an unreviewed draft. Once a person has checked it, set `reviewed: true` in exam.yaml.")
        return "\n".join(lines)


def validate_exam(**options: Any) -> Verdict:
    exam = Validate.parse(options).exam
    folder = exam_folder(exam)
    summary = {"exam": exam, "valid": False, "faults": validate(folder)}
    if summary["faults"]:
        return Verdict(summary)
    sound = load_exam(folder)
    marks = mark(sound, {part.id: key_reply(part) for part in sound.parts})
    contents = {
        "valid": True,
        "problems": len(sound.problems),
        "parts": len(sound.parts),
        "points": sum(problem.max_points for problem in sound.problems),
        "by_rule": sum(own.by_rule for own in marks.values()),
        "unscored": [part.id for part in sound.parts if not part.scored],
        "unreviewed": sound.unreviewed,
    }
    return Verdict(summary | contents)
