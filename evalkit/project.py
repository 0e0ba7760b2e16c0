"""`init`: a user's own copy of the notebooks and grids."""

import shutil
from pathlib import Path

from evalkit.commands import Done
from evalkit.options import Init
from evalkit.paths import GRIDS, NOTEBOOKS


def init(dir: str | Path) -> Done:
    """Copy the notebooks and grids to `dir/notebooks`. A file that is already there stays."""
    folder = Init.parse({"dir": dir}).dir / "notebooks"
    names: dict[str, list[str]] = {"copied": [], "kept": []}
    for original in sorted([*NOTEBOOKS.glob("*.ipynb"), *GRIDS.glob("*.yaml")]):
        copy = folder / original.relative_to(NOTEBOOKS)
        names["kept" if copy.exists() else "copied"].append(copy.relative_to(folder).as_posix())
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    kept = f", and kept {len(names['kept'])} of yours as they are" if names["kept"] else ""
    text = (
        f"Copied {len(names['copied'])} notebooks and grids into {folder}{kept}.\n"
        f"`evalkit reproduce`, run in {folder.parent}, now executes these."
    )
    return Done({"folder": str(folder), **names}, text)
