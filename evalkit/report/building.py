"""`report`: from run folders to a folder of pages that needs nothing outside itself."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock
from tqdm import tqdm

from evalkit import __version__
from evalkit.chemo.marksheet import marks_style
from evalkit.commands import BAD_INPUT, COMPLETE
from evalkit.display import dollars
from evalkit.errors import InputError
from evalkit.exports import write_table
from evalkit.files import digest, write_text
from evalkit.listing import list_runs, noting_damage
from evalkit.pages import html_templates
from evalkit.report.boards import Board, Row, boards, row_of
from evalkit.report.items import CHUNK, write_items, write_script
from evalkit.results import run_frame, short_name
from evalkit.runs import Run, by_dataset, slug

_HERE = Path(__file__).parent
_MARKER = ".evalkit-report"


@dataclass(frozen=True)
class Report:
    page: Path
    runs: int
    sample_runs: int
    damaged: dict[str, str]

    @property
    def summary(self) -> dict[str, Any]:
        return {**vars(self), "page": str(self.page)}

    @property
    def complete(self) -> bool:
        return not self.damaged

    @property
    def status(self) -> int:
        return COMPLETE if self.complete else BAD_INPUT

    def __repr__(self) -> str:
        lines = [f"Wrote {self.runs} of your runs and {self.sample_runs} of the sample's to {self.page}"]
        lines += [f"Left out: {why}" for why in self.damaged.values()]
        return "\n".join([*lines, f"Open {self.page.resolve().as_uri()}"])


@dataclass(frozen=True)
class Section:
    """One data set. `figures` and `tables` are paths from the report's folder."""

    name: str
    boards: list[Board]
    figures: list[dict[str, str]]
    tables: list[dict[str, str]]

    @property
    def shipped(self) -> bool:
        return all(row.entry.shipped for board in self.boards for row in board.rows)


def report(**options: Any) -> Report:
    """Do what `evalkit report` does, with its options as keywords."""
    listing = list_runs(**options)
    damaged = dict(listing.damaged)
    runs: list[Run] = []
    rows: dict[str, Row] = {}
    with _replacing(listing.out / "report") as folder:
        for entry in tqdm(listing.entries, "report", unit="run", disable=None, leave=False):
            with noting_damage(entry.folder, damaged):
                run = Run.open(entry.folder)
                rows[run.name] = row_of(run, entry, write_items(run, folder / "data", _key(run)))
                runs.append(run)
        variants = dict(zip((run.name for run in runs), run_frame(runs)["variant"], strict=True))
        sections = [
            _section(name, [rows[run.name] for run in own], variants, listing.out, folder)
            for name, own in by_dataset(runs).items()
        ]
        sections.sort(key=lambda section: (section.shipped, section.name))
        catalogue = [_about(run, rows[run.name], variants[run.name]) for run in runs]
        write_script(folder / "data", "catalogue", {"chunk": CHUNK, "runs": catalogue})
        shipped = sum(row.entry.shipped for row in rows.values())
        done = Report(listing.out / "report" / "index.html", len(runs) - shipped, shipped, damaged)
        _write_pages(folder, sections=sections, variants=variants, report=done)
    return done


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """An empty folder that takes the place of the last report once it is whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(".report.lock")):
        if folder.exists() and any(folder.iterdir()) and not (folder / _MARKER).exists():
            raise InputError(
                f"{folder} holds files that are not a report of evalkit's. Move them, or give another out."
            )
        fresh = folder.with_name(".report.new")
        shutil.rmtree(fresh, ignore_errors=True)
        try:
            write_text(fresh / _MARKER, "`evalkit report` replaces this whole folder.\n")
            yield fresh
            shutil.rmtree(folder, ignore_errors=True)
            fresh.rename(folder)
        finally:
            shutil.rmtree(fresh, ignore_errors=True)


def _key(run: Run) -> str:
    """The folder of a run's scripts. Users rename run folders, and not every name is fit for a URL."""
    return digest(run.name)[:16]


def _about(run: Run, row: Row, variant: str) -> dict[str, Any]:
    entry = row.entry
    name = ", ".join(filter(None, (short_name(entry.model), entry.setting, variant)))
    return entry.model_dump(mode="json", exclude={"folder"}) | {
        "key": _key(run),
        "label": name + (f", judged by {short_name(entry.judge)}" if entry.judge else ""),
        "figure": entry.score_text,
        "cost": dollars(entry.cost),
        "manifest": run.manifest,
    }


def _section(name: str, rows: Sequence[Row], variants: dict[str, str], out: Path, folder: Path) -> Section:
    """Write the data set's leaderboards, and copy the tables and figures that the notebooks made for it."""
    own = boards(rows)
    for board in own:
        write_table(board.table(variants), folder / "leaderboards" / f"{slug(name)}_{slug(board.task)}")

    def copied(kind: str, formats: dict[str, str]) -> list[dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for suffix, label in formats.items():
            for path in sorted((out / Path(name).name / kind).glob(f"[!.]*.{suffix}")):
                if path.is_file() and not path.is_symlink():
                    copy = Path(kind, slug(name), path.name)
                    (folder / copy).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, folder / copy)
                    found.setdefault(path.stem, {"name": path.stem})[label] = copy.as_posix()
        return list(found.values())

    figures = [figure for figure in copied("figures", {"png": "PNG", "pdf": "PDF"}) if "PNG" in figure]
    return Section(name, own, figures, copied("tables", {"csv": "CSV", "md": "Markdown", "tex": "LaTeX"}))


def _write_pages(folder: Path, **values: Any) -> None:
    templates = html_templates(_HERE / "templates")
    templates.filters |= {"slug": slug, "short_name": short_name, "dollars": dollars}
    for page in ("index.html", "items.html"):
        write_text(folder / page, templates.get_template(page).render(version=__version__, **values))
    for path in (_HERE / "static").iterdir():
        write_text(folder / "static" / path.name, path.read_text(encoding="utf-8"))
    write_text(folder / "static" / "marks.css", marks_style())
