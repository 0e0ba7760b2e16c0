"""Evaluate language models on MSQA and ChemO, with every number traceable to a reply and a reason."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use, since pandas and RDKit would triple the start-up of a plain run.
_HOMES = {
    "InputError": "errors",
    "Run": "runs",
    "load_runs": "results",
    "Results": "results",
    "notebook_parameters": "parameters",
}
__all__ = ["chemo", "explore", "msqa", *_HOMES]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"evalkit.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"evalkit.{name}")
    raise AttributeError(f"module 'evalkit' has no attribute {name!r}")
