"""What a notebook's file says, without executing it."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import read_json


@dataclass(frozen=True)
class NotebookFile:
    path: Path
    parameter_cells: list[str]  # the source of each cell tagged `parameters`
    code: list[str]  # the source of the other code cells, without any that papermill added
    metadata: dict[str, Any]  # what the notebook's metadata holds under "evalkit"

    @classmethod
    def read(cls, path: Path) -> "NotebookFile":
        content = read_json(path)
        try:
            cells = [
                ("".join(cell["source"]), set(cell.get("metadata", {}).get("tags", [])))
                for cell in content["cells"]
                if cell["cell_type"] == "code"
            ]
            metadata = {**content.get("metadata", {}).get("evalkit", {})}
        except (LookupError, TypeError, AttributeError):
            raise InputError(f"{path}: not a Jupyter notebook") from None
        parameter_cells = [source for source, tags in cells if "parameters" in tags]
        code = [source for source, tags in cells if tags.isdisjoint({"parameters", "injected-parameters"})]
        return cls(path, parameter_cells, code, metadata)

    def parameter_statements(self) -> list[ast.stmt]:
        """The statements of the parameters cell, without IPython's magics and shell commands."""
        try:
            return ast.parse(re.sub(r"(?m)^[%!]", "#", "\n".join(self.parameter_cells))).body
        except SyntaxError as error:
            raise InputError(f"{self.path}, line {error.lineno} of the parameters cell: {error.msg}") from None
