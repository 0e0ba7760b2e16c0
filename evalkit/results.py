"""Run folders as DataFrames, and the place where a table notebook puts what it makes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from evalkit.errors import InputError, did_you_mean
from evalkit.exports import write_figure, write_table
from evalkit.runs import Run, by_dataset, find_runs

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ABOUT = ["run", "task", "dataset", "model", "setting", "variant", "judge", "origin", "note"]


def load_runs(
    out: str | Path = "results",
    *,
    dataset: str | None = None,
    task: str | None = None,
    columns: Collection[str] | None = None,
) -> pd.DataFrame:
    """A row per item of the runs under `out`, with the columns that describe its run.

    `dataset="sample"` adds the shipped runs, and `task="msqa"` means both of its tasks. `columns` picks the items'
    fields; the texts are most of the memory.
    """
    runs = Results(dataset, out).runs() if dataset else find_runs(Path(out), sample=False)
    return item_frame(_of_task(runs, task), columns)


def item_frame(runs: Sequence[Run], columns: Collection[str] | None = None) -> pd.DataFrame:
    rows = [
        (item if columns is None else {name: item.get(name) for name in columns}) | about
        for run, about in described(runs)
        for item in run.read_items()
    ]
    fields = columns or dict.fromkeys(name for row in rows for name in row)
    return pd.DataFrame(rows, columns=[*ABOUT, *(name for name in fields if name not in ABOUT)])


def run_frame(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per run. `variant` tells apart the runs of one model in one setting, and `note` holds their flags."""
    variants = _variants(runs)
    rows = [
        {name: run.manifest.get(name) or "" for name in ABOUT}
        | {"run": run.name, "dataset": run.manifest["dataset"]["name"], "variant": variants[run.name]}
        | {"note": "; ".join(run.manifest["flags"])}
        for run in runs
    ]
    return pd.DataFrame(rows, columns=ABOUT)


def described(runs: Sequence[Run]) -> list[tuple[Run, dict[str, Any]]]:
    """Each run with its row of `run_frame`."""
    return list(zip(runs, run_frame(runs).to_dict("records"), strict=True))


def short_name(model: str) -> str:
    return model.rpartition("/")[2] or model


def labels(table: pd.DataFrame, *also: str) -> list[str]:
    """For each row of a table about runs, a short name for figures: its model, the columns `also`, and its flags."""
    clashes = Counter(map(short_name, set(table["model"]))) if len(table) else Counter()
    names = []
    for row in table.to_dict("records"):
        model = short_name(row["model"]) if clashes[short_name(row["model"])] == 1 else row["model"]
        parts = (model, *(row[column] for column in also), row.get("variant"))
        names.append(", ".join(part for part in parts if part) + (f"\n({row['note']})" if row.get("note") else ""))
    return names


class Results:
    """The runs on one data set, and the folder `out/dataset` for its tables and figures."""

    def __init__(self, dataset: str = "sample", out: str | Path = "results") -> None:
        self.dataset = dataset
        self.out = Path(out).expanduser()
        self.folder = self.out / dataset
        groups = by_dataset(find_runs(self.out, sample=dataset.startswith("sample")))
        if dataset not in groups and dataset != "sample":
            raise InputError(f"{self.out} holds no run on a data set named {dataset!r}.{did_you_mean(dataset, groups)}")
        self._runs = sorted(groups.get(dataset, []), key=_reading_order)

    def runs(self, task: str | None = None) -> list[Run]:
        """The runs whose task starts with `task`, so that "msqa" gives both of its tasks."""
        return _of_task(self._runs, task)

    def items(self, task: str | None = None, columns: Collection[str] | None = None) -> pd.DataFrame:
        return item_frame(self.runs(task), columns)

    def save_table(
        self, name: str, table: pd.DataFrame, *, if_empty: str = "There is no run for this table."
    ) -> pd.DataFrame:
        """Write the table as CSV, Markdown and LaTeX, and return it for display. An empty one says why it is."""
        written = table if len(table) else pd.DataFrame([dict.fromkeys(table.columns, "") | {"note": if_empty}])
        write_table(written, self.folder / "tables" / name)
        return written

    def save_figure(self, name: str, figure: "Figure", *, source: str | None = None) -> Any:
        """Write the figure as PNG and PDF with its origin below it, and return it for display."""
        from IPython.display import Image

        from evalkit.plots import caption

        caption(figure, source or self._source("chemo" if name.startswith("chemo") else "msqa"))
        write_figure(figure, self.folder / "figures" / name)
        return Image(filename=self.folder / "figures" / f"{name}.png")

    def _source(self, task: str) -> str:
        runs = self.runs(task)
        title = runs[0].manifest["dataset"]["title"] if runs else self.dataset
        return f"Data: {title}. Source of results: {'; '.join(sorted({r.manifest['origin'] for r in runs})) or 'none'}."


def _of_task(runs: Sequence[Run], task: str | None) -> list[Run]:
    return [run for run in runs if run.manifest["task"].startswith(task or "")]


def _reading_order(run: Run) -> tuple[Any, ...]:
    about = run.manifest
    plain_first = (about["setting"] not in ("direct", "alone"), len(about["setting"]), about["setting"])
    return about["task"], about["model"].lower(), plain_first, about["judge"] or "", run.name


def _variants(runs: Sequence[Run]) -> dict[str, str]:
    """For each run, the settings in which it differs from others of the same model, setting and judge."""
    siblings = defaultdict(list)
    for run in runs:
        siblings[
            (run.manifest["dataset"]["hash"], *map(run.manifest.get, ("task", "model", "setting", "judge")))
        ].append(run)
    variants = {}
    for group in siblings.values():
        settings = {run.name: dict(_flattened(run.manifest["settings"])) for run in group}
        for run in group:
            own = settings[run.name]
            others = [settings[other.name] for other in group if other.manifest["origin"] == run.manifest["origin"]]
            differing = [f"{name}={own[name]}" for name in own if any(o.get(name) != own[name] for o in others)]
            origin = [run.manifest["origin"].split()[0]] if len(others) < len(group) else []
            variants[run.name] = ", ".join(origin + differing)
    return variants


def _flattened(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, prefix if name == "solver" else f"{prefix}{name}.")
        else:
            is_hash = isinstance(value, str) and len(value) >= 40 and value.isalnum()
            yield prefix + name, value[:8] if is_hash else str(value)
