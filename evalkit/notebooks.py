"""Executing a notebook with papermill, in evalkit's own Python."""

import logging
import sys
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager

from evalkit.errors import InputError


class NotebookFailed(InputError):
    """A cell raised, or the kernel died. `kind` and `reason` are the name and the message of the cell's exception."""

    def __init__(self, cause: str, executed: Path, kind: str = "", reason: str = "") -> None:
        super().__init__(f"{cause}\n  The executed copy is {executed}")
        self.cause, self.kind, self.reason = cause, kind, reason


def execute(
    notebook: Path, executed: Path, parameters: Mapping[str, Any], env: Mapping[str, str] | None = None
) -> None:
    """Run `notebook` in the current folder, with `env` added to its environment. `executed` is kept in any case."""
    import papermill

    executed.parent.mkdir(parents=True, exist_ok=True)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="evalkit-") as sockets, warnings.catch_warnings(action="ignore"):
        try:
            papermill.execute_notebook(
                notebook,
                executed,
                dict(parameters),
                kernel_name="python3",
                language="python",
                progress_bar=False,
                request_save_on_cell_execute=False,
                start_timeout=300,
                kernel_manager_class=_own_kernel(Path(sockets), env or {}),
            )
        except papermill.PapermillExecutionError as error:
            code = error.source.strip().splitlines()[0]
            cause = f"{notebook.name}, cell In [{error.exec_count}] (`{code}`): {error.ename}: {error.evalue}"
            raise NotebookFailed(cause, executed, error.ename, error.evalue) from None
        except RuntimeError as error:
            raise NotebookFailed(f"{notebook.name}: {error}", executed) from None


def _own_kernel(sockets: Path, env: Mapping[str, str]) -> type[AsyncKernelManager]:
    """A manager of a kernel in this very Python, whichever the notebook names."""
    # No history: kernels that run together would wait for one another's lock on it.
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", "--HistoryManager.enabled=False"]
    spec = KernelSpec(argv=[*command, "--log-level=CRITICAL"], language="python", display_name="evalkit", env=dict(env))

    class OwnKernel(AsyncKernelManager):
        kernel_spec = spec

        def __init__(self, **settings: Any) -> None:
            # Kernels that start together can race for a TCP port, but not for a socket file of their own.
            own = {} if sys.platform == "win32" else {"transport": "ipc", "ip": str(sockets / "kernel")}
            super().__init__(**settings, **own)

    return OwnKernel
