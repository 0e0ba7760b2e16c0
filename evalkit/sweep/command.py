"""`sweep`: check every point, execute those that are missing, and gather the results."""

import logging
import os
import sys
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.llm.cost import SHARED_BUDGET, Budget, Estimate
from evalkit.llm.local import SHARED_SERVER, LocalServer
from evalkit.llm.store import Store
from evalkit.options import Calls, Output, Sweep
from evalkit.sweep.cluster import Cluster, copy_calls, own_store
from evalkit.sweep.estimates import SweepEstimate, estimate
from evalkit.sweep.execution import Job, Outcome, execute_job, forget, recall, remember
from evalkit.sweep.grid import Grid, Point, load_grid
from evalkit.sweep.inputs import Fingerprints, endpoints
from evalkit.sweep.table import Swept, write_results

log = logging.getLogger(__name__)

_PARAMETERS = {"model", "base_url", "api_key_env", "cache", "concurrency", "max_cost"}  # options that set one


def sweep(grid: str | Path, **options: Any) -> Swept | SweepEstimate:
    """Do what `evalkit sweep` does, with its options as keywords. A dry run returns its estimate."""
    chosen = Sweep.parse({"grid": grid, **options})
    overrides = chosen.set | chosen.model_dump(mode="json", include=_PARAMETERS, exclude_none=True)
    runner = _Runner(load_grid(chosen.grid, overrides), chosen)
    return runner.dry_run() if chosen.dry_run or runner.grid.shared.get("dry_run") else runner.run()


class _Runner:
    def __init__(self, grid: Grid, options: Sweep) -> None:
        self.grid, self.notebook, self.options = grid, grid.notebook, options
        self.shared = grid.shared | ({"out": str(options.out)} if options.out and "out" in grid.notebook.types else {})
        values = self.notebook.defaults | self.shared
        self.out = options.out or _folder(values.get("out"), Output().out)
        self.cache = _folder(values.get("cache"), Calls().cache)
        limits = Calls.parse(
            {name: values[name] for name in ("concurrency", "max_cost") if values.get(name) is not None}
        )
        self.concurrency = limits.concurrency if values.get("concurrency") else None
        self.max_cost = limits.max_cost
        self.folder = self.out / "sweeps" / grid.path.stem
        self.own_stores = bool(options.scheduler and self.notebook.paper)
        if self.own_stores and "cache" not in self.notebook.types:
            raise InputError(f"{self.notebook.path}: on Dask it needs the parameter `cache`, for each point's store")
        self.budget = uuid.uuid4().hex
        self.estimates: dict[str, Estimate | None] = {}
        self.stopping = threading.Event()

    def dry_run(self) -> SweepEstimate:
        self.check(self.grid.points)
        return SweepEstimate(self.grid.points, list(self.estimates.values()), one_store=not self.options.scheduler)

    def run(self) -> Swept:
        points = self.grid.points
        inputs = Fingerprints(self.notebook, self.out, self.cache)
        fingerprints = {point.id: inputs.of(point.parameters) for point in points}
        outcomes = {point.id: found for point in points if (found := recall(self.file(point), fingerprints[point.id]))}
        missing = [point for point in points if point.id not in outcomes]
        if self.notebook.only_runs:
            self.check(missing)
        if not self.options.scheduler:  # workers have their own keys
            for point in missing:
                for endpoint in endpoints(self.notebook, self.notebook.defaults | point.parameters):
                    endpoint.key()
        with _alone_in(self.folder), ExitStack() as stack:
            for point, outcome in self.execute_all(missing, stack) if missing else ():
                remember(self.file(point), fingerprints[point.id], outcome)
                outcomes[point.id] = outcome
            executed = sum(outcomes[point.id].state != "not started" for point in missing)
            return write_results(self.grid, [outcomes[point.id] for point in points], self.folder, executed)

    def check(self, points: list[Point]) -> None:
        """A dry run of each point, which finds a missing file or an unknown price before anything is paid for."""
        with _progress("checking", len(points), leave=False, delay=2) as bar:
            for point in points:
                if self.notebook.paper:  # what a Dask worker stored before an earlier sweep was stopped
                    copy_calls(own_store(self.cache, point.id), self.cache)
                try:
                    self.estimates[point.id] = estimate(self.notebook, point.parameters | self.shared)
                except InputError as error:
                    raise InputError(f"{self.grid.path}, at {point.title}: {error}") from None
                bar.update()

    def execute_all(self, points: list[Point], stack: ExitStack) -> Iterator[tuple[Point, Outcome]]:
        """The points' outcomes, as they finish. Whatever it starts ends with `stack`."""
        import papermill  # noqa: F401 (first imports in several threads at once can deadlock)

        # This unwinds last: on an interrupt the kernels are told to stop, and only then are they waited for.
        pool = stack.enter_context(ExitStack())
        cluster = stack.enter_context(Cluster(self.options.scheduler)) if self.options.scheduler else None
        workers = self.options.workers
        if cluster and "workers" not in self.options.model_fields_set:
            workers = cluster.threads()
        workers = min(workers, len(points), self.concurrency or workers)

        shared = dict(self.shared)
        if self.concurrency:
            shared["concurrency"] = self.concurrency // workers
        if cluster and self.max_cost:
            shared["max_cost"] = self.max_cost / max(1, sum(map(self.may_cost, points)))
        env = {SHARED_BUDGET: self.budget}
        if not cluster and any(map(self.calls_a_local_model, points)):
            env[SHARED_SERVER] = pool.enter_context(LocalServer()).start()

        threads = pool.enter_context(ThreadPoolExecutor(workers))
        stack.callback(self.stopping.set)
        futures = {threads.submit(self.execute, point, shared, env, cluster): point for point in points}
        with _progress("points", len(self.grid.points), initial=len(self.grid.points) - len(points)) as bar:
            for future in as_completed(futures):
                point, outcome = futures[future], future.result()
                if outcome.state in ("failed", "incomplete"):
                    bar.write(f"{point.title}: {outcome.state}. {outcome.cause}", file=sys.stderr)
                bar.update()
                yield point, outcome

    def execute(self, point: Point, shared: dict[str, Any], env: dict[str, str], cluster: Cluster | None) -> Outcome:
        if self.stopping.is_set():
            return Outcome("not started", "the sweep was stopped")
        project, store = Path.cwd(), own_store(self.cache, point.id)
        parameters = point.parameters | shared | ({"cache": str(store)} if self.own_stores else {})
        job = Job(project, project / self.notebook.path, project / self.file(point), parameters, env)
        try:
            if cluster is None and self.may_cost(point) and self.money_is_spent():
                return Outcome("not started", f"the cost limit of ${self.max_cost:g} (max_cost) is reached")
            forget(job.executed)
            if cluster is None:
                return execute_job(job, wanted=lambda: not self.stopping.is_set())
            if known := self.estimates.get(point.id):
                copy_calls(self.cache, store, known.stored)
            outcome = cluster.execute(job)
            copy_calls(store, self.cache)
        except Exception as error:  # whatever befalls one point, the others go on
            return Outcome("failed", f"{type(error).__name__}: {error}")
        return outcome

    def file(self, point: Point) -> Path:
        return self.folder / "points" / f"{point.file_name}.ipynb"

    def may_cost(self, point: Point) -> bool:
        known = self.estimates.get(point.id)
        return known is None or known.summary["cost_high"] != 0

    def money_is_spent(self) -> bool:
        if self.max_cost is None:
            return False
        with closing(Store(self.cache)) as store:
            return Budget(self.max_cost, store, self.budget).left() <= 0

    def calls_a_local_model(self, point: Point) -> bool:
        if (known := self.estimates.get(point.id)) and not known.planned:
            return False
        models = endpoints(self.notebook, self.notebook.defaults | point.parameters)
        return any(endpoint.provider == "local" for endpoint in models)


def _folder(parameter: Any, default: Path) -> Path:
    return Path(parameter).expanduser() if isinstance(parameter, str) else default


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another sweep that writes to %s.", folder)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _progress(label: str, total: int, **settings: Any) -> Any:
    from tqdm import tqdm

    watched = os.isatty(2) or "ipykernel" in sys.modules
    return tqdm(desc=label, total=total, unit="point", mininterval=0.1 if watched else 10, **settings)
