"""The table of speed: each target with its measured figure."""

import json
import shutil
import sys
from statistics import median

from benchmarks.peers.stub import LATENCY
from benchmarks.peers.tools import (
    CONCURRENCY,
    EVALKIT,
    EVALKIT_COMMAND,
    INSPECT,
    LM_EVAL,
    ROOT,
    TOOLS,
    Bench,
    Process,
    progress,
    succeeded,
    timed,
)

QUESTIONS = 1757
_MARKING = [sys.executable, ROOT / "benchmarks" / "marking.py"]
_RETRIEVAL = [sys.executable, ROOT / "benchmarks" / "retrieval.py", "--json"]


def table(bench: Bench, questions: int, rounds: int) -> tuple[str, list[list[str]]]:
    """The method, and the rows."""
    sheets = bench.new_folder()
    succeeded(timed([*_MARKING, "write", sheets], sheets))
    measured = []
    for number in range(rounds):
        measured.append(_round(bench, questions, number))
        measured[-1]["marking"] = succeeded(timed([*_MARKING, "mark", sheets], bench.new_folder()))
        progress(f"Round {number + 1}: " + ", ".join(f"{name} {p.seconds:.2f} s" for name, p in measured[-1].items()))
    retrieval = json.loads(succeeded(timed(_RETRIEVAL, sheets)).stdout)
    seconds = {name: median(one[name].seconds for one in measured) for name in measured[0]}
    memory = {name: median(one[name].megabytes for one in measured) for name in measured[0]}

    def against(row: str, ours: str, theirs: str, most: float, name: str) -> tuple[str, str, str, bool]:
        ratio = seconds[ours] / seconds[theirs]
        figures = f"{ratio:.2f} × ({seconds[ours]:.2f} s against {seconds[theirs]:.2f} s)"
        return row, f"at most {most} × {name}", figures, ratio <= most

    peers_memory = f"{LM_EVAL} {memory[LM_EVAL]:.0f} MB, {INSPECT} {memory[INSPECT]:.0f} MB"
    rows = [
        against("First run, with every reply stored", EVALKIT, LM_EVAL, 1.1, "lm-eval's Python API"),
        against("First run, with every reply stored", EVALKIT, INSPECT, 0.15, INSPECT),
        against("The same command again, with no call", "again", LM_EVAL, 0.35, "lm-eval's first run"),
        ("Peak memory", "at most 150 MB", f"{memory[EVALKIT]:.0f} MB ({peers_memory})", memory[EVALKIT] <= 150),
        against("Ten times the questions", "tenfold", EVALKIT, 9, "the time"),
        ("Ten times the questions", "at most 400 MB", f"{memory['tenfold']:.0f} MB", memory["tenfold"] <= 400),
        (
            "Retrieval, 6,000 paragraphs",
            "at least 50 × `get_top_n`, with the same scores",
            f"{retrieval['ratio']:.0f} ×, with {'the same' if retrieval['same_scores'] else 'other'} scores",
            retrieval["ratio"] >= 50 and retrieval["same_scores"],
        ),
        (
            "Marking 14 models' IChO-sized answers by rule",
            "under 15 s",
            f"{seconds['marking']:.1f} s ({measured[0]['marking'].stdout.strip()})",
            seconds["marking"] < 15,
        ),
        against("`evalkit --help`", "help", "openai", 0.5, '`python -c "import openai"`'),
    ]
    method = (
        f"{questions:,} YES/NO questions against a loopback stub, {LATENCY * 1000:.0f} ms latency, {CONCURRENCY} at a "
        f"time. Whole processes; medians of {rounds} interleaved round{'s' * (rounds > 1)}, but retrieval is timed "
        "once. Every tool got every answer, by one call each."
    )
    return method, [["", "Target", "Measured", "Met"], *([*row, "yes" if met else "no"] for *row, met in rows)]


def _round(bench: Bench, questions: int, number: int) -> dict[str, Process]:
    folders = {name: bench.new_folder() for name in (*TOOLS, "tenfold")}
    order = TOOLS[number % len(TOOLS) :] + TOOLS[: number % len(TOOLS)]  # no tool is always the first
    processes = {tool: bench.sound_run(tool, questions, folders[tool], calls=questions).process for tool in order}
    processes |= {
        "again": bench.sound_run(EVALKIT, questions, folders[EVALKIT], calls=0).process,
        "tenfold": bench.sound_run(EVALKIT, 10 * questions, folders["tenfold"], calls=10 * questions).process,
        "help": succeeded(timed([*EVALKIT_COMMAND, "--help"], bench.folder)),
        "openai": succeeded(timed([sys.executable, "-c", "import openai"], bench.folder)),
    }
    for folder in folders.values():
        shutil.rmtree(folder)
    return processes
