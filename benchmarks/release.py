"""Time and memory of `evalkit reproduce` on a scripted release of the real one's size: `python benchmarks/release.py`.

It needs about 1.5 GB in the temporary folder, and exits with 1 if a target is missed.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from generated_release import write_release

from evalkit.msqa.questions import MSQA_SIZE

MOST_SECONDS, MOST_MEGABYTES = 180, 1000


def tree_memory(root: psutil.Process) -> int:
    """The resident bytes of a process and all its descendants. Pages that they share are counted for each."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def measure(command: list[str], folder: str) -> tuple[float, float]:
    """The command's seconds and peak megabytes, sampled ten times a second."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=folder)
    while process.poll() is None:
        peak = max(peak, tree_memory(process))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="evalkit-release-") as folder:
        write_release(Path(folder, "downloads"), MSQA_SIZE, megabytes=(7, 21))
        sizes = [path.stat().st_size / 1e6 for path in Path(folder).glob("downloads/msqa/baselines/results/**/*.json")]
        print(f"Scripted release: {len(sizes)} files of {min(sizes):.1f} to {max(sizes):.1f} MB, {sum(sizes):.0f} MB")
        command = [sys.executable, "-m", "evalkit", "reproduce", "--data", "downloads", "--out", "out"]
        seconds, megabytes = measure(command, folder)
        tables = len(list(Path(folder).glob("out/msqa/tables/*.csv")))
    print(f"{tables} tables, and the sample's, on {os.cpu_count()} cores")
    print(f"time         {seconds:5.0f} s   (target: under {MOST_SECONDS})")
    print(f"CPU time     {os.times().children_user + os.times().children_system:5.0f} s")
    print(f"peak memory  {megabytes:5.0f} MB  (target: under {MOST_MEGABYTES})")
    return int(seconds >= MOST_SECONDS or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
