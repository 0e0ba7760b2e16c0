"""Grids, notebooks and processes for the sweep's tests."""

import csv
import json
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import nbformat
from stub import prompt_of

from evalkit.files import digest


def write_grid(text, name="grid.yaml"):
    Path(name).write_text(textwrap.dedent(text).lstrip("\n"))
    return name


def write_notebook(parameters, *cells, name="mine.ipynb"):
    first = nbformat.v4.new_code_cell(textwrap.dedent(parameters).strip(), metadata={"tags": ["parameters"]})
    others = [nbformat.v4.new_code_cell(textwrap.dedent(cell).strip()) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=[first, *others]), name)


def read_rows(out="results"):
    with Path(out, "sweeps/grid/results.csv").open() as file:
        return list(csv.DictReader(file))


def varied_reply(request):
    """The same reply to the same request, but not the same for every model and question."""
    odd = int(digest(request)[0], 16) % 2
    if "response_format" in request:
        return json.dumps({"reasoning": "scripted", "judgment": "correct" if odd else "incorrect"})
    return f"{'YES' if odd else 'NO'}" if "YES" in prompt_of(request) else f"Answer {digest(request)}"


def repeated(requests):
    return len(requests) - len(set(map(digest, requests)))


def start_sweep(*arguments):
    command = [sys.executable, "-m", "evalkit", "sweep", "grid.yaml", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def kernels_below(pid):
    import psutil

    children = psutil.Process(pid).children(recursive=True)
    return [child for child in children if is_alive(child) and "ipykernel_launcher" in child.cmdline()]


def is_alive(process):
    import psutil

    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
