"""Where the Audit Lab helped and where it did harm: each part's first draft against the one kept, marked by rule."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from evalkit import plots
from evalkit.chemo.ablation import asked_here
from evalkit.chemo.tables import ABOUT, SOURCE
from evalkit.results import labels
from evalkit.runs import Run

NOT_REJECTED = "not rejected"
CHECKS = ("chemistry, by code", "logic, by code", "chemistry, by model", "logic, by model", NOT_REJECTED)

_PART = ["part", "repeat", "first_rejection", "revisions", "outcome", "max_points", "before", "after", "change"]
_COUNTS = ["drafts", "fully_right", "helped", "harmed", "unchanged", "points_won", "points_lost"]


def effect(runs: Sequence[Run]) -> pd.DataFrame:
    """For each run, its first drafts by the check that first rejected them. Points are means over the repeats."""
    rows = []
    for run, row in asked_here(runs):
        parts, repeats = list(_audited(run)), run.manifest["settings"]["repeats"]
        for check in CHECKS:
            if own := [part for part in parts if part["first_rejection"] == check]:
                changes = [part["change"] for part in own]
                counts = {
                    "drafts": len(own),
                    "fully_right": sum(part["before"] >= part["max_points"] - 1e-9 for part in own),
                    "helped": sum(change > 0 for change in changes),
                    "harmed": sum(change < 0 for change in changes),
                    "unchanged": changes.count(0),
                    "points_won": sum(change for change in changes if change > 0) / repeats,
                    "points_lost": sum(-change for change in changes if change < 0) / repeats,
                }
                rows.append(row | {"first_rejection": check} | counts)
    return pd.DataFrame(rows, columns=[*ABOUT, "first_rejection", *_COUNTS, *SOURCE]).round(2)


def changed_parts(runs: Sequence[Run]) -> pd.DataFrame:
    """Each part whose points the audit changed, with the first reason given, from the worst harm to the best help."""
    rows = [
        row | part
        for run, row in asked_here(runs)
        for part in sorted(_audited(run), key=lambda part: part["change"])
        if part["change"]
    ]
    return pd.DataFrame(rows, columns=[*ABOUT, *_PART, "reason", *SOURCE]).round(2)


def effect_figure(table: pd.DataFrame) -> Figure:
    title = "What became of the drafts that the audit rejected"
    rows = table[table["first_rejection"] != NOT_REJECTED]
    if rows.empty:
        return plots.empty_figure(title, "No run has a rejected draft.")
    figure, axes = plots.new_figure(title, 1.7 + 0.5 * len(rows))
    left = pd.Series(0, rows.index)
    for name, colour in (("helped", 0), ("harmed", 5), ("unchanged", 6)):
        bars = axes.barh(range(len(rows)), rows[name], 0.6, left, color=plots.COLOURS[colour], label=name)
        axes.bar_label(bars, [str(count or "") for count in rows[name]], label_type="center", color="white")
        left += rows[name]
    plots.row_labels(axes, labels(rows, "setting", "first_rejection"))
    axes.set(xlabel="Parts over all repeats, by the check that first rejected them")
    axes.xaxis.get_major_locator().set_params(integer=True)
    plots.legend_above(axes, 3)
    return figure


def _audited(run: Run) -> Iterator[dict[str, Any]]:
    for item in run.items if run.manifest["settings"]["agents"] else ():
        audits = [event for event in item["trace"] if event["step"] == "audit"]
        if not (audits and item["max_points"] and item["reply"] is not None):
            continue
        drafts, finish = [event for event in item["trace"] if event["step"] == "solve"], item["trace"][-1]
        first = next((event for event in audits if event["verdict"] == "reject"), None)
        before, after = drafts[0]["points"], drafts[finish["kept"]]["points"]
        yield {
            "part": item["id"],
            "repeat": item["repeat"],
            "first_rejection": f"{first['stage']}, by {first['by']}" if first else NOT_REJECTED,
            "revisions": len(drafts) - 1,
            "outcome": finish["outcome"],
            "max_points": item["max_points"],
            "before": before,
            "after": after,
            "change": round(after - before, 6),
            "reason": " ".join(first["reasons"]) if first else "",
        }
