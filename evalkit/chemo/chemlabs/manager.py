"""The manager splits a problem into tasks, says what each needs, and routes it to a solver."""

from collections import Counter
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass

from evalkit.chemo.chemlabs.team import SOLVERS, Desk, prompts
from evalkit.chemo.chemlabs.trace import Event
from evalkit.chemo.paper import Paper, Question
from evalkit.chemo.solver import problem_text, question_text
from evalkit.errors import describe, listed
from evalkit.replies import read_json_object
from evalkit.templates import fill

GROUNDWORK = ("step 1", "step 2", "step 3")
"""The ids of the tasks that a manager may add to the problem's parts."""

_SOLVER_OF_KIND = {
    "structure": "structure",
    "number": "calculation",
    "choice": "choice",
    "equation": "equation",
    "formula": "equation",
}


@dataclass(frozen=True, config=ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True))
class Task:
    id: str
    solver: str
    needs: tuple[str, ...] = ()
    goal: str | None = ""


class InvalidPlan(Exception):
    pass


async def make_plan(desk: Desk) -> tuple[list[Task], Event]:
    """The manager's plan or, if that cannot be followed, the exam's own order."""
    reply, call = await desk.ask("manager", plan_request(desk.seen_by("manager")), _schema(desk.paper))
    try:
        tasks, fallback = read_plan(reply.text, desk.paper), None
    except InvalidPlan as why:
        tasks, fallback = exam_order(desk.paper), str(why)
    shown = [{"id": task.id, "solver": task.solver, "needs": list(task.needs), "goal": task.goal} for task in tasks]
    return tasks, {"step": "plan", "tasks": shown, "fallback": fallback, **call}


def plan_request(paper: Paper) -> str:
    parts = ", ".join(question.id for question in paper.questions)
    steps = " or ".join(f'"{name}"' for name in GROUNDWORK)
    return fill(prompts()["plan"], problem=whole_text(paper), parts=parts, solvers=", ".join(SOLVERS), steps=steps)


def whole_text(paper: Paper) -> str:
    return "\n\n".join([problem_text(paper), *(question_text(paper, question) for question in paper.questions)])


def exam_order(paper: Paper) -> list[Task]:
    """One part after another, each routed by the kind of answer that it asks for most."""
    ids = tuple(question.id for question in paper.questions)
    return [Task(question.id, _route(question), ids[:n]) for n, question in enumerate(paper.questions)]


def read_plan(reply: str, paper: Paper) -> list[Task]:
    """The tasks in an order in which they can be done. Each one's `needs` holds all that leads up to it."""
    tasks = _read_tasks(reply)
    parts = {question.id: question for question in paper.questions}
    if missing := [part for part in parts if part not in tasks]:
        raise InvalidPlan(f"It has no task for part {listed(missing)}.")
    for task in tasks.values():
        if task.solver not in SOLVERS:
            raise InvalidPlan(f"There is no solver called {task.solver[:40]!r}.")
        if unknown := [need for need in task.needs if need not in tasks]:
            raise InvalidPlan(f"A task needs {unknown[0][:40]!r}, which is no task.")
        if task.id not in parts and not task.goal:
            raise InvalidPlan(f"The task {task.id[:40]!r} is no part, and has no goal.")
    if len(tasks) > len(parts) + len(GROUNDWORK):
        raise InvalidPlan(f"It adds more than {len(GROUNDWORK)} tasks to the parts.")

    stated = {part: [need for need in question.relies_on if need in parts] for part, question in parts.items()}
    graph = {name: [*task.needs, *stated.get(name, ())] for name, task in tasks.items()}
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as cycle:
        raise InvalidPlan(f"It has a cycle: {' -> '.join(cycle.args[1])}.") from None
    before: dict[str, set[str]] = {}
    for name in order:
        before[name] = set(graph[name]).union(*(before[need] for need in graph[name]))
    used = set(parts).union(*(before[part] for part in parts))
    return [replace(tasks[name], needs=tuple(n for n in order if n in before[name])) for name in order if name in used]


def _read_tasks(reply: str) -> dict[str, Task]:
    if (found := read_json_object(reply)) is None or "tasks" not in found:
        raise InvalidPlan("The reply holds no JSON object with tasks.")
    try:
        tasks = _TASKS.validate_python(found["tasks"])
    except ValidationError as error:
        raise InvalidPlan(f"The tasks are malformed: {describe(error)[:200]}") from None
    if twice := [name for name, count in Counter(task.id for task in tasks).items() if count > 1]:
        raise InvalidPlan(f"It has two tasks called {twice[0][:40]!r}.")
    return {task.id: replace(task, solver=task.solver.lower()) for task in tasks}


_TASKS = TypeAdapter(list[Task])


def _route(question: Question) -> str:
    asked = Counter(_SOLVER_OF_KIND.get(entry.kind or "", "general") for entry in question.entries)
    solver = asked.most_common(1)[0][0] if asked else "general"
    return "mechanism" if solver in ("structure", "general") and "mechanism" in question.text.lower() else solver


def _schema(paper: Paper) -> dict[str, Any]:
    ids = {"type": "string", "enum": [*(question.id for question in paper.questions), *GROUNDWORK]}
    fields = {
        "id": ids,
        "solver": {"type": "string", "enum": list(SOLVERS)},
        "needs": {"type": "array", "items": ids},
        "goal": {"type": "string"},
    }
    task = {"type": "object", "properties": fields, "required": list(fields)}
    return {"type": "object", "properties": {"tasks": {"type": "array", "items": task}}, "required": ["tasks"]}
