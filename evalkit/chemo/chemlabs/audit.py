"""The Audit Lab verifies a draft in two stages: the chemistry, then the logic and the form."""

from collections.abc import Mapping

from evalkit.chemo.chemlabs.evidence import examine
from evalkit.chemo.chemlabs.team import AUDITORS, Desk, prompts
from evalkit.chemo.chemlabs.trace import Trace
from evalkit.chemo.form import requirements
from evalkit.chemo.paper import Question
from evalkit.llm import Reply
from evalkit.replies import read_json_object
from evalkit.templates import fill

QUOTED_CHARACTERS = 12_000

_REASON_CHARACTERS = 2000
_SCHEMA = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "verdict": {"type": "string", "enum": ["accept", "reject"]}},
    "required": ["reason", "verdict"],
}


async def audit(
    desk: Desk, question: Question, draft: Reply, briefings: Mapping[str, str], trace: Trace, *, ask_models: bool
) -> tuple[str, list[str]]:
    """The outcome (accepted, rejected, unreadable or unaudited) and the reasons for a rejection.

    Code goes first, being free. `ask_models` is false for the last draft, about which a verdict could change nothing.
    """
    evidence = examine(desk.paper, question, draft.text, truncated=draft.truncated)
    for stage, found in evidence.items():
        verdict = "reject" if found.faults else "accept"
        event = {"step": "audit", "stage": stage, "by": "code", "verdict": verdict}
        trace.append(event | {"reasons": found.faults, "facts": found.facts})
    if faults := [fault for found in evidence.values() for fault in found.faults]:
        return "rejected", faults
    if not ask_models:
        return "unaudited", []

    outcome = "accepted"
    for stage, role in AUDITORS.items():
        text = fill(
            prompts()["audit"],
            problem=briefings[role],
            asked=f"Answer part {question.id}.\n{requirements(question.entries)}".strip(),
            reply=draft.text[-QUOTED_CHARACTERS:].strip(),
            facts="".join(f"Found by code: {fact}\n" for fact in evidence[stage].facts),
            stage=prompts()[f"audit_{stage}"],
        )
        reply, call = await desk.ask(role, text, _SCHEMA)
        verdict, reasons = read_verdict(reply.text)
        trace.append({"step": "audit", "stage": stage, "by": "model", "verdict": verdict, "reasons": reasons, **call})
        if verdict == "reject":
            return "rejected", reasons or [f"The {stage} is wrong."]
        if verdict == "unreadable":
            outcome = "unreadable"
    return outcome, []


def read_verdict(reply: str) -> tuple[str, list[str]]:
    """accept, reject or unreadable, with the auditor's reason if it gave one."""
    found = {name.lower(): value for name, value in (read_json_object(reply) or {}).items()}
    verdict = str(found.get("verdict")).strip(" .").lower().removesuffix("ed")
    if verdict not in ("accept", "reject"):
        return "unreadable", []
    reason = str(found.get("reason") or "").strip()[:_REASON_CHARACTERS]
    return verdict, [reason] if reason else []
