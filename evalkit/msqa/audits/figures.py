"""The audits' figures, each drawn from its table."""

from itertools import pairwise
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from evalkit import plots
from evalkit.msqa.judge import LABELS
from evalkit.results import labels, short_name


def alignment_figure(table: pd.DataFrame) -> Figure:
    title = "Long-answer accuracy as recorded, and with shifted judgments put back"
    table = table.assign(label=labels(table, "setting", "judge"))
    recorded = table.assign(series="as recorded", accuracy=table["accuracy_released"], bound_low=None, bound_high=None)
    repaired = table.assign(series="repaired, with its bounds", accuracy=table["accuracy_repaired"])
    axis = "Accuracy (%). The bounds take all lost judgments as wrong, or all as right."
    both = pd.concat([recorded, repaired])
    return plots.interval_plot(both, title, low="bound_low", high="bound_high", series="series", axis=axis)


def rules_figure(table: pd.DataFrame) -> Figure:
    table = table[table["denominator"] == "all replies"]
    title = "The same YES/NO replies under three scoring rules"
    return plots.interval_plot(table.assign(label=labels(table, "setting")), title, series="rule", mark=50)


def differences_figure(table: pd.DataFrame, title: str) -> Figure:
    if table.empty:
        return plots.empty_figure(title, "No two runs differ in just this.")
    table = table.assign(label=[_pair_label(row) for row in table.to_dict("records")])
    axis = "Difference in accuracy (points), with its 95% interval"
    return plots.interval_plot(table, title, value="difference", axis=axis, limits=None, mark=0)


def ranking_figure(table: pd.DataFrame) -> Figure:
    """Of all pairs of models, those that are next to each other in a ranking."""
    rows = []
    for _, group in table.dropna(subset="difference").groupby(["task", "setting", "marked_by"], sort=False):
        pairs = {(row["first"], row["second"]): row for row in group.to_dict("records")}
        pairs |= {(second, first): _reversed(row) for (first, second), row in pairs.items()}
        leads = pd.DataFrame(pairs.values()).groupby("second")["difference"].mean()
        ranking = leads.sort_values(ascending=False, kind="stable").index
        rows += [pairs[worse, better] for better, worse in pairwise(ranking) if (worse, better) in pairs]
    return differences_figure(pd.DataFrame(rows), "Each model's lead over the next best")


def confusion_figure(table: pd.DataFrame) -> Figure:
    title = "Rows: the strong judge's verdict. Columns: the other judge's, on the same replies"
    if table.empty:
        return plots.empty_figure("Two judges on the same replies", "No replies were marked by two judges.")
    totals = table.groupby(["judge", "strong_judge", "strong_verdict"], sort=False)[list(LABELS)].sum()
    totals.index = [
        f"{short_name(strong)}: {verdict}\n(against {short_name(other)})" for other, strong, verdict in totals.index
    ]
    shares = 100 * totals.div(totals.sum(axis=1), axis=0)
    return plots.heat_map(shares, title, texts=totals.map("{:,}".format), scale="% of the row")


def length_figure(table: pd.DataFrame) -> Figure:
    title = "How often the other judge accepts a reply that the strong judge rejects, by its length"
    table = table[table["strong_verdict"] == "incorrect"]
    if not table["n"].sum():
        return plots.empty_figure(title, "No such reply was marked by two judges.")
    table = table.assign(label=labels(table, "setting", "judge"))
    return plots.interval_plot(
        table, title, value="accepted", series="length", axis="Accepted (%), with its 95% interval"
    )


def probes_figure(table: pd.DataFrame) -> Figure:
    title = "Verdicts on answers whose right verdict is known"
    if table.empty:
        return plots.empty_figure(title, "No judge has been probed. Run `evalkit probe-judge`.")
    one_each = table["judge"].nunique() == table["record"].nunique()
    table = table.assign(label=table["probe"], series=table["judge"].map(short_name) if one_each else table["record"])
    return plots.interval_plot(table, title, series="series", axis="Right verdicts (%), with their 95% interval")


def expert_figure(table: pd.DataFrame) -> Figure:
    title = "Accuracy by the judge, by the expert's labels, and by both"
    if table.empty:
        return plots.empty_figure(title, "No expert has labelled a sample. Start with `evalkit expert-sheet`.")
    table = table.assign(label=labels(table, "setting", "judge"))
    ends = ("accuracy", "low", "high")
    estimates = [
        table.assign(series=series, **{end: table[column] for end, column in zip(ends, columns, strict=True)})
        for series, columns in {
            "the judge alone": ("judge_accuracy", "judge_low", "judge_high"),
            "the labels alone": ("expert_accuracy", "expert_low", "expert_high"),
            "corrected (PPI++)": ("corrected_accuracy", "ci_low", "ci_high"),
        }.items()
    ]
    return plots.interval_plot(pd.concat(estimates), title, low="low", high="high", series="series")


def balance_figure(table: pd.DataFrame) -> Figure:
    table = table.assign(label=[f"{kind} (n = {n:,})" for kind, n in zip(table["type"], table["n"], strict=True)])
    axis = "YES labels (%), with their 95% interval"
    return plots.interval_plot(table, "The balance of YES and NO labels", value="percent_yes", axis=axis, mark=50)


def _reversed(row: dict[str, Any]) -> dict[str, Any]:
    figures = {"difference": -row["difference"], "ci_low": -row["ci_high"], "ci_high": -row["ci_low"]}
    return row | figures | {"first": row["second"], "second": row["first"]}


def _pair_label(row: dict[str, Any]) -> str:
    (first, *before), (second, *after) = (row[name].split(", ") for name in ("first", "second"))
    about = [row["task"].removeprefix("msqa-"), short_name(row["marked_by"]), f"n = {row['n']:,}"]
    if first == second:
        names = f"{short_name(first)}: {', '.join(after)} − {', '.join(before)}"
    else:
        names = " − ".join(
            ", ".join([short_name(name), *rest[1:]]) for name, rest in ((second, after), (first, before))
        )
        about.insert(1, row["setting"])
    return f"{names}\n({', '.join(about + ['incomplete'] * ('incomplete' in row['note']))})"
