"""`runs`: the run folders at a glance, with the damaged ones named."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from evalkit.display import dollars
from evalkit.errors import InputError, describe
from evalkit.options import Output
from evalkit.paths import SAMPLE
from evalkit.runs import Run

_SHOWN = ("k", "temperature", "max_tokens", "repeats", "rule", "paper_settings", "no_figures")
_USUAL = {"repeats": 1, "rule": "verdict", "paper_settings": False, "no_figures": False}


class Entry(BaseModel):
    """A run in one row. `low` to `high` is MSQA's 95% interval, or how far ChemO's undecided points reach."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    run: str
    folder: Path
    shipped: bool
    task: str
    dataset: str
    dataset_hash: str
    title: str
    model: str
    setting: str
    judge: str | None
    origin: str
    settings: dict[str, Any]
    score: float | None
    low: float | None
    high: float | None
    covered: int
    size: int
    cost: float | None
    failed: int
    state: str
    flags: list[str]
    notes: list[str]

    @classmethod
    def of(cls, run: Run) -> "Entry":
        manifest, summary = run.manifest, run.manifest["summary"]
        if manifest["task"] == "chemo":
            figures = [summary["score"], summary["score"], summary["score_max"]]
            covered = _parts_with_replies(run)
        else:
            figures, covered = [summary["accuracy"], summary["ci_low"], summary["ci_high"]], summary["questions"]
        settings = manifest["settings"].get("solver", {}) | manifest["settings"]
        size = manifest["dataset"]["size"]
        return cls(
            **{name: manifest[name] for name in ("task", "model", "setting", "judge", "origin", "flags", "notes")},
            **dict(zip(("score", "low", "high"), figures, strict=True)),
            run=run.name,
            folder=run.folder,
            shipped=run.folder.parent == SAMPLE / "runs",
            dataset=manifest["dataset"]["name"],
            dataset_hash=manifest["dataset"]["hash"],
            title=manifest["dataset"]["title"],
            settings={name: settings[name] for name in _SHOWN if settings.get(name) not in (None, _USUAL.get(name))},
            covered=covered,
            size=size,
            cost=run.cost,
            failed=summary["failed"],
            state="incomplete" if summary["failed"] else "partial" if covered < size else "complete",
        )

    @property
    def score_text(self) -> str:
        if self.score is None:
            return "none"
        if self.task == "chemo":
            return f"{self.score:.1f}" + (f" (up to {self.high:.1f})" if self.high != self.score else "")
        return f"{self.score:.1f}% ({self.low:.1f} to {self.high:.1f})"

    @property
    def rank(self) -> tuple[bool, float, str]:
        """Best first. A run that lacks items comes after the whole ones, whatever it scored on the rest."""
        return self.state != "complete", -(-1 if self.score is None else self.score), self.run


@dataclass(frozen=True)
class Listing:
    out: Path
    entries: list[Entry]
    damaged: dict[str, str]
    """For each folder that cannot be read, why."""
    complete = True  # an incomplete or damaged run is a fact to list, not a failure of the listing

    @property
    def summary(self) -> dict[str, Any]:
        return {
            "runs": [entry.model_dump(mode="json") for entry in self.entries if not entry.shipped],
            "sample_runs": [entry.model_dump(mode="json") for entry in self.entries if entry.shipped],
            "damaged": self.damaged,
        }

    def __repr__(self) -> str:
        own, shipped = ([entry for entry in self.entries if entry.shipped is kind] for kind in (False, True))
        blocks = [f"Your runs, in {self.out / 'runs'}" + ("" if own else ": none"), *_tables(own)]
        blocks += ["Shipped with evalkit: the sample's runs", *_tables(shipped)] if shipped else []
        return "\n\n".join(blocks + [f"Damaged: {why}" for why in self.damaged.values()])


def list_runs(**options: Any) -> Listing:
    """Do what `evalkit runs` does, with its options as keywords."""
    out = Output.parse(options).out
    if out.is_file():
        raise InputError(f"{out} is a file. Give the folder that holds runs/.")
    if (out / "manifest.json").exists() or any(out.glob("*/manifest.json")):
        raise InputError(f"{out} is a run, or a folder of runs. Give the folder that holds runs/.")
    entries: list[Entry] = []
    damaged: dict[str, str] = {}
    folders = {folder.name: folder for root in (SAMPLE, out) for folder in root.glob("runs/[!.]*/")}
    for folder in (folders[name] for name in sorted(folders)):
        with noting_damage(folder, damaged):
            run = Run.open(folder)
            _check_items(run)
            entry = Entry.of(run)
            _cells(entry)  # a figure that cannot be printed is damage too
            entries.append(entry)
    return Listing(out, entries, damaged)


@contextmanager
def noting_damage(folder: Path, damaged: dict[str, str]) -> Iterator[None]:
    """Put the reason into `damaged` if the block cannot make sense of the run folder."""
    try:
        yield
    except InputError as error:
        damaged[folder.name] = str(error)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = describe(error) if isinstance(error, ValidationError) else f"{type(error).__name__}: {error}"
        damaged[folder.name] = f"{folder}: not as evalkit wrote it ({cause}). Repeat the run's command to rebuild it."


def _parts_with_replies(run: Run) -> int:
    from evalkit.chemo.arena import WITHHELD

    replied = {item["id"] for item in run.read_items() if item["reply"] not in (None, WITHHELD)}
    return len(replied) - int(run.manifest["summary"].get("missing", 0))


def _check_items(run: Run) -> None:
    """Hashing is far quicker than reading, which is left to say what is wrong."""
    try:
        with (run.folder / "items.jsonl").open("rb") as file:
            sound = hashlib.file_digest(file, "sha256").hexdigest() == run.manifest["items"]["sha256"]
    except OSError:
        sound = False
    if not sound:
        list(run.read_items())


def _tables(entries: Sequence[Entry]) -> Iterator[str]:
    def board(entry: Entry) -> tuple[str, str, str]:
        return entry.dataset, entry.task, entry.title

    for (_, task, title), group in groupby(sorted(entries, key=lambda entry: (board(entry), entry.rank)), board):
        score = "score" if task == "chemo" else "accuracy (95% interval)"
        rows = [["model", "settings", score, "coverage", "cost", "state", "run"], *map(_cells, group)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        yield "\n    ".join([f"  {task} on {title}", *lines])


def _cells(entry: Entry) -> list[str]:
    judge = [f"judge={entry.judge.rpartition('/')[2]}"] if entry.judge else []
    settings = [entry.setting, *(f"{name}={value}" for name, value in entry.settings.items()), *judge]
    flags = entry.flags if any(flag.startswith(entry.state) for flag in entry.flags) else [entry.state, *entry.flags]
    origin = [entry.origin] if entry.origin not in ("measured here", "sample") else []
    coverage = f"{entry.covered:,}/{entry.size:,}"
    cells = [
        entry.model,
        " ".join(settings),
        entry.score_text,
        coverage,
        dollars(entry.cost),
        "; ".join(flags + origin),
    ]
    return ["".join(c if c.isprintable() else " " for c in cell) for cell in (*cells, entry.run)]
