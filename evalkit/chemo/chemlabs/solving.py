"""The Solving Lab drafts an answer, and revises it while the Audit Lab rejects it."""

from collections.abc import Mapping

from evalkit.chemo.chemlabs.audit import QUOTED_CHARACTERS, audit
from evalkit.chemo.chemlabs.manager import Task, whole_text
from evalkit.chemo.chemlabs.team import LABS, Desk, prompts
from evalkit.chemo.chemlabs.trace import Trace
from evalkit.chemo.form import read_form
from evalkit.chemo.paper import Paper, Question
from evalkit.chemo.solver import final_answer, form_text, problem_text, question_text
from evalkit.llm import Reply
from evalkit.templates import fill


def briefing(paper: Paper, part: str, results: Mapping[str, str]) -> str:
    """What every request about a task begins with: the problem as far as that part, then the results it needs."""
    question = next((question for question in paper.questions if question.id == part), None)
    text = f"{problem_text(paper, question)}\n\n{question_text(paper, question)}" if question else whole_text(paper)
    return "\n\n".join([text, *(f"The team's result for {name}:\n{result}" for name, result in results.items())])


async def do_groundwork(desk: Desk, task: Task, results: Mapping[str, str], trace: Trace) -> Reply:
    problem = briefing(desk.seen_by(task.solver), task.id, results)
    text = fill(prompts()["groundwork"], problem=problem, role=prompts()[f"solvers/{task.solver}"], goal=task.goal)
    reply, call = await desk.ask(task.solver, text)
    trace.append({"step": "groundwork", "task": task.id, "goal": task.goal, **call})
    return reply


async def solve_part(desk: Desk, task: Task, results: Mapping[str, str], trace: Trace, rounds: int) -> Reply:
    """The answer to one part. `trace` grows as the work goes on, so that a failed call leaves what came before."""
    question = next(question for question in desk.paper.questions if question.id == task.id)
    fields = {
        "problem": briefing(desk.seen_by(task.solver), task.id, results),
        "role": prompts()[f"solvers/{task.solver}"],
        "form": form_text(question),
    }
    request = fill(prompts()["solve"], **fields)
    briefings = {role: briefing(desk.seen_by(role), task.id, results) for role in LABS["audit"] if role in desk.models}
    drafts: list[Reply] = []
    outcome = "unaudited"
    for number in range(rounds + 1):
        reply, call = await desk.ask(task.solver, request)
        trace.append({"step": "solve", "round": number, "answers": read_form(reply.text, question.entries), **call})
        repeated = any(final_answer(question, reply.text) == final_answer(question, old.text) for old in drafts)
        drafts.append(reply)
        if not briefings:
            break
        if repeated:
            outcome = "repeated"
            break
        outcome, reasons = await audit(desk, question, reply, briefings, trace, ask_models=number < rounds)
        if outcome != "rejected":
            break
        listed = "\n".join(f"- {reason}" for reason in reasons)
        request = fill(prompts()["revise"], **fields, reply=reply.text[-QUOTED_CHARACTERS:].strip(), reasons=listed)
    kept = max(range(len(drafts)), key=lambda number: (_substance(question, drafts[number]), number))
    trace.append({"step": "finish", "outcome": outcome, "kept": kept})
    return drafts[kept]


def _substance(question: Question, draft: Reply) -> tuple[bool, bool]:
    """A revision that answers nothing must not replace a draft that did."""
    return any((read_form(draft.text, question.entries) or {}).values()), bool(draft.text.strip())
