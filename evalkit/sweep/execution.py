"""One point's papermill execution, here or on a Dask worker, and the record that spares repeating it."""

import os
import tempfile
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from evalkit.errors import InputError
from evalkit.files import read_json, write_json
from evalkit.runs import Run

FORMAT = 1


@dataclass(frozen=True)
class Job:
    """All that is sent to a worker. It names the variables that hold keys, and holds no key itself."""

    project: Path
    notebook: Path
    executed: Path
    parameters: dict[str, Any]
    env: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    state: Literal["complete", "incomplete", "failed", "not started"]
    cause: str = ""
    result: dict[str, Any] = field(default_factory=dict)  # what `kernel.attach` reported

    @property
    def run(self) -> Run | None:
        return Run.open(self.result["run"]) if "run" in self.result else None


def execute_job(job: Job, wanted: Callable[[], bool]) -> Outcome:
    """Execute the notebook. Its kernel ends as soon as `wanted` turns false, or this process dies."""
    from evalkit.notebooks import NotebookFailed, execute

    with tempfile.TemporaryDirectory(prefix="evalkit-") as folder:
        startup, report = Path(folder, "startup.py"), Path(folder, "report.json")
        arguments = (str(job.project), str(startup), str(report), os.getpid())
        startup.write_text(f"__import__('evalkit.sweep.kernel', fromlist=['attach']).attach{arguments!a}")
        finished = threading.Event()

        def end_lease() -> None:
            while wanted() and not finished.wait(0.05):
                pass
            startup.unlink()

        watcher = threading.Thread(target=end_lease)
        watcher.start()
        failure = None
        try:
            execute(job.notebook, job.executed, job.parameters, job.env | {"PYTHONSTARTUP": str(startup)})
        except NotebookFailed as error:
            failure = error
        finally:
            finished.set()
            watcher.join()
        result = read_json(report) if report.exists() else {}
    if failure:
        cause = failure.reason if failure.kind in ("InputError", "Incomplete") else failure.cause
        return Outcome("incomplete" if failure.kind == "Incomplete" else "failed", cause, result)
    if "run" in result and not (run := Run.open(job.project / result["run"])).complete:
        return Outcome("incomplete", f"{run.summary['failed']} items failed. Run again to finish them.", result)
    return Outcome("complete", result=result)


def remember(executed: Path, fingerprint: str, outcome: Outcome) -> None:
    write_json(executed.with_suffix(".json"), {"format": FORMAT, "fingerprint": fingerprint, **asdict(outcome)})


def forget(executed: Path) -> None:
    executed.with_suffix(".json").unlink(missing_ok=True)


def recall(executed: Path, fingerprint: str) -> Outcome | None:
    """The point's earlier outcome, if it was complete, had the same inputs, and all that it left is still sound."""
    try:
        record = read_json(executed.with_suffix(".json"))
        if (record["format"], record["fingerprint"], record["state"]) != (FORMAT, fingerprint, "complete"):
            return None
        outcome = Outcome("complete", result=dict(record["result"]))
        run = outcome.run
        if run and not (run.complete and list(run.read_items())):
            return None
    except (InputError, LookupError, TypeError, ValueError):
        return None
    return outcome if executed.exists() else None
