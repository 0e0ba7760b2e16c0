"""How long the report takes to build, to open and to filter, with many runs of MSQA's size.

    python benchmarks/report.py [--runs 50]

The runs are generated from the sample's words, and no model made them. It needs playwright, and chromium on the PATH.
docs/exploring.md has the figures.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from evalkit.msqa import marking
from evalkit.msqa.questions import MSQA_SIZE, Question
from evalkit.paths import ROOT, SAMPLE
from evalkit.runs import DatasetId, Run, write_run

sys.path.append(str(ROOT / "tests" / "report"))
from headless import chromium, settle

TRIALS = 5
WORDS = " ".join(json.loads((SAMPLE / "corpus.json").read_text(encoding="utf-8"))).split()


def text(draw: random.Random, words: int) -> str:
    start = draw.randrange(len(WORDS) - words)
    return " ".join(WORDS[start : start + words])


def generate(out: Path, runs: int) -> list[Run]:
    """Long answers of 400 words, each with a verdict. Every second run has five paragraphs of 200 words."""
    draw = random.Random(0)
    dataset = DatasetId("generated", "generated questions", "0" * 64, MSQA_SIZE)
    questions = [
        Question(str(n + 1), text(draw, 35), text(draw, 150), "", "", f"type {n % 7}", "") for n in range(MSQA_SIZE)
    ]
    made = []
    for number in range(runs):
        items = []
        for question in questions:
            paragraphs = [text(draw, 200) for _ in range(5 * (number % 2))]
            right = draw.random() < 0.7
            items.append(
                marking.new_item(question, "msqa-long")
                | {"prompt": "\n\n".join([question.question, *paragraphs]), "paragraphs": paragraphs}
                | {"reply": text(draw, 400), "reason": text(draw, 80)}
                | {"judgment": "correct" if right else "incorrect", "outcome": "correct" if right else "wrong"}
            )
        about = {"task": "msqa-long", "model": f"generated-{number // 2}", "setting": ("direct", "rag")[number % 2]}
        summary = marking.summarize(items, "msqa-long", "verdict")
        made.append(write_run(out, **about, dataset=dataset, settings={}, items=items, summary=summary))
    return made


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def time_command(name: str, out: Path) -> None:
    command = [sys.executable, "-m", "evalkit", name, "--out", str(out)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"evalkit {name}: {wall:.1f} s ({cpu:.1f} s of CPU)")


def time_browser(report: Path, first: Run, second: Run) -> None:
    items = f"{(report / 'items.html').as_uri()}#run={first.name}"
    steps = {
        "open a run": items,
        "filter by outcome": f"{items}&outcome=wrong",
        "filter by text": f"{items}&text=grain+boundary",
        "open an item": f"{items}&item=1500",
        "add a second run": f"{items}&versus={second.name}",
    }
    times: dict[str, list[float]] = {name: [] for name in ("open the leaderboards", *steps)}
    with chromium() as browser:
        for _ in range(TRIALS):
            with browser.new_page() as page:
                for name, url in {"open the leaderboards": (report / "index.html").as_uri(), **steps}.items():
                    start = time.perf_counter()
                    page.goto(url)
                    if name in steps:
                        settle(page)
                    page.evaluate("new Promise(requestAnimationFrame)")
                    times[name].append(time.perf_counter() - start)
    for name, trials in times.items():
        print(f"{name}: {1000 * median(trials):.0f} ms (median of {TRIALS})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=50)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        runs = generate(out, max(2, parser.parse_args().runs))
        print(f"{len(runs)} runs of {MSQA_SIZE:,} items: {megabytes(out / 'runs'):.0f} MB")
        time_command("runs", out)
        time_command("report", out)
        print(f"the report: {megabytes(out / 'report'):.0f} MB")
        time_browser(out / "report", runs[1], runs[0])
    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
