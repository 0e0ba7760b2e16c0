"""Takes one problem through the labs: read the figures, plan, then work on every task whose needs are met."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any, TypeVar

from evalkit.chemo.chemlabs.forecast import forecast
from evalkit.chemo.chemlabs.manager import Task, exam_order, make_plan
from evalkit.chemo.chemlabs.perception import perceive, readable_pictures, with_readings
from evalkit.chemo.chemlabs.solving import do_groundwork, solve_part
from evalkit.chemo.chemlabs.team import LABS, Desk, hire, main_settings, prompts
from evalkit.chemo.chemlabs.trace import Trace
from evalkit.chemo.paper import Paper
from evalkit.chemo.solver import Attempt, final_answer
from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm import CallFailed, Reply, Session
from evalkit.options import ChemoRun

T = TypeVar("T")

_GROUNDWORK_CHARACTERS = 3000


class ChemLabs:
    """A `Solver`. It is given papers only, so no agent can reach a key."""

    def __init__(self, session: Session, options: ChemoRun) -> None:
        if options.prompt:
            raise InputError("prompt replaces the plain solver's template, which the agents do not use")
        self._options = options
        self._models = hire(session, options)
        self._main = main_settings(session, options)
        self._off = [lab for lab in LABS if lab in options.without]
        self._rounds = 0 if "audit" in self._off else options.audit_rounds

    @property
    def settings(self) -> dict[str, Any]:
        """All that decides the agents' replies."""
        roles = {role: model.settings for role, model in self._models.items() if model.settings != self._main}
        labs = {"without": ",".join(self._off) or "none", "audit_rounds": self._rounds}
        return {"main": self._main, "roles": roles, **labs, "prompt": digest(prompts())}

    @property
    def variant(self) -> str:
        """How this team differs from the default one, for tables."""
        said = [f"without {', '.join(self._off)}"] if self._off else []
        if "audit" not in self._off and self._rounds != ChemoRun.model_fields["audit_rounds"].default:
            said.append(f"audit rounds: {self._rounds}")
        for role, own in sorted(self._options.roles.items()):
            said.append(f"{role}: {own if isinstance(own, str) else own.get('model', 'own settings')}")
        return "; ".join(said)

    async def __call__(self, paper: Paper, repeat: int) -> dict[str, Attempt]:
        desk = Desk(self._models, paper, repeat)
        opening: Trace = []
        traces: dict[str, Trace] = defaultdict(list)
        tasks = self._routed(exam_order(paper))
        try:
            desk = await self._read_figures(desk, opening)
            if "manager" in self._models:
                planned, event = await make_plan(desk)
                tasks = self._routed(planned)
                opening.append(event)
        except CallFailed as failure:  # going on without that step would pay for requests that a second run drops
            replies: dict[str, Reply | CallFailed] = dict.fromkeys((task.id for task in tasks), failure)
        else:
            replies = await self._work(desk, tasks, traces)
        if self._options.dry_run:
            forecast(desk, tasks, opening, traces, replies, self._rounds)
        return _attempts(paper, tasks, opening, traces, replies)

    def _routed(self, tasks: list[Task]) -> list[Task]:
        return [task if task.solver in self._models else replace(task, solver="general") for task in tasks]

    async def _read_figures(self, desk: Desk, opening: Trace) -> Desk:
        pictures = readable_pictures(desk.paper) if "perception" in self._models else []
        readings = await asyncio.gather(*(_caught(perceive(desk, picture)) for picture in pictures))
        opening += [reading for reading in readings if not isinstance(reading, CallFailed)]
        for reading in readings:
            if isinstance(reading, CallFailed):
                raise reading
        return replace(desk, paper=with_readings(desk.paper, opening))

    async def _work(self, desk: Desk, tasks: list[Task], traces: dict[str, Trace]) -> dict[str, Reply | CallFailed]:
        """A task sees the results that it needs and no others, so its requests do not depend on what finished first."""
        questions = {question.id: question for question in desk.paper.questions}
        goals = {task.id: task.goal for task in tasks}

        async def do(task: Task) -> Reply:
            results = {}
            for need in task.needs:
                if isinstance(reply := await running[need], CallFailed):
                    raise CallFailed(f"not asked, since {'part ' * (need in questions)}{need} failed: {reply}")
                if need in questions:
                    results[f"part {need}"] = final_answer(questions[need], reply.text)
                else:
                    results[f"{need} ({goals[need]})"] = reply.text.strip()[-_GROUNDWORK_CHARACTERS:]
            if task.id in questions:
                return await solve_part(desk, task, results, traces[task.id], self._rounds)
            return await do_groundwork(desk, task, results, traces[task.id])

        running = {task.id: asyncio.create_task(_caught(do(task))) for task in tasks}
        return dict(zip(running, await asyncio.gather(*running.values()), strict=True))


async def _caught(work: Awaitable[T]) -> T | CallFailed:
    try:
        return await work
    except CallFailed as failure:
        return failure


def _attempts(
    paper: Paper, tasks: list[Task], opening: Trace, traces: dict[str, Trace], replies: dict[str, Reply | CallFailed]
) -> dict[str, Attempt]:
    """Each part's trace is whole: the figures' readings, the plan, the groundwork behind it, and its own events."""
    needs = {task.id: task.needs for task in tasks}
    parts = [question.id for question in paper.questions]
    attempts = {}
    told: set[int] = set()
    for part in parts:
        shared = opening + [event for need in needs[part] if need not in parts for event in traces[need]]
        trace = [event | {"copy": True} if id(event) in told else event for event in shared] + traces[part]
        told.update(map(id, shared))
        if isinstance(reply := replies[part], CallFailed):
            attempts[part] = Attempt(error=str(reply), trace=trace)
        else:
            attempts[part] = Attempt(reply.text, reply.reasoning, reply.truncated, trace=trace)
    return attempts
