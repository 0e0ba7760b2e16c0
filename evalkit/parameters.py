"""A notebook's parameters, checked: papermill only warns of a mistyped one, and runs with the default."""

import ast
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evalkit.errors import InputError, did_you_mean


def notebook_parameters(namespace: Mapping[str, Any]) -> dict[str, Any]:
    """The values of the names that the notebook's parameters cell sets. Call it with `globals()` in the next cell."""
    cells = [names for source in namespace.get("In", []) if (names := _assigned(source))]
    injected = [index for index, (source, _) in enumerate(cells) if source.startswith("# Parameters\n")]
    if not cells:
        raise InputError("run the parameters cell first")
    declared = cells[0][1]
    for name in cells[injected[-1]][1] if injected else []:
        if name not in declared:
            raise InputError(f"{name!r} is not a parameter of this notebook.{did_you_mean(name, declared)}")
    # Jupyter starts a kernel beside its notebook, but paths are meant from the project's root, as on the command line.
    if Path.cwd().name == "notebooks":
        os.chdir("..")
    return {name: namespace[name] for name in declared}


def _assigned(source: str) -> tuple[str, list[str]] | None:
    """The cell with the names that it sets, if it does nothing else."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return None
    targets = [s.targets[0] if isinstance(s, ast.Assign) else getattr(s, "target", None) for s in statements]
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    return (source, names) if names and len(names) == len(statements) else None
