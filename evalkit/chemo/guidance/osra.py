"""OSRA, the optical structure recognition engine, in a child process."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from evalkit.chemo.guidance.content import Reading, Sighting
from evalkit.chemo.guidance.molecules import doubts, nonsense
from evalkit.chemo.images import flattened

TIME_LIMIT = 120  # seconds per figure
NOT_INSTALLED = "OSRA is not installed. On Debian or Ubuntu, install it with: sudo apt-get install osra"

_LINE = re.compile(
    r"(?P<smiles>\S+) (?P<bond>\d+(?:\.\d+)?) (?P<confidence>-?\d+(?:\.\d+)?(?:e[-+]\d+)?) "
    r"(?P<left>-?\d+)x(?P<top>-?\d+)-(?P<right>\d+)x(?P<bottom>\d+)"
)


class OsraFailed(Exception):
    """OSRA crashed or ran out of time, which is not the same as finding no molecule."""


def is_installed() -> bool:
    return shutil.which("osra") is not None


def read(path: Path) -> Reading:
    image = flattened(path)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "figure.png"
        image.save(copy)
        output = _run("--bond", "--print", "--coordinates", str(copy))
    sightings = [_sighting(line.strip(), *image.size) for line in output.splitlines() if line.strip()]
    version = re.search(r"\d+(?:\.\d+)+", _run("--version"))
    reader = f"OSRA {version[0]}" if version else "OSRA"
    return Reading(reader=reader, kind="osra", aspect=round(image.width / image.height, 3), molecules=sightings)


def _run(*arguments: str) -> str:
    try:
        done = subprocess.run(
            ["osra", *arguments], stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=TIME_LIMIT
        )
    except subprocess.TimeoutExpired:
        raise OsraFailed(f"OSRA did not finish in {TIME_LIMIT} s") from None
    except OSError as error:
        raise OsraFailed(f"OSRA could not be started ({error.strerror})") from None
    if done.returncode:
        raise OsraFailed(f"OSRA ended with status {done.returncode}: {done.stderr.strip()[-200:]}")
    return done.stdout


def _sighting(line: str, width: int, height: int) -> Sighting:
    found = _LINE.fullmatch(line)
    if not found:
        return Sighting(smiles=line[:200], dropped="not a line that OSRA writes for a molecule")
    left, top, right, bottom = (int(found[side]) for side in ("left", "top", "right", "bottom"))
    dropped = nonsense(found["smiles"], float(found["confidence"]))
    extent = max(right - left, bottom - top) / max(float(found["bond"]), 1)
    return Sighting(
        smiles=found["smiles"],
        x=_percent(left, right, width),
        y=_percent(top, bottom, height),
        dropped=dropped,
        flag="" if dropped else doubts(found["smiles"], extent),
    )


def _percent(start: int, end: int, size: int) -> int:
    return min(max(round(50 * (start + end) / size), 0), 100)
