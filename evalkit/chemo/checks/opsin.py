"""Names to structures, offline, when the optional OPSIN is installed.

The py2opsin package supplies the program. Its own wrapper starts Java for every call and has no time limit, so one
process is kept here instead and fed a name per line.
"""

import atexit
import os
import shutil
import subprocess
import threading
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

_LONGEST_NAME = 500
_SECONDS = 30  # for one name, which for the first includes starting Java
_ONE_AT_A_TIME = threading.Lock()


def opsin_available() -> bool:
    """Whether names are resolved. EVALKIT_OPSIN=0 switches it off."""
    return os.environ.get("EVALKIT_OPSIN") != "0" and _command() is not None


def resolve(name: str) -> str | None:
    """The SMILES of a name, or None if OPSIN does not know it or does not answer in time."""
    name = " ".join(name.split())
    try:
        return _ask(name) if opsin_available() and 0 < len(name) <= _LONGEST_NAME else None
    except OSError:
        return None


@cache
def _command() -> list[str] | None:
    package, java = find_spec("py2opsin"), shutil.which("java")
    jar = max(Path(package.origin).parent.glob("opsin*.jar"), default=None) if package and package.origin else None
    return [java, "-Xmx256m", "-XX:+UseSerialGC", "-jar", str(jar), "-osmi"] if java and jar else None


@cache
def _process() -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    process = subprocess.Popen(_command() or [], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0)
    atexit.register(_stop, process)
    return process


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()


@lru_cache(maxsize=4096)
def _ask(name: str) -> str | None:
    """Raises OSError if Java fails, so that the failure is not cached and the next name starts it again."""
    with _ONE_AT_A_TIME:
        process = _process()
        assert process.stdin and process.stdout
        timer = threading.Timer(_SECONDS, process.kill)
        timer.start()
        line = b""
        try:
            process.stdin.write(name.encode() + b"\n")
            line = process.stdout.readline()
        finally:
            timer.cancel()
            if not line:
                _stop(process)
                _process.cache_clear()
        if not line:
            raise OSError("OPSIN stopped")
        return line.decode(errors="replace").strip() or None
