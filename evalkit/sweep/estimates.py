"""A sweep's dry run: what each point would call, and all of them together."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import evalkit
from evalkit.display import dollars
from evalkit.errors import InputError
from evalkit.llm.cost import Estimate, Planned
from evalkit.sweep.execution import Job, execute_job
from evalkit.sweep.grid import Point
from evalkit.sweep.notebook import Notebook

_MOST_LINES = 40


def estimate(notebook: Notebook, parameters: Mapping[str, Any]) -> Estimate | None:
    """One point's dry run, which also finds the faults in its files. None if the notebook has no dry run."""
    parameters = {**parameters, "dry_run": True}
    if notebook.only_runs:
        found: Estimate = getattr(evalkit, str(notebook.paper)).run(**notebook.defaults | parameters)
        return found
    if "dry_run" not in notebook.defaults:
        return None
    with tempfile.TemporaryDirectory(prefix="evalkit-") as folder:
        job = Job(Path.cwd(), notebook.path, Path(folder, "dry_run.ipynb"), dict(parameters))
        outcome = execute_job(job, wanted=lambda: True)
    if "planned" in outcome.result:  # later cells may well fail, having no run to look at
        planned = {key: Planned(**plan) for key, plan in outcome.result["planned"].items()}
        return Estimate(planned, frozenset(outcome.result["stored"]))
    if outcome.state != "complete":
        raise InputError(outcome.cause)
    return None


@dataclass(frozen=True)
class SweepEstimate:
    points: list[Point]
    estimates: list[Estimate | None]
    one_store: bool  # then a call that several points need is made once
    complete = True

    @property
    def total(self) -> Estimate | None:
        known = [one for one in self.estimates if one is not None]
        if len(known) < len(self.points):
            return None
        if not self.one_store:
            known = [
                Estimate({f"{index} {key}": plan for key, plan in one.planned.items()}, one.stored)
                for index, one in enumerate(known)
            ]
        return Estimate.total(known)

    @property
    def summary(self) -> dict[str, Any]:
        unknown = dict.fromkeys(Estimate.total([]).summary) | {"dry_run": True}
        pairs = zip(self.points, self.estimates, strict=True)
        rows = [point.labels | (one.summary if one else unknown) for point, one in pairs]
        total = self.total
        return (total.summary if total else unknown) | {"points": len(self.points), "rows": rows}

    def __repr__(self) -> str:
        total = self.total
        if total is None:
            return (
                f"Dry run: the grid is sound, and has {len(self.points):,} points. Their calls are unknown: to count "
                "them, the notebook needs the parameter `dry_run`, and its estimate in the variable `run`."
            )
        lines = [f"{total!r}\n  points          {len(self.points):,}, of which each alone would need:"]
        for point, one in zip(self.points[:_MOST_LINES], filter(None, self.estimates), strict=False):
            most = one.summary
            lines.append(f"{point.title}: up to {most['calls_high']:,} calls, cost {dollars(most['cost_high'])}")
        if len(self.points) > _MOST_LINES:
            lines.append(f"and {len(self.points) - _MOST_LINES:,} more, which --json lists")
        return "\n    ".join(lines)
