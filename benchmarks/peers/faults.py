"""The table of faults. The stub gives every tool the same faults, and each cell describes what then came of it."""

import json
import random
import re

from benchmarks.peers.tools import CONCURRENCY, RETRIES, TOOLS, Bench, Result, progress

QUESTIONS = 200
SHARE = 0.1
_KILLS = 2
_FAULTS = {
    "429, 500 and dropped connections": ("429", "500", "dropped"),
    "The same, mixed with empty `choices` and null replies": ("429", "500", "dropped", "empty", "null"),
    "Null replies": ("null",),
    "Empty `choices`": ("empty",),
    "Replies cut at the token limit": ("cut",),
}


def table(bench: Bench, questions: int, rounds: int) -> tuple[str, list[list[str]]]:
    """The method, and the rows."""
    rows = [["", *TOOLS]]
    for name, faults in _FAULTS.items():
        progress(f"Faults: {name}")
        rows.append([name, *(_under_faults(bench, tool, questions, faults) for tool in TOOLS)])
    progress("Faults: SIGKILL")
    moments = random.Random(0).sample(range(questions // 2, 3 * questions // 4), min(_KILLS, rounds))
    rows.append(["Paid calls repeated after SIGKILL", *(_killed(bench, tool, questions, moments) for tool in TOOLS)])
    method = (
        f"{questions} questions, {CONCURRENCY} at a time, with each tool's cache on and {RETRIES} retries allowed. "
        "Other ways of handling errors are left at their defaults. "
        f"{SHARE:.0%} of the first and second tries meet a fault, the same for all tools. Where a tool marked a faulty "
        "reply, it ran again against a sound server. SIGKILL came at "
        f"{len(moments)} seeded moment{'s' * (len(moments) > 1)}, and each time the same command was run again."
    )
    return method, rows


def _under_faults(bench: Bench, tool: str, questions: int, faults: tuple[str, ...]) -> str:
    folder = bench.new_folder()
    bench.stub.reset(faults, SHARE)
    result = bench.run(tool, questions, folder)
    if not result.counts["faults"]:
        raise SystemExit(f"{tool} met no fault in {result.counts['requests']} calls:\n{result.process.stderr}")
    if not result.marked_without_answer:
        return _described(result)
    bench.stub.reset()
    again = bench.run(tool, questions, folder)
    replayed = f"; a second run replays {again.marked_without_answer}" if again.headline else "; a second run fails"
    return _described(result) + replayed


def _described(result: Result) -> str:
    if result.clean:
        return "Same as a clean run"
    if result.headline is None:
        errors = re.findall(r"(?m)^[\w.]*Error\b", result.process.stderr)
        return f"No results: stops with {f'`{errors[-1]}`' if errors else f'exit status {result.process.status}'}"
    parts = [f"{result.unmarked} left unmarked, exit status {result.process.status}"] if result.unmarked else []
    if result.marked_without_answer:
        names = r'"(\w*(?:truncat|unanswer|unscored|null|empty|length|invalid)\w*)": '
        counted = re.findall(rf"{names}{result.marked_without_answer}\b", json.dumps(result.headline))
        shown = f"counted as {' and '.join(counted)}" if counted else "with no count"
        parts.append(f"{result.marked_without_answer} earn no point, {shown} in the headline")
    return "; ".join(parts) or f"Every answer, but exit status {result.process.status}"


def _killed(bench: Bench, tool: str, questions: int, moments: list[int]) -> str:
    repeated, faulty = [], []
    for moment in moments:
        folder = bench.new_folder()
        bench.stub.reset()
        first = bench.run(tool, questions, folder, lambda moment=moment: bench.stub.counts()["requests"] >= moment)
        if first.process.status >= 0:
            raise SystemExit(f"{tool} ended before it could be killed:\n{first.process.stderr}")
        second = bench.run(tool, questions, folder)
        repeated.append(second.counts["requests"] - second.counts["questions"])
        faulty += [] if second.clean else [_described(second)]
    return f"{', '.join(map(str, repeated))}; {faulty[0] if faulty else 'then the same as a clean run'}"
