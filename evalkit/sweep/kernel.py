"""What runs inside a point's kernel, beside the notebook's own cells."""

import os
import sys
import threading
import time
from dataclasses import asdict
from numbers import Real
from pathlib import Path
from typing import Any

from evalkit.files import write_json
from evalkit.runs import Run


def attach(project: str, lease: str, report: str, parent: int) -> None:
    """Work in the folder `project` while the file `lease` exists, and keep the notebook's result in `report`."""
    os.chdir(project)
    threading.Thread(target=_exit_when_unwanted, args=(Path(lease), parent), daemon=True).start()
    shell = sys.modules["IPython"].get_ipython()
    shell.events.register("post_run_cell", lambda _: write_json(Path(report), _result(shell.user_ns)))


def _exit_when_unwanted(lease: Path, parent: int) -> None:
    """ipykernel takes a second to notice that its parent has died, and would go on spending meanwhile."""
    while lease.exists() and (sys.platform == "win32" or os.getppid() == parent):
        time.sleep(0.02)
    os._exit(1)


def _result(variables: dict[str, Any]) -> dict[str, Any]:
    run, metrics = variables.get("run"), variables.get("metrics")
    result: dict[str, Any] = {}
    if isinstance(run, Run):
        result["run"] = os.path.relpath(run.folder)
    elif hasattr(run, "planned"):  # an Estimate, whose module a notebook without calls need not import
        result["planned"] = {key: asdict(plan) for key, plan in variables["run"].planned.items()}
        result["stored"] = sorted(variables["run"].stored)
    if hasattr(metrics, "to_dict") and getattr(metrics, "ndim", None) == 1:
        metrics = variables["metrics"].to_dict()
    if isinstance(metrics, dict):
        result["metrics"] = {str(name): _cell(value) for name, value in metrics.items()}
    return result


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, bool | int):
        return value
    return float(value) if isinstance(value, Real) else str(value)
