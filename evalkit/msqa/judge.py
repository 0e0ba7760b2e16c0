"""The judge of long answers: a prompt file, and the reading of its verdict."""

import re
from dataclasses import dataclass
from pathlib import Path

from evalkit.llm import Model
from evalkit.replies import read_json_objects, split_reasoning
from evalkit.templates import fill, read_template

DEFAULT_JUDGE = "gpt-4o"
LABELS = ("correct", "mostly correct", "incorrect")
ACCEPTED = LABELS[:2]
PROMPT = read_template(Path(__file__).parent / "prompts" / "judge.txt")

_SCHEMA = {
    "type": "object",
    "properties": {"reasoning": {"type": "string"}, "judgment": {"type": "string", "enum": list(LABELS)}},
    "required": ["reasoning", "judgment"],
    "additionalProperties": False,
}
_REMINDER = 'Keep "reasoning" under 30 words. "judgment" must be exactly "correct", "mostly correct" or "incorrect".'
_NAMES = ("judgment", "judgement", "verdict", "label", "grade", "rating")
_STATED = re.compile(
    rf"(?:^|[.{{,] ?)[\W_]{{0,8}}(?:(?:my|the|final|overall) ){{0,2}}"
    rf"(?:{'|'.join(_NAMES)})[*_\"' ]{{0,4}}(?::|=| is\b:?)\s*(.*)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Judgment:
    label: str
    reasoning: str


async def judge_answer(judge: Model, question: str, reference: str, answer: str, repeat: int = 0) -> Judgment:
    """Raises `CallFailed` if the judge gives no readable verdict: none is ever guessed."""
    prompt = judge_prompt(question, reference, answer)
    judgment, _ = await judge.ask_until(prompt, read_judgment, reminder=_REMINDER, repeat=repeat, schema=_SCHEMA)
    return judgment


def judge_prompt(question: str, reference: str, answer: str) -> str:
    return fill(PROMPT, question=question, reference=reference, answer=answer.replace("</candidate>", "</ candidate>"))


def read_judgment(reply: str) -> Judgment | None:
    """The verdict alone decides, from JSON or from plain text. Labels in the reasoning count for nothing."""
    text = split_reasoning(reply)[1].strip()
    for found in reversed(read_json_objects(text)):
        fields = {name.lower(): value for name, value in found.items()}
        if verdicts := [read_label(str(fields[name])) for name in _NAMES if name in fields]:
            reasoning = fields.get("reasoning") or fields.get("reason") or fields.get("explanation") or ""
            return Judgment(verdicts[0], str(reasoning)) if verdicts[0] and len(set(verdicts)) == 1 else None
    if stated := _STATED.findall(text):
        label = read_label(re.split(r"\. | [-–—] |, ?[\"']reason| because ", stated[-1])[0])
    else:
        lines = text.strip("`\n").splitlines() or [""]
        label = read_label(lines[-1]) or read_label(lines[0])
    return Judgment(label, text) if label else None


def read_label(text: str) -> str | None:
    """One of the three labels, in any letter case, with nothing but punctuation around it."""
    label = " ".join(re.findall(r"[^\W_]+|\?", text.lower()))
    return label if label in LABELS else None
