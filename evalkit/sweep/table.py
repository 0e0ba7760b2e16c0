"""What a sweep ends with: a row per point, and a figure of the metric over the axes."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evalkit.errors import did_you_mean
from evalkit.runs import Run
from evalkit.sweep.execution import Outcome
from evalkit.sweep.grid import Grid, Point

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

log = logging.getLogger(__name__)

_LAST = ("origin", "note", "run", "notebook")
_MOST_SHOWN = 60


@dataclass(frozen=True)
class Swept:
    """A finished sweep. `table` is its CSV."""

    folder: Path
    table: "pd.DataFrame"
    axes: list[str]
    metric: str | None
    executed: int  # the points that this command ran

    @property
    def complete(self) -> bool:
        return bool((self.table["state"] == "complete").all())

    @property
    def summary(self) -> dict[str, Any]:
        rows = self.table.astype(object).where(self.table.notna(), None).to_dict("records")
        done = sum(row["state"] == "complete" for row in rows)
        counts = {"points": len(rows), "complete": done, "failed": len(rows) - done, "executed": self.executed}
        files = {"csv": str(self.folder / "results.csv"), "figure": str(self.folder / "results.png")}
        return counts | files | {"metric": self.metric, "rows": rows}

    def __repr__(self) -> str:
        columns = [*self.axes, "state", self.metric, "ci_low", "ci_high", "cost"]
        shown = self.table[[name for name in dict.fromkeys(columns) if name in self.table]]
        states = ", ".join(f"{count:,} {state}" for state, count in Counter(self.table["state"]).items())
        return (
            f"{shown.to_string(index=False, na_rep='', float_format='{:.4g}'.format, max_rows=_MOST_SHOWN)}\n\n"
            f"Points: {states}.{'' if self.complete else ' Run the same command again to do what is missing.'}\n"
            f"The table is {self.folder / 'results.csv'}, and the figure {self.folder / 'results.png'}."
        )


def write_results(grid: Grid, outcomes: Sequence[Outcome], folder: Path, executed: int) -> Swept:
    import pandas as pd

    from evalkit.exports import write_figure, write_table

    table = pd.DataFrame([_row(point, outcome) for point, outcome in zip(grid.points, outcomes, strict=True)])
    table = table[[name for name in table if name not in _LAST] + [name for name in _LAST if name in table]]
    write_table(table, folder / "results")
    axes = list(grid.points[0].labels)
    swept = Swept(folder, table, axes, _metric(grid.metric, table, outcomes), executed)
    write_figure(_figure(swept, grid.path.stem), folder / "results")
    return swept


def _row(point: Point, outcome: Outcome) -> dict[str, Any]:
    """Nothing in it tells when or where the point ran, so that the same sweep gives the same file."""
    own: dict[str, Any] = {"state": outcome.state, "note": outcome.cause}
    own["notebook"] = "" if outcome.state == "not started" else f"points/{point.file_name}.ipynb"
    metrics = outcome.result.get("metrics", {})
    figures = {f"{name}_result" if name in point.labels | own else name: value for name, value in metrics.items()}
    about: dict[str, Any] = {}
    if run := outcome.run:
        about = {name: run.manifest[name] for name in ("task", "model", "setting", "judge")}
        about["dataset"] = run.manifest["dataset"]["name"]
        figures |= {name: value for name, value in _figures(run).items() if name not in figures}
        own |= {"note": "; ".join(run.manifest["flags"]), "origin": run.manifest["origin"], "run": run.name}
        if outcome.state != "complete":
            own["note"] = "; ".join(filter(None, [own["note"], *(run.manifest["notes"] or [outcome.cause])]))
    return point.labels | about | {"state": outcome.state} | figures | point.labels | own


def _figures(run: Run) -> dict[str, Any]:
    summary = run.manifest["summary"]
    figures = {name: value for name, value in summary.items() if not isinstance(value, dict | list)}
    if "accuracy" in summary:
        figures |= {f"accuracy_{rule}": value for rule, value in summary.get("by_rule", {}).items()}
    for name in ("calls", "input_tokens", "output_tokens"):
        counts = [role[name] for role in run.manifest["usage"].values()]
        figures[name] = None if None in counts else sum(counts)
    return figures | {"cost": "unknown" if run.cost is None else run.cost}


def _metric(wanted: str | None, table: "pd.DataFrame", outcomes: Sequence[Outcome]) -> str | None:
    """The grid's metric, else the notebook's first, else the run's accuracy or score."""
    numeric = [name for name in table if any(isinstance(cell, int | float) for cell in table[name].dropna().tolist())]
    if wanted and numeric and wanted not in numeric:
        log.warning("No point has the metric %r.%s", wanted, did_you_mean(wanted, numeric))
    own = [name for outcome in outcomes for name in outcome.result.get("metrics", {})]
    return next((name for name in (wanted, *own, "accuracy", "score", *numeric) if name in numeric), None)


def _figure(swept: Swept, name: str) -> "Figure":
    import pandas as pd

    from evalkit import plots

    metric = swept.metric
    if metric is None:
        return plots.empty_figure(
            name, "No point has a result: a notebook leaves it in the variable `run` or `metrics`."
        )
    table = swept.table[swept.table["state"] == "complete"]
    values = pd.to_numeric(table[metric], errors="coerce").dropna()
    table = table.loc[sorted(values.nlargest(_MOST_SHOWN).index)]
    varied = [axis for axis in swept.axes if swept.table[axis].nunique() > 1]
    fewest = min(reversed(varied), key=lambda axis: swept.table[axis].nunique(), default=None)
    series = fewest if len(varied) > 1 and swept.table[fewest].nunique() <= len(plots.COLOURS) else None
    rows = [axis for axis in varied if axis != series]

    low, high, limits, axis = metric, metric, None, metric
    if metric == "accuracy" and "run" in table:
        low, high, limits, axis = "ci_low", "ci_high", (0, 100), "Accuracy (%), with its 95% interval"
    elif metric == "score" and "run" in table:
        high, limits, axis = "score_max", (0, 100), "Score (of 100), with a line to the score with all undecided points"
    drawn = pd.DataFrame(
        {
            "label": [", ".join(_named(axis, row[axis]) for axis in rows) or name for row in table.to_dict("records")],
            "series": [_named(series, text) for text in table[series]] if series else "",
            **{end: table[column].tolist() for end, column in {"value": metric, "low": low, "high": high}.items()},
        }
    )
    title = f"{name}: {metric}" + (f" by {' and '.join(varied)}" if varied else "")
    figure = plots.interval_plot(
        drawn, title, value="value", low="low", high="high", series=series and "series", axis=axis, limits=limits
    )
    plots.caption(figure, _caption(table, len(swept.table)))
    return figure


def _named(axis: str, text: str) -> str:
    """`k=5`, but a model or a named setting speaks for itself."""
    return text.rpartition("/")[2] if axis in ("model", "setting") else f"{axis}={text}"


def _caption(shown: "pd.DataFrame", points: int) -> str:
    def distinct(column: str) -> str:
        return "; ".join(text for text in shown[column].dropna().unique() if text) if column in shown else ""

    parts = [f"Origin: {distinct('origin') or 'measured here'}."]
    parts += [f"{word}: {text}." for word in ("Dataset", "Note") if (text := distinct(word.lower()))]
    if len(shown) < points:
        parts.append(f"Shown are {len(shown):,} of {points:,} points: the highest of those that are complete.")
    return " ".join(parts)
