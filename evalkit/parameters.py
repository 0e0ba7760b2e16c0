"""A notebook's parameters, checked: papermill only warns of a mistyped one, and runs with the default."""

import ast
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from evalkit.errors import InputError, did_you_mean


def notebook_parameters(namespace: Mapping[str, Any]) -> dict[str, Any]:
    """The values of the names that the notebook's parameters cell sets. Call it with `globals()` in the next cell."""
    history = namespace.get("In", [])
    declared = next(filter(None, map(_names_set, history)), None)
    if declared is None:
        raise InputError("run the parameters cell first")
    injected = [name for cell in history if cell.startswith("# Parameters\n") for name in _names_set(cell)]
    for name in injected:
        if name not in declared:
            raise InputError(f"{name!r} is not a parameter of this notebook.{did_you_mean(name, declared)}")
    # Jupyter starts a kernel beside its notebook, but paths are meant from the project's root, as on the command line.
    if Path.cwd().name == "notebooks" and not injected:
        os.chdir("..")
    return {name: namespace[name] for name in declared}


def assignments(statements: Sequence[ast.stmt]) -> dict[str, ast.expr]:
    """The expression given to each plain name."""
    found = {}
    for statement in statements:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                found[name] = value
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                found[name] = value
    return found


def _names_set(cell: str) -> list[str]:
    """The names that a cell sets, if it does nothing else."""
    try:
        statements = ast.parse(cell).body
    except SyntaxError:
        return []
    return list(assignments(statements)) if all(isinstance(s, ast.Assign | ast.AnnAssign) for s in statements) else []
