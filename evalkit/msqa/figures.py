"""The figure of each table in `evalkit.msqa.tables`."""

import pandas as pd
from matplotlib.figure import Figure

from evalkit import plots
from evalkit.msqa.questions import MSQA_SIZE
from evalkit.results import labels, short_name

_SETTINGS = {"direct": "direct", "cot": "chain of thought", "rag": "RAG", "cot+rag": "chain of thought with RAG"}
_TASKS = {"msqa-binary": "YES/NO", "msqa-long": "long"}
_SHARES = {
    "judged_correct": ("correct", plots.COLOURS[0]),
    "judged_mostly_correct": ("mostly correct", plots.COLOURS[4]),
    "judged_incorrect": ("incorrect", plots.COLOURS[1]),
    "unanswered": ("unanswered", "#999999"),
    "unjudged": ("unjudged", "#dddddd"),
}


def long_answers(table: pd.DataFrame) -> Figure:
    title = "Long answers: the judge's labels, and the accuracy with its 95% interval"
    table = table[table["n"] > 0].reset_index()
    if table.empty:
        return plots.empty_figure(title, "There is no run of long answers yet.")
    judges = set(table["judge"].map(short_name)) - {""}
    named = table.assign(by=table["judge"].map(lambda judge: judge and f"judge {short_name(judge)}"))
    if len(judges) == 1:
        title += f" (judge: {judges.pop()})"
        named["by"] = ""
    figure, axes = plots.new_figure(title, 1.8 + 0.42 * len(table))
    left = 0 * table["n"]
    for column, (label, colour) in _SHARES.items():
        if (share := 100 * table[column] / table["n"]).any():
            axes.barh(table.index, share, 0.7, left, label=label, color=colour)
            left = left + share
    axes.hlines(table.index, table["ci_low"].astype(float), table["ci_high"].astype(float), color="black")
    axes.plot(table["accuracy"].astype(float), table.index, "o", color="black", ms=4, clip_on=False)
    plots.row_labels(axes, labels(named, "setting", "by"))
    axes.set(xlabel="Share of replies (%)", xlim=(0, 100))
    plots.legend_above(axes, 5, columnspacing=1)
    return figure


def binary(table: pd.DataFrame, rule: str) -> Figure:
    shown = table.assign(label=labels(table), setting=table["setting"].map(_SETTINGS))
    return plots.interval_plot(
        shown, f"YES/NO questions, by the {rule} rule (dotted: chance)", series="setting", mark=50
    )


def effect(table: pd.DataFrame, of: str, rule: str) -> Figure:
    named = table.assign(form=table["task"].map(_TASKS), mixed=table["setting"].replace(of, ""), by=_judges(table))
    names, sides = labels(named, "form", "mixed", "by"), []
    for side in ("without", "with"):
        figures = {name: table[f"{name}_{side}"].astype(float) for name in ("accuracy", "ci_low", "ci_high")}
        sides.append(pd.DataFrame(figures).assign(label=names, side=f"{side} {_SETTINGS[of]}"))
    title = f"The effect of {_SETTINGS[of]}, on shared questions (YES/NO by the {rule} rule)"
    return plots.interval_plot(pd.concat(sides), title, series="side")


def by_type(table: pd.DataFrame, rule: str) -> Figure:
    title = f"Accuracy by type of question, with its 95% interval and n (YES/NO by the {rule} rule)"
    table = table.dropna(subset="accuracy")
    names = labels(table.assign(form=table["task"].map(_TASKS), by=_judges(table)), "form", "setting", "by")
    texts = [f"{row.accuracy:.0f}\n{row.ci_low:.0f}–{row.ci_high:.0f}, n={row.n}" for row in table.itertuples()]
    cells = table.assign(label=names, text=texts)
    values, shown = (
        cells.pivot_table(column, "label", "type", aggfunc="first", sort=False) for column in ("accuracy", "text")
    )
    return plots.heat_map(values, title, texts=shown, scale="Accuracy (%)")


def composition(table: pd.DataFrame) -> Figure:
    title = "The questions, by type and by label"
    if table.empty:
        return plots.empty_figure(title, "The data set's questions are not beside its runs.")
    figure, axes = plots.new_figure(title, 1.6 + 0.3 * len(table))
    axes.barh(table.index, table["percent"], 0.7, color=plots.COLOURS[4], label="this data set")
    if table["published_for_msqa"].notna().any():
        shares = 100 * table["published_for_msqa"].astype(float) / MSQA_SIZE
        axes.plot(shares, table.index, "D", color="black", ms=4, label="MSQA, as published")
    plots.row_labels(axes, [f"{row.value} (n={row.n})" for row in table.itertuples()])
    axes.set(xlabel="Share of the questions (%)")
    plots.legend_above(axes, 2)
    return figure


def published(table: pd.DataFrame) -> Figure:
    rows = table.assign(label=labels(table.assign(form=table["task"].map(_TASKS)), "form", "setting"))
    ours = rows.assign(accuracy=rows["recomputed"].astype(float), source="recomputed from published replies")
    theirs = rows.assign(accuracy=rows["published"].astype(float), ci_low=None, ci_high=None, source="published")
    return plots.interval_plot(pd.concat([theirs, ours]), "Published against recomputed", series="source")


def _judges(table: pd.DataFrame) -> pd.Series:
    """Each row's judge, where the table has more than one."""
    judged = table["task"] == "msqa-long"
    return table["marked_by"].map(short_name).where(judged & (table.loc[judged, "marked_by"].nunique() > 1), "")
