"""What a sweep knows of a notebook without executing it: its parameters, their defaults and their types."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Optional

from pydantic import ConfigDict, TypeAdapter

from evalkit.errors import InputError
from evalkit.notebook_file import NotebookFile
from evalkit.options import ChemoRun, MsqaRun, Running
from evalkit.parameters import assignments
from evalkit.paths import NOTEBOOKS

_PAPERS: dict[str, type[Running]] = {"msqa": MsqaRun, "chemo": ChemoRun}
_TYPES: dict[str, Any] = {kind.__name__: kind for kind in (str, int, float, bool, list, dict, Path)}
_TYPES |= {"Any": Any, "Literal": Literal, "Optional": Optional}
_FINITE = ConfigDict(allow_inf_nan=False)


class Notebook:
    def __init__(self, path: Path) -> None:
        self.path = path
        file = NotebookFile.read(path)
        if len(file.parameter_cells) != 1:
            raise InputError(
                f"{path}: give exactly one cell the tag `parameters`, and set each parameter's default there"
            )
        self.parameters_cell, self.code = file.parameter_cells[0], file.code
        # The paper whose `run` the notebook calls: its options then define the parameters of the same names.
        self.paper = next((name for name in _PAPERS if any(f"{name}.run(" in cell for cell in self.code)), None)
        self.defaults: dict[str, Any] = {}
        self.types: dict[str, TypeAdapter[Any]] = {}
        statements = file.parameter_statements()
        annotations = {ast.unparse(s.target): s.annotation for s in statements if isinstance(s, ast.AnnAssign)}
        for name, value in assignments(statements).items():
            self.defaults[name] = _default(value)
            self.types[name] = TypeAdapter(self._type(name, annotations.get(name)), config=_FINITE)

    @property
    def only_runs(self) -> bool:
        """Whether the notebook does just what `evalkit run` does, so that a dry run needs no kernel."""
        return self.paper is not None and self.code == _shipped_code(self.paper)

    def check(self, parameters: Mapping[str, Any]) -> None:
        """Refuse values that are each valid but do not go together."""
        if self.paper and self.only_runs:
            _PAPERS[self.paper].parse(self.defaults | dict(parameters))

    def _type(self, name: str, annotation: ast.expr | None) -> Any:
        if annotation is not None:
            with suppress(NameError, TypeError, AttributeError):  # a type that the notebook imports
                return eval(ast.unparse(annotation), {"__builtins__": {}}, _TYPES)
        if self.paper and (field := _PAPERS[self.paper].model_fields.get(name)):
            return Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
        return _type_like(self.defaults[name]) | None


def _type_like(default: Any) -> Any:
    if isinstance(default, bool | str | float | dict):
        return type(default)
    if isinstance(default, int):
        return int | float  # `temperature = 0` allows 0.5
    if isinstance(default, list | tuple):
        kinds = {_type_like(entry) for entry in default}
        return list[kinds.pop()] if len(kinds) == 1 else list  # type: ignore[misc]
    return Any


def _default(value: ast.expr) -> Any:
    try:
        return ast.literal_eval(value)
    except (ValueError, TypeError):
        return None


@cache
def _shipped_code(paper: str) -> list[str]:
    return NotebookFile.read(NOTEBOOKS / f"run_{paper}.ipynb").code
