"""Points on Dask. Workers share the project folder, but SQLite is not safe across machines: each point has a store."""

import json
import logging
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from evalkit.errors import InputError
from evalkit.llm.store import Store
from evalkit.sweep.execution import Job, Outcome, execute_job

log = logging.getLogger(__name__)


class Cluster:
    """A connection to a scheduler. Leaving it cancels the points that still run."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('--scheduler needs Dask, the extra `dask`: pip install "dask[distributed]"') from None
        try:
            self._client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {address} ({error})") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self._client.close()

    def threads(self) -> int:
        if not self._client.nthreads():
            log.info("Waiting for the scheduler's first worker.")
            self._client.wait_for_workers(1)
        return int(sum(self._client.nthreads().values()))

    def execute(self, job: Job) -> Outcome:
        """If the point's worker dies, the scheduler gives it to another, which goes on from the point's store."""
        outcome: Outcome = self._client.submit(_on_worker, job, pure=False).result()
        return outcome


def _on_worker(job: Job) -> Outcome:
    from distributed import get_worker

    if not (job.project.is_dir() and job.notebook.is_file()):
        return Outcome("failed", f"the worker does not see {job.notebook}, or the project's folder {job.project}")
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    # Dask cannot interrupt a task, but marks it when the sweep that asked for it is gone.
    return execute_job(job, wanted=lambda: bool(task.state != "cancelled"))


def own_store(cache: Path, point_id: str) -> Path:
    return cache / "points" / point_id


def copy_calls(source: Path, target: Path, keys: Collection[str] | None = None) -> None:
    """Add the calls of one store to another, or only those with `keys`. No other machine may have either open."""
    if not (source / "calls.sqlite").exists():
        return
    with closing(Store(source)) as checked, closing(Store(target)) as store:
        store.execute("ATTACH ? AS source", str(checked.path))
        copy = "INSERT OR IGNORE INTO main.calls SELECT * FROM source.calls"
        if keys is None:
            store.execute(copy)
        else:
            store.execute(f"{copy} WHERE key IN (SELECT value FROM json_each(?))", json.dumps(list(keys)))
