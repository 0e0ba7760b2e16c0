"""The one style of all figures: colour-blind-safe, with intervals, and with their origin written below."""

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's palette
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999999", "#F0E442")
MARKERS = "osD^vPX*"
WIDTH = 8.5  # inches
_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "font.size": 9,
    "grid.color": "#e6e6e6",
    "image.cmap": "cividis",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "savefig.dpi": 130,
    "text.parse_math": False,  # a model's name may hold a dollar sign
}


def new_figure(
    title: str, height: float = 3.5, *, columns: int = 1, rows: int = 1, **subplots: Any
) -> tuple[Figure, Any]:
    """A figure in our style, and its axes."""
    mpl.rcParams.update(_STYLE)
    figure = Figure(figsize=(WIDTH, min(height, 100)), layout="constrained")
    figure.suptitle(textwrap.fill(title, 95), x=0.01, ha="left", fontsize=11, fontweight="bold")
    return figure, figure.subplots(rows, columns, **subplots)


def empty_figure(title: str, why: str = "There is no result to show yet.") -> Figure:
    figure, axes = new_figure(title, 1.8)
    axes.axis("off")
    axes.text(0.5, 0.5, textwrap.fill(why, 100), ha="center", va="center", color="#555555")
    return figure


def caption(figure: Figure, text: str) -> None:
    figure.supxlabel(textwrap.fill(text, 150), x=0.01, ha="left", fontsize=7.5, color="#555555")


def legend_above(axes: Axes, columns: int, **style: Any) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderaxespad=0.2, **style)


def row_labels(axes: Axes, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), list(map(_wrapped, labels)))
    axes.set_ylim(len(labels) - 0.5, -0.5)


def interval_plot(
    table: pd.DataFrame,
    title: str,
    *,
    label: str = "label",
    value: str = "accuracy",
    low: str = "ci_low",
    high: str = "ci_high",
    series: str | None = None,
    axis: str = "Accuracy (%), with its 95% interval",
    limits: tuple[float, float] | None = (0, 100),
    mark: float | None = None,
) -> Figure:
    """A row per `label`, with a dot and an interval per `series`. `mark` draws a line, such as chance or zero."""
    table = table.dropna(subset=value) if len(table) else table
    if table.empty:
        return empty_figure(title)
    labels = list(dict.fromkeys(table[label]))
    groups = list(table.groupby(series, sort=False)) if series else [(None, table)]
    lines = max(_wrapped(text).count("\n") + 1 for text in labels)
    figure, axes = new_figure(title, 1.6 + len(labels) * max(0.4, 0.2 + 0.1 * len(groups), 0.18 * lines))
    for index, (name, group) in enumerate(groups):
        rows = np.array([labels.index(text) for text in group[label]]) + 0.7 * ((index + 0.5) / len(groups) - 0.5)
        colour = COLOURS[index % len(COLOURS)]
        axes.hlines(rows, group[low].astype(float), group[high].astype(float), color=colour)
        axes.plot(group[value], rows, MARKERS[index % len(MARKERS)], color=colour, label=name, ms=5, clip_on=False)
    if mark is not None:
        axes.axvline(mark, color="#777777", linestyle=":", linewidth=1)
    if series:
        legend_above(axes, min(len(groups), 4))
    row_labels(axes, labels)
    axes.set(xlabel=axis, xlim=limits)
    axes.grid(axis="x")
    return figure


def heat_map(
    values: pd.DataFrame,
    title: str,
    *,
    texts: pd.DataFrame | None = None,
    scale: str,
    limits: tuple[float, float] = (0, 100),
) -> Figure:
    """`values` as coloured cells, each with its number or its entry of `texts`."""
    if values.empty:
        return empty_figure(title)
    figure, axes = new_figure(title, 1.9 + 0.42 * len(values))
    grid = values.to_numpy(float)
    image = axes.imshow(grid, vmin=limits[0], vmax=limits[1], aspect="auto")
    for (row, column), cell in np.ndenumerate(grid):
        text = texts.iat[row, column] if texts is not None else "" if np.isnan(cell) else f"{cell:.0f}"
        colour = "white" if cell < sum(limits) / 2 else "black"
        axes.text(column, row, text if isinstance(text, str) else "", ha="center", va="center", color=colour, size=7)
    row_labels(axes, list(map(str, values.index)))
    headings = [textwrap.fill(str(name), 12, break_long_words=False) for name in values.columns]
    axes.set_xticks(range(len(headings)), headings, size=7)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    figure.colorbar(image, label=scale, fraction=0.03, pad=0.02)
    return figure


def _wrapped(label: str) -> str:
    return "\n".join(textwrap.fill(line, 52) for line in label.split("\n"))
