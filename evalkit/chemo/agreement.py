"""Our marks beside those that Science-Arena's judge gave to the same answers."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from evalkit import plots
from evalkit.chemo.arena import WITHHELD
from evalkit.chemo.tables import ABOUT, SOURCE
from evalkit.results import described
from evalkit.runs import Run

VERDICTS = ["same", "within_undecided", "theirs_lower", "theirs_higher"]
AMOUNTS = ["max_points", "ours", "ours_max", "theirs"]
_ROUNDING = 0.051  # their marks have one or two decimals


def side_by_side(runs: Sequence[Run]) -> pd.DataFrame:
    """A row for each answer that has a recorded mark. `ours` is by rule alone, and `ours_max` adds all else."""
    rows = []
    for run, row in described(runs):
        for item in run.items:
            if item.get("recorded_points") is None or not item["marks"] or item["reply"].strip() == WITHHELD:
                continue
            ours, theirs = item["by_rule"], item["recorded_points"]
            ours_max = item["points"] + item["undecided"]
            read, expected = (
                "; ".join(f"{mark['name']}: {mark[side] or '-'}" for mark in item["marks"])
                for side in ("read", "expected")
            )
            amounts = dict(zip(AMOUNTS, (item["max_points"], ours, ours_max, theirs), strict=True))
            why = {"read": read, "expected": expected, "reason": item["reason"]}
            rows.append(row | {"part": item["id"], **amounts, "verdict": _verdict(ours, ours_max, theirs), **why})
    columns = [*ABOUT, "part", *AMOUNTS, "verdict", "read", "expected", "reason", *SOURCE]
    return pd.DataFrame(rows, columns=columns).round(2)


def disagreements(pairs: pd.DataFrame) -> pd.DataFrame:
    """The answers whose recorded mark lies outside what our rules allow."""
    return pairs[pairs["verdict"].isin(["theirs_lower", "theirs_higher"])]


def by_model(pairs: pd.DataFrame) -> pd.DataFrame:
    return _summed(pairs, ABOUT + SOURCE)[[*ABOUT, "answers", *VERDICTS, *AMOUNTS, *SOURCE]]


def by_part(pairs: pd.DataFrame) -> pd.DataFrame:
    """Counts of answers and sums of points, over all the models."""
    return _summed(pairs, ["part"])


def figure(parts: pd.DataFrame) -> Figure:
    title = "Our marks and Science-Arena's, part by part"
    if parts.empty:
        return plots.empty_figure(title, "There is no recorded mark to compare with.")
    drawn, axes = plots.new_figure(title, 1.9 + 0.19 * len(parts))
    ours, ours_max, theirs = (100 * parts[name] / parts["max_points"] for name in AMOUNTS[1:])
    rows = range(len(parts))
    axes.hlines(rows, ours, ours_max, color=plots.COLOURS[4], linewidth=3, label="undecided")
    axes.plot(ours, rows, "o", color=plots.COLOURS[0], ms=6, clip_on=False, label="ours, by rule")
    axes.plot(theirs, rows, "D", color=plots.COLOURS[1], ms=3.5, clip_on=False, label="Science-Arena's judge")
    plots.row_labels(axes, list(parts["part"]))
    axes.set(xlabel="Share of the part's points, over all models (%)", xlim=(0, 100))
    axes.grid(axis="x")
    plots.legend_above(axes, 3)
    return drawn


def _verdict(ours: float, ours_max: float, theirs: float) -> str:
    if theirs < ours - _ROUNDING:
        return "theirs_lower"
    if theirs > ours_max + _ROUNDING:
        return "theirs_higher"
    return "same" if ours == ours_max else "within_undecided"


def _summed(pairs: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    counted = pairs.assign(answers=1, **{name: (pairs["verdict"] == name).astype(int) for name in VERDICTS})
    return counted.groupby(by, sort=False)[["answers", *VERDICTS, *AMOUNTS]].sum().reset_index().round(2)
