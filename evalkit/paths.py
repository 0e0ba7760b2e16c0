"""Where the notebooks and the shipped data are, in a checkout or in an installed wheel."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
NOTEBOOKS = ROOT / "notebooks"
GRIDS = NOTEBOOKS / "grids"
DATA = ROOT / "data"
SAMPLE = DATA / "sample"
REFERENCE = DATA / "reference"


def user_cache() -> Path:
    """The folder for what can be made again, such as imported local models."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "evalkit"
