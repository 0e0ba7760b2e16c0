"""The paper's Table 2 and what lies behind it, from run folders."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from evalkit import plots
from evalkit.chemo.datasets import SHIPPED
from evalkit.chemo.load import load_exam
from evalkit.paths import REFERENCE
from evalkit.results import described, labels
from evalkit.runs import Run

ABOUT = ["model", "setting", "variant", "judge"]
SOURCE = ["origin", "note"]
FATES = ["by_rule", "by_judge", "undecided", "deducted", "unanswered"]
REAL_EXAM = "icho2025"


def published() -> pd.DataFrame:
    """The paper's totals. Its other cells are not known to us."""
    return pd.read_csv(REFERENCE / "chemo_published.csv")


def table2(runs: Sequence[Run], dataset: str) -> pd.DataFrame:
    """The rows Original Points and Norm., then `score / similarity` for each run, by problem and in total."""
    points = _points_by_problem(runs, dataset)
    total = sum(points.values()) or 1
    rows = [
        {"model": "Original Points", **{name: f"{value:g}" for name, value in points.items()}, "Total": f"{total:g}"},
        {"model": "Norm.", **{name: f"{100 * value / total:.1f}" for name, value in points.items()}, "Total": "100"},
    ]
    for run, row in described(runs):
        summary = run.summary
        for problem in summary["problems"]:
            if problem["not_asked"] < problem["max_points"]:
                row[_column(problem["id"])] = _cell(100 * problem["points"] / total, problem["similarity"])
        if summary["score"] is not None and len(summary["problems"]) == len(points):
            row["Total"] = _cell(summary["score"], summary["similarity"])
        rows.append(row)
    if dataset == REAL_EXAM:
        for paper in published().itertuples():
            note = f"{paper.standing}; on the original exam, so not comparable with runs on the transcribed copy"
            cells = {"Total": _cell(paper.score, None), "origin": "published", "note": note}
            rows.append({"model": paper.model, "setting": paper.setting, **cells})
    table = pd.DataFrame(rows, columns=[*ABOUT, *points, "Total", *SOURCE], dtype=object).fillna("")
    return table.drop(columns=[name for name in ("variant", "judge") if not table[name].any()])


def table2_figure(table: pd.DataFrame) -> Figure:
    """Table 2 as a heat map. A cell's colour is its share of the problem's points."""
    columns = [name for name in table.columns if name not in ABOUT + SOURCE]
    norm, rows = table.loc[1, columns].astype(float), table[2:]
    scores = rows[columns].map(lambda cell: float(cell.partition(" / ")[0] or "nan"))
    notes = rows["note"].where(rows["origin"] != "published", "published, on the original exam")
    shares = (100 * scores / norm).set_axis(
        labels(rows.assign(note=notes, judge=rows.get("judge")), "setting", "judge")
    )
    texts = rows[columns].map(lambda cell: cell.removesuffix(" / –").replace(" / ", "\n"))
    title = "Table 2: normalized score by problem, above the similarity where a judge gave one"
    figure = plots.heat_map(shares, title, texts=texts, scale="Share of the points (%)")
    if len(rows):
        figure.axes[0].set_xticklabels([f"{name}\nof {norm[name]:g}" for name in columns])
    return figure


def points_table(runs: Sequence[Run]) -> pd.DataFrame:
    """Each run's points by rule and by judge apart, and its standing on the olympiad's own scale."""
    figures = ["score", "score_max", "max_points", "by_rule", "by_judge", "undecided"]
    rows = []
    for run, row in described(runs):
        summary = run.summary
        olympiad = {f"olympiad_{name}": value for name, value in (summary["olympiad"] or {}).items()}
        rows.append(row | {name: summary[name] for name in figures} | olympiad)
    on_its_scale = [f"olympiad_{name}" for name in ("score", "score_max", "out_of", "medal", "medal_max")]
    table = pd.DataFrame(rows, columns=[*ABOUT, *figures, *on_its_scale, *SOURCE])
    return table.drop(columns=[name for name in on_its_scale if table[name].isna().all()]).round(2)


def points_lost(runs: Sequence[Run]) -> pd.DataFrame:
    """What became of the points of each kind of answer, as a mean over repeats. Failed calls are left out."""
    rows = []
    for run, row in described(runs):
        items = [item for item in run.items if item["marks"]]
        repeats = Counter(item["id"] for item in items)
        kinds: dict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys(["max_points", *FATES], 0.0))
        for item in items:
            for mark in item["marks"]:
                for name, points in _fates(mark).items():
                    kinds[mark["kind"]][name] += points / repeats[item["id"]]
        rows += [row | {"kind": kind} | kinds[kind] for kind in sorted(kinds)]
    return pd.DataFrame(rows, columns=[*ABOUT, "kind", "max_points", *FATES, *SOURCE]).round(2)


def points_lost_figure(table: pd.DataFrame) -> Figure:
    """A cell's colour is the share of a kind's points that were lost. Its text adds what is undecided."""
    title = "Points lost by kind of answer"
    if table.empty:
        return plots.empty_figure(title)
    lost = table["deducted"] + table["unanswered"]
    cells = table.assign(run=labels(table, "setting", "judge"), share=100 * lost / table["max_points"])
    cells["text"] = [
        f"{points:g} of {row.max_points:g}" + (f"\n{row.undecided:g} undecided" if row.undecided else "")
        for points, row in zip(lost, table.itertuples(), strict=True)
    ]
    shares, texts = (
        cells.pivot(index="run", columns="kind", values=name).reindex(cells["run"].unique())
        for name in ("share", "text")
    )
    return plots.heat_map(shares, title, texts=texts, scale="Share lost (%)")


def _fates(mark: dict[str, Any]) -> dict[str, float]:
    fates = {name: mark[name] for name in ("max_points", "by_rule", "by_judge", "undecided")}
    lost = max(mark["max_points"] - mark["by_rule"] - mark["by_judge"] - mark["undecided"], 0)
    answers = mark["members"] or [mark]
    blank = sum(answer["max_points"] for answer in answers if answer["status"] == "unanswered")
    unanswered = min(lost, mark["max_points"] * blank / (sum(answer["max_points"] for answer in answers) or 1))
    return fates | {"deducted": lost - unanswered, "unanswered": unanswered}


def _points_by_problem(runs: Sequence[Run], dataset: str) -> dict[str, float]:
    if dataset in SHIPPED:
        return {_column(problem.id): problem.max_points for problem in load_exam(SHIPPED[dataset]).problems}
    longest: list[dict[str, Any]] = max((run.summary["problems"] for run in runs), key=len, default=[])
    return {_column(problem["id"]): problem["max_points"] for problem in longest}


def _column(problem: str) -> str:
    return f"P{problem}" if problem[0].isdigit() or problem in (*ABOUT, *SOURCE, "Total") else problem


def _cell(score: float, similarity: float | None) -> str:
    return f"{score:.1f} / {'–' if similarity is None else f'{similarity:.2f}'}"
