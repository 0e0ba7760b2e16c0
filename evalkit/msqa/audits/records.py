"""What the audit commands store under `out/audits` for the notebooks, and what they print."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import digest, read_json, write_json
from evalkit.llm import Model, Session
from evalkit.msqa.questions import Dataset, load_dataset
from evalkit.paths import SAMPLE
from evalkit.results import Results
from evalkit.runs import Item, slug

FORMAT = 1
_FIELDS = {"model", "dataset", "items"}


def write_record(out: Path, kind: str, name: str, **content: Any) -> Path:
    path = out / "audits" / kind / f"{name}.json"
    write_json(path, {"format": FORMAT, **content})
    return path


def write_calls(
    out: Path, kind: str, session: Session, model: Model, dataset: Dataset, prompt: str, items: list[Item]
) -> dict[str, Any]:
    """Store what a model said about a data set, and return the part of a summary that all such commands share."""
    settings = model.settings | {"prompt": digest(prompt)}
    name = f"{slug(model.name.rpartition('/')[2])}_{digest([dataset.id.hash, settings])[:10]}"
    about = {"model": model.name, "usage": session.usage(), "notes": session.notes}
    path = write_record(out, kind, name, **about, dataset=asdict(dataset.id), settings=settings, items=items)
    failures = [item["reason"] for item in items if item["outcome"] == "failed"]
    notes = [*session.notes, *(f"{len(failures)} failed; run it again. First cause: {cause}" for cause in failures[:1])]
    return about | {"dataset": dataset.id.name, "failed": len(failures), "notes": notes, "file": str(path)}


def closing_lines(summary: dict[str, Any]) -> list[str]:
    return [*(f"! {note}" for note in summary["notes"]), f"stored in {summary['file']}"]


def read_records(results: Results, kind: str) -> list[dict[str, Any]]:
    """The records of one kind on the data set, with the shipped ones that they do not replace."""
    paths = {path.name: path for root in (SAMPLE, results.out) for path in root.glob(f"audits/{kind}/[!.]*.json")}
    records = [_read(paths[name]) for name in sorted(paths)]
    return [record for record in records if record["dataset"]["hash"] == _dataset_hash(results)]


def _dataset_hash(results: Results) -> str | None:
    runs = results.runs("msqa")
    if runs:
        return str(runs[0].manifest["dataset"]["hash"])
    return load_dataset("sample").id.hash if results.dataset == "sample" else None


def _read(path: Path) -> dict[str, Any]:
    record = read_json(path)
    version = record.get("format") if isinstance(record, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{path}: a record of format {version} needs a newer evalkit")
    if version != FORMAT or not record.keys() >= _FIELDS:
        raise InputError(f"{path}: not an audit's record, or damaged. Repeat its command to rebuild it.")
    return dict(record) | {"name": path.stem, "origin": "sample" if path.is_relative_to(SAMPLE) else "measured here"}
