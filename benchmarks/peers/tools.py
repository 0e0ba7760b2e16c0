"""The three tools as whole processes: one task, one prompt, the same limits, and each with its cache on.

This process stays small and imports none of them, since a child's peak memory starts at that of its parent.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.peers.stub import Stub, reply_to

ROOT = Path(__file__).resolve().parents[2]
EVALKIT, LM_EVAL, INSPECT = TOOLS = ("evalkit", "lm-eval", "Inspect AI")
EVALKIT_COMMAND = [str(Path(sys.executable).with_name("evalkit"))]
CONCURRENCY, RETRIES = 64, 5
_LONGEST = 900  # seconds
_PROMPT = (ROOT / "evalkit" / "msqa" / "prompts" / "direct.txt").read_text().strip()
_SCRIPTS = {LM_EVAL: "with_lm_eval.py", INSPECT: "with_inspect.py"}
_OFFLINE = dict.fromkeys(("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "HF_HUB_DISABLE_TELEMETRY", "DO_NOT_TRACK"), "1")


@dataclass(frozen=True)
class Process:
    status: int
    seconds: float
    megabytes: float
    stdout: str
    stderr: str


@dataclass(frozen=True)
class Result:
    process: Process
    counts: dict[str, int]  # the stub's, since its last reset
    headline: dict[str, Any] | None  # the figures that the tool reports, if it gave any
    marked_without_answer: int  # questions that it marked, but not on the answer that a sound server gives
    unmarked: int

    @property
    def clean(self) -> bool:
        """Whether it finished with every answer."""
        return self.process.status == self.marked_without_answer == self.unmarked == 0


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def timed(command: Sequence[Any], folder: Path, kill_when: Callable[[], bool] = lambda: False) -> Process:
    """Run a command in `folder`, which is also its home, with none of the user's keys or proxies."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG", "LD_LIBRARY_PATH") if name in os.environ}
    env = kept | _OFFLINE | {"HOME": str(folder)}
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=env, stdout=stdout, stderr=stderr) as child:
            # Popen's own wait would discard the child's use of memory.
            while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
                if kill_when() or time.perf_counter() - start > _LONGEST:
                    os.kill(child.pid, 9)
                time.sleep(0.002)
            seconds = time.perf_counter() - start
        stdout.seek(0)
        stderr.seek(0)
        peak = ended[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Process(os.waitstatus_to_exitcode(ended[1]), seconds, peak / 1e6, stdout.read(), stderr.read()[-3000:])


def succeeded(process: Process) -> Process:
    if process.status:
        sys.exit(f"A measured command ended with status {process.status}:\n{process.stderr}")
    return process


class Bench:
    def __init__(self, folder: Path, stub: Stub, peers_python: Path) -> None:
        self.folder, self.stub, self.peers_python = folder, stub, peers_python

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def warm_up(self) -> None:
        """So that no timed run compiles a tool's code or reads it from a cold disk."""
        for tool in TOOLS:
            self.sound_run(tool, 8, self.new_folder(), calls=8)

    def sound_run(self, tool: str, questions: int, folder: Path, *, calls: int) -> Result:
        """A run against a server without faults. It must get every answer, by `calls` calls within the limit."""
        self.stub.reset()
        result = self.run(tool, questions, folder)
        made, at_once = result.counts["requests"], result.counts["most_at_once"]
        if not result.clean or made != calls or at_once > CONCURRENCY:
            sys.exit(
                f"{tool} ended with status {result.process.status} after {made} calls, {at_once} at once, and lacks "
                f"{result.marked_without_answer + result.unmarked} of {questions} answers:\n{result.process.stderr}"
            )
        return result

    def run(self, tool: str, questions: int, folder: Path, kill_when: Callable[[], bool] = lambda: False) -> Result:
        """A second run in the same folder finds the tool's cache there."""
        dataset = self._dataset(questions)
        if tool == EVALKIT:
            command = [*EVALKIT_COMMAND, "run", "msqa-binary", "--dataset", dataset, "--model", "stub", "--json"]
            command += ["--base-url", self.stub.url, "--concurrency", str(CONCURRENCY), "--retries", str(RETRIES)]
        else:
            command = [self.peers_python, "-P", Path(__file__).with_name(_SCRIPTS[tool]), dataset, self.stub.url]
            command += [_PROMPT, str(CONCURRENCY), str(RETRIES)]
        (folder / "result.json").unlink(missing_ok=True)
        process = timed(command, folder, kill_when)
        headline, answers = _evalkit_result(process, folder) if tool == EVALKIT else _peer_result(folder)
        other = sum(str(answer).strip().upper() != reply_to(int(number)) for number, answer in answers.items())
        return Result(process, self.stub.counts(), headline, other, questions - len(answers))

    def _dataset(self, size: int) -> Path:
        """The sample's questions over and over, each made distinct, with all the fields of a real record."""
        path = self.folder / f"questions-{size}.json"
        if not path.exists():
            sample = json.loads((ROOT / "data" / "sample" / "questions.json").read_text())
            with path.open("w") as file:
                for number in range(size):
                    row = sample[number % len(sample)]
                    own = {name: f"For specimen {number}: {row[name]}" for name in ("question", "true_false_question")}
                    file.write((",\n" if number else "[") + json.dumps(row | own | {"id": str(number)}))
                file.write("]")
        return path


def _evalkit_result(process: Process, folder: Path) -> tuple[dict[str, Any] | None, dict[str, str]]:
    headline = json.loads(process.stdout or "{}")
    if "run" not in headline:
        return None, {}
    with (folder / headline["run"] / "items.jsonl").open() as lines:
        return headline, {item["id"]: item["reply"] for item in map(json.loads, lines) if item["outcome"] != "failed"}


def _peer_result(folder: Path) -> tuple[dict[str, Any] | None, dict[str, str]]:
    path = folder / "result.json"
    result = json.loads(path.read_text()) if path.exists() else {"headline": None, "answers": {}}
    return result["headline"], result["answers"]
