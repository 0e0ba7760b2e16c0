"""Measure evalkit beside lm-eval and Inspect AI, and print the tables of speed and of faults as Markdown."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.peers import faults, speed
from benchmarks.peers.stub import Stub
from benchmarks.peers.tools import ROOT, Bench, progress

REQUIREMENTS = ROOT / "benchmarks" / "requirements-peers.txt"


def install_peers(environment: Path) -> Path:
    """The Python of the peers' environment, which is built again when the requirements change."""
    python, installed = environment / "bin" / "python", environment / REQUIREMENTS.name
    if not installed.exists() or installed.read_text() != REQUIREMENTS.read_text():
        progress(f"Installing the peers in {environment}")
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", REQUIREMENTS], check=True, stdout=sys.stderr)
        installed.write_text(REQUIREMENTS.read_text())
    return python


def show(title: str, method: str, rows: list[list[str]]) -> None:
    head, *body = rows
    lines = (f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))
    print(f"## {title}\n\n{method}\n\n" + "\n".join(lines) + "\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--only", choices=["speed", "faults"])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--questions", type=int, default=speed.QUESTIONS, help="the targets are for %(default)s")
    parser.add_argument("--peers", type=Path, default=ROOT / ".venv-peers", help="the peers' environment")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or arguments.questions < 40:
        parser.error("it takes at least 1 round and 40 questions")

    python = install_peers(arguments.peers.absolute())
    peers = ", ".join(line.replace("==", " ") for line in REQUIREMENTS.read_text().splitlines() if "==" in line)
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}; {peers}.\n")
    with tempfile.TemporaryDirectory(prefix="evalkit-bench-") as folder, Stub() as stub:
        bench = Bench(Path(folder), stub, python)
        bench.warm_up()
        if arguments.only != "faults":
            show("Speed", *speed.table(bench, arguments.questions, arguments.rounds))
        if arguments.only != "speed":
            show("Faults", *faults.table(bench, min(arguments.questions, faults.QUESTIONS), arguments.rounds))


if __name__ == "__main__":
    main()
