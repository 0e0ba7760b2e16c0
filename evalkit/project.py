"""`init`: a user's own copy of the notebooks and grids."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalkit.options import Init
from evalkit.paths import GRIDS, NOTEBOOKS


@dataclass(frozen=True)
class Copied:
    summary: dict[str, Any]
    complete = True

    def __str__(self) -> str:
        kept = f", and kept {len(self.summary['kept'])} of yours as they are" if self.summary["kept"] else ""
        return (
            f"Copied {len(self.summary['copied'])} notebooks and grids into {self.summary['folder']}{kept}.\n"
            f"`evalkit reproduce`, run in {Path(self.summary['folder']).parent}, now executes these."
        )


def init(dir: str | Path) -> Copied:
    """Copy the notebooks and grids to `dir/notebooks`. A file that is already there stays."""
    folder = Init.parse({"dir": dir}).dir / "notebooks"
    names: dict[str, list[str]] = {"copied": [], "kept": []}
    for original in sorted([*NOTEBOOKS.glob("*.ipynb"), *GRIDS.glob("*.yaml")]):
        copy = folder / original.relative_to(NOTEBOOKS)
        names["kept" if copy.exists() else "copied"].append(copy.relative_to(folder).as_posix())
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    return Copied({"folder": str(folder), **names})
