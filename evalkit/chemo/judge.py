"""The judge: it settles open rubric lines one at a time, and rates similarity. It never overrules a rule."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from evalkit.chemo.exam import Part, Problem
from evalkit.chemo.marks import OpenLine, PartMark
from evalkit.chemo.rubric import key_reply
from evalkit.chemo.solver import PROMPTS
from evalkit.llm import CallFailed, Model
from evalkit.replies import read_json_object
from evalkit.templates import fill, read_template

_REMINDER = "Reply with the JSON object alone, and keep the number within its range."
_REPLY_CHARACTERS = 40_000  # from the end, where the answers are
_EARLIER_CHARACTERS = 1000


@dataclass(frozen=True)
class Judged:
    marks: PartMark
    similarity: float | None = None
    similarity_reason: str = ""
    error: str | None = None
    """Why a verdict is missing. Its points stay undecided."""


@cache
def judge_templates() -> dict[str, str]:
    """The prompt that asks for each field."""
    return {
        "points": read_template(PROMPTS / "judge_line.txt"),
        "similarity": read_template(PROMPTS / "similarity.txt"),
    }


async def judge_part(model: Model, problem: Problem, part: Part, replies: Mapping[str, str], marks: PartMark) -> Judged:
    """`replies` holds one sitting's replies by part, since an error may be carried from a part that this relies on."""
    reply = replies[part.id].strip()
    if not any(character.isalnum() for character in reply):
        return Judged(marks, 0.0, "No answer was given.")
    marks = marks.model_copy(deep=True)
    earlier = [
        f"The candidate's reply to part {name} ended:\n{replies[name][-_EARLIER_CHARACTERS:]}"
        for name in part.relies_on
        if replies.get(name)
    ]
    shown = {
        "question": "\n\n".join(filter(None, (problem.text, *earlier, part.text, part.erratum))),
        "solution": part.solution.strip() or key_reply(part),
        "reply": reply[-_REPLY_CHARACTERS:],
    }
    errors = []

    async def ask(field: str, most: float, **values: str) -> tuple[float | None, str]:
        prompt = fill(judge_templates()[field], **shown, **values)
        properties = {"reason": {"type": "string"}, field: {"type": "number"}}
        schema = {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}
        try:
            verdict, _ = await model.ask_until(
                prompt, lambda text: read_verdict(text, field, most), reminder=_REMINDER, schema=schema
            )
        except CallFailed as failure:
            errors.append(str(failure))
            return None, ""
        return verdict

    async def settle(line: OpenLine) -> None:
        line.awarded, line.verdict = await ask("points", line.points, line=line.line, points=f"{line.points:g}")

    lines = [line for mark in marks.marks if mark.undecided for line in mark.open_lines() if line.points]
    (similarity, reason), _ = await asyncio.gather(ask("similarity", 1), asyncio.gather(*map(settle, lines)))
    return Judged(marks, similarity, reason, min(errors, default=None))


def read_verdict(text: str, field: str, most: float) -> tuple[float, str] | None:
    """The number under `field` and its reason, or None unless it lies between 0 and `most`."""
    verdict = {name.lower(): value for name, value in (read_json_object(text) or {}).items()}
    try:
        number = float(str(verdict.get(field)))
    except ValueError:
        return None
    if not 0 <= number <= most + 1e-4:  # the prompt rounds a third of a point
        return None
    return min(number, most), str(verdict.get("reason", ""))
