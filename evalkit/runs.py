"""Run folders: a manifest, and one JSON line per item. docs/formats.md describes them."""

import json
import os
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

from evalkit import __version__
from evalkit.errors import Incomplete, InputError, listed
from evalkit.files import digest, read_json, replacing, write_json
from evalkit.paths import ROOT, SAMPLE

FORMAT = 1
Item = dict[str, Any]
Origin = Literal["measured here", "recomputed from published replies", "scored from a file", "sample"]
RECORDING = "EVALKIT_RECORD_SAMPLE"  # set by data/sample/record.py, whose runs ship with the project

_FIELDS = {"task", "model", "setting", "judge", "origin", "dataset", "settings", "summary", "flags", "notes", "items"}
_PACKAGES = ("openai", "numpy", "scipy", "rank-bm25", "rdkit", "pint", "genai-prices")


@dataclass(frozen=True)
class DatasetId:
    """A data set, known by its content."""

    name: str  # the folder of its tables
    title: str
    hash: str
    size: int  # questions, or parts


@dataclass(frozen=True)
class Run:
    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, folder: str | Path) -> "Run":
        path = Path(folder) / "manifest.json"
        manifest = read_json(path)
        version = manifest.get("format") if isinstance(manifest, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise InputError(f"{path}: a run of format {version} needs a newer evalkit")
        if version != FORMAT or not manifest.keys() >= _FIELDS:
            raise InputError(f"{path}: not a run's manifest, or damaged. Repeat the run's command to rebuild it.")
        return cls(Path(folder), manifest)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def summary(self) -> dict[str, Any]:
        """The figures that `--json` prints."""
        about = {key: self.manifest[key] for key in ("task", "model", "setting", "judge", "flags", "notes")}
        place = {"dataset": self.manifest["dataset"]["name"], "run": str(self.folder)}
        return {**about, **place, **self.manifest["summary"], "cost": self.cost, "usage": self.manifest["usage"]}

    @property
    def complete(self) -> bool:
        return not self.manifest["summary"]["failed"]

    @property
    def cost(self) -> float | None:
        """US dollars behind all its replies, or None where a price or a token count is unknown."""
        costs = [role["cost"] for role in self.manifest["usage"].values() if role["calls"]]
        return round(sum(costs), 8) if self.manifest["usage"] and None not in costs else None

    def require_complete(self) -> None:
        if not self.complete:
            raise Incomplete(f"{self.manifest['summary']['failed']} items failed. Run again to finish them.")

    @cached_property
    def items(self) -> list[Item]:
        return list(self.read_items())

    def read_items(self) -> Iterator[Item]:
        """The items one at a time, for runs too large to keep."""
        path, content = self.folder / "items.jsonl", sha256()
        try:
            with path.open(encoding="utf-8") as lines:
                for line in lines:
                    content.update(line.encode())
                    item = json.loads(line)
                    yield {"id": item["id"], **item}
            if content.hexdigest() != self.manifest["items"]["sha256"]:
                raise ValueError("it is not the file that the manifest describes")
        except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(
                f"{path}: damaged ({error}). Repeat the run's command to rebuild it from the stored replies."
            ) from None

    def __repr__(self) -> str:
        from evalkit.display import run_text

        return run_text(self.summary)


def write_run(
    out: Path,
    *,
    task: str,
    model: str,
    setting: str,
    dataset: DatasetId,
    settings: dict[str, Any],
    items: Sequence[Item],
    summary: dict[str, Any],
    origin: Origin = "measured here",
    judge: str | None = None,
    usage: dict[str, Any] | None = None,
    flags: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> Run:
    """Write a run under `out/runs`, in a folder named for all that could change its result.

    `settings` must hold all such things, prompts and corpora as hashes. `flags` are the few words that every table
    shows beside the run's figures, and `notes` are sentences for whoever made it.
    """
    identity = {"task": task, "model": model, "setting": setting, "judge": judge}
    identity_hash = digest([identity, dataset.hash, settings])
    folder = out / "runs" / f"{task}_{slug(model.rpartition('/')[2])}_{slug(setting)}_{identity_hash[:10]}"
    if summary["failed"]:
        flags = [f"incomplete: {summary['failed']} failed", *flags]
    content = sha256()
    with replacing(folder / "items.jsonl") as temporary, temporary.open("wb") as file:
        for item in items:
            line = json.dumps(item, ensure_ascii=False).encode("utf-8", "replace") + b"\n"
            content.update(line)
            file.write(line)
    manifest = {
        "format": FORMAT,
        **identity,
        "origin": "sample" if os.environ.get(RECORDING) else origin,
        "dataset": asdict(dataset),
        "settings": settings,
        "summary": summary,
        "flags": list(flags),
        "notes": list(notes),
        "usage": usage or {},
        "items": {"count": len(items), "sha256": content.hexdigest()},
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        **_software(),
    }
    write_json(folder / "manifest.json", manifest)
    return Run(folder, manifest)


def failure_notes(causes: Iterable[str]) -> list[str]:
    """A note on the commonest causes, given that of each failed item, or none if none failed."""
    counted = [f"{count} × {cause}" for cause, count in Counter(causes).most_common()]
    return [f"Causes of failure: {listed(counted, 3)}"] if counted else []


def find_runs(out: Path, *, sample: bool = True) -> list[Run]:
    """The runs under `out`, and with `sample` the shipped ones that they do not replace, in the order of names."""
    roots = [SAMPLE, out.expanduser()] if sample else [out.expanduser()]
    folders = {path.parent.name: path.parent for root in roots for path in root.glob("runs/[!.]*/manifest.json")}
    return [Run.open(folders[name]) for name in sorted(folders)]


def by_dataset(runs: Sequence[Run]) -> dict[str, list[Run]]:
    """The runs by the name of their tables' folder. Other content under one name gets a folder of its own."""
    hashes: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for run in runs:
        hashes[_family(run)][run.manifest["dataset"]["hash"]] += 1
    groups = defaultdict(list)
    for run in runs:
        name, content = run.manifest["dataset"]["name"], run.manifest["dataset"]["hash"]
        usual = hashes[_family(run)].most_common(1)[0][0]
        groups[name if content == usual else f"{name}-{content[:8]}"].append(run)
    return dict(groups)


def slug(text: str) -> str:
    """A name that is safe as part of a file's name on any system."""
    return re.sub(r"[^a-z0-9.]+", "-", text.lower())[:48].strip(".-") or "unnamed"


def _family(run: Run) -> tuple[str, bool]:
    return run.manifest["dataset"]["name"], run.manifest["task"] == "chemo"


@cache
def _software() -> dict[str, Any]:
    packages = {name: found.version for name in _PACKAGES for found in metadata.distributions(name=name)}
    return {"commit": _commit(), "packages": {"evalkit": __version__, **packages}}


def _commit() -> str | None:
    if not (ROOT / ".git").exists():
        installs = (found.read_text("direct_url.json") for found in metadata.distributions(name="evalkit-chem"))
        return next((json.loads(text).get("vcs_info", {}).get("commit_id") for text in installs if text), None)
    try:
        command = ["git", "-C", str(ROOT), "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip() or None
    except OSError:
        return None
