"""For a dry run: the calls that lie behind the first replies that are not stored."""

from collections.abc import Mapping

from evalkit.chemo.chemlabs.manager import GROUNDWORK, Task, plan_request
from evalkit.chemo.chemlabs.perception import readable_pictures
from evalkit.chemo.chemlabs.solving import briefing
from evalkit.chemo.chemlabs.team import LABS, Desk, prompts
from evalkit.chemo.chemlabs.trace import Trace
from evalkit.chemo.solver import form_text, message
from evalkit.llm import CallFailed, Reply

_RESULT_TOKENS = 100
_DRAFT_TOKENS = 3000


def forecast(
    desk: Desk,
    tasks: list[Task],
    opening: Trace,
    traces: Mapping[str, Trace],
    replies: Mapping[str, Reply | CallFailed],
    rounds: int,
) -> None:
    """Counts the least and the most calls. The session has already counted those that could be asked for now."""
    steps = [event["step"] for event in opening]
    unread = len(readable_pictures(desk.paper)) - steps.count("perceive") if "perception" in desk.models else 0
    unplanned = "manager" in desk.models and "plan" not in steps
    readings = unread * desk.models["perception"].reply_tokens[1] if unread else 0
    forms = {question.id: form_text(question) for question in desk.paper.questions}

    def count(role: str, text: str, least: int, most: int, quoting: float = 0) -> None:
        if most > 0:
            desk.models[role].plan(message(desk.paper, text), calls=(least, most), quoting=(0, readings + quoting))

    if unplanned:
        count("manager", plan_request(desk.seen_by("manager")), bool(unread), bool(unread))
        count("general", briefing(desk.seen_by("general"), GROUNDWORK[0], {}), 0, len(GROUNDWORK))
    for task in tasks:
        if not isinstance(replies[task.id], CallFailed):
            continue
        waiting = int(bool(unread) or unplanned or any(isinstance(replies[need], CallFailed) for need in task.needs))
        results = _RESULT_TOKENS * len(task.needs)
        request = briefing(desk.seen_by(task.solver), task.id, {}) + prompts()["solve"] + forms.get(task.id, "")
        count(task.solver, request, waiting, waiting, results)
        if task.id in forms and rounds:
            left = rounds - max(0, sum(event["step"] == "solve" for event in traces[task.id]) - 1)
            quoted = results + min(_DRAFT_TOKENS, desk.models[task.solver].reply_tokens[1])
            count(task.solver, request, 0, left, quoted)
            for role in LABS["audit"]:
                count(role, briefing(desk.seen_by(role), task.id, {}) + prompts()["audit"], 0, left, quoted)
