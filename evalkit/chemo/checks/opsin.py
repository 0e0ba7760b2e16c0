"""Names to structures, offline, when the optional OPSIN is installed."""

import os
import shutil
from importlib.util import find_spec


def opsin_available() -> bool:
    """Whether names are resolved. EVALKIT_OPSIN=0 switches it off."""
    return os.environ.get("EVALKIT_OPSIN") != "0" and bool(find_spec("py2opsin") and shutil.which("java"))
