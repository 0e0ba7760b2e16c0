"""The paper's four-way comparison, from run folders: a model alone, with guidance, with agents, and with both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import nan
from statistics import fmean
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from evalkit import plots
from evalkit.chemo.tables import ABOUT, REAL_EXAM, SOURCE, published
from evalkit.results import described, labels, short_name
from evalkit.runs import Run
from evalkit.stats.means import interval_over_problems, interval_over_repeats

SETTINGS = ("alone", "sve", "agents", "sve+agents")
GAINS = {
    "guidance": ("sve", "alone"),
    "agents": ("agents", "alone"),
    "both": ("sve+agents", "alone"),
    "guidance, given agents": ("sve+agents", "agents"),
    "agents, given guidance": ("sve+agents", "sve"),
}
PAIR = ["model", "gain_from", "variant", "against", "judge"]

_ON_THE_ORIGINAL = "published, on the original exam"


def totals(runs: Sequence[Run], dataset: str) -> pd.DataFrame:
    """Each run's score with its interval over repeats, and the tokens behind one sitting of the exam."""
    rows = []
    for run, row in asked_here(runs):
        summary, repeats = run.summary, run.manifest["settings"]["repeats"]
        low, high = interval_over_repeats(summary["repeat_scores"]) if run.complete else (nan, nan)
        scores = {"score": summary["score"], "ci_low": max(low, 0), "ci_high": min(high, 100)}
        spent = {name: _solving(run, name) / repeats for name in ("calls", "input_tokens", "output_tokens")}
        rows.append(row | scores | spent | {"score_max": summary["score_max"], "repeats": repeats})
    for paper in _published(dataset).to_dict("records"):
        note = f"{_ON_THE_ORIGINAL}; {paper['standing']}"
        rows.append(paper | {"variant": "", "judge": "", "origin": "published", "note": note})
    figures = ["score", "ci_low", "ci_high", "score_max", "repeats", "calls", "input_tokens", "output_tokens"]
    table = pd.DataFrame(rows, columns=[*ABOUT, *figures, *SOURCE]).astype(dict.fromkeys(figures, float)).round(2)
    return table.round(dict.fromkeys(figures[4:], 0)).astype(dict.fromkeys(figures[4:], "Int64"))


def by_problem(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per run and problem: the normalized score, and the share of the problem's points that it stands for."""
    rows = [
        row
        | {"problem": problem["id"], "normalized": problem["normalized"], "out_of": problem["normalized_max"]}
        | {"percent": 100 * problem["points"] / problem["max_points"]}
        for run, row in asked_here(runs)
        for problem in run.summary["problems"]
        if problem["not_asked"] < problem["max_points"]
    ]
    return pd.DataFrame(rows, columns=[*ABOUT, "problem", "normalized", "out_of", "percent", *SOURCE]).round(2)


def gains(runs: Sequence[Run], dataset: str) -> pd.DataFrame:
    """What each method adds to the score, with one interval over repeats and one over problems."""
    rows = []
    for run, baseline, row in pairs(runs):
        after, before = run.summary, baseline.summary
        over_repeats = interval_over_repeats(after["repeat_scores"], before["repeat_scores"])
        over_problems = interval_over_problems(_changes(after["problems"], before["problems"]))
        ends = zip(("ci_low", "ci_high", "problems_low", "problems_high"), over_repeats + over_problems, strict=True)
        rows.append({**row, "before": before["score"], "after": after["score"], **dict(ends)})
    for model, own in _published(dataset).groupby("model"):
        scores = dict(zip(own["setting"], own["score"], strict=True))
        cells: dict[str, Any] = {"model": model, "variant": "", "judge": "", "origin": "published"}
        cells["note"] = f"{_ON_THE_ORIGINAL}; from totals that are partly second-hand"
        for name, (setting, base) in GAINS.items():
            rows.append(cells | {"gain_from": name, "against": base, "before": scores[base], "after": scores[setting]})
    figures = ["before", "after", "gain", "ci_low", "ci_high", "problems_low", "problems_high"]
    table = pd.DataFrame(rows, columns=[*PAIR, *figures, *SOURCE]).astype(dict.fromkeys(figures, float))
    return table.assign(gain=table["after"] - table["before"]).round(2)


def gains_by_figure_need(runs: Sequence[Run]) -> pd.DataFrame:
    """Each gain on the parts that need a figure and on those that do not, in percent of those parts' points."""
    rows = []
    for run, baseline, row in pairs(runs):
        for needs_figure, name in ((True, "need a figure"), (False, "need none")):
            (after, points), (before, _) = (_shares(one, needs_figure) for one in (run, baseline))
            if points:
                low, high = interval_over_repeats(after, before)
                scores = {"before": fmean(before), "after": fmean(after), "gain": fmean(after) - fmean(before)}
                rows.append({**row, **scores, "parts": name, "max_points": points, "ci_low": low, "ci_high": high})
    figures = ["max_points", "before", "after", "gain", "ci_low", "ci_high"]
    return pd.DataFrame(rows, columns=[*PAIR, "parts", *figures, *SOURCE]).round(2)


def asked_here(runs: Sequence[Run]) -> list[tuple[Run, dict[str, Any]]]:
    """The runs that `run` made, with the cells that describe them. Answers made elsewhere had other prompts."""
    own = [run for run in runs if "solver" in run.manifest["settings"]]
    own.sort(key=lambda run: (run.manifest["model"].lower(), SETTINGS.index(run.manifest["setting"])))
    return described(own)


def pairs(runs: Sequence[Run]) -> Iterator[tuple[Run, Run, dict[str, Any]]]:
    """Each complete run with the run that lacks one method, or both, and is otherwise alike."""
    complete = [(run, row) for run, row in asked_here(runs) if run.complete and run.summary["score"] is not None]
    for run, row in complete:
        for name, (setting, base) in GAINS.items():
            alike = [(other, own) for other, own in complete if own["setting"] == base and _comparable(run, other)]
            if row["setting"] == setting and alike:
                baseline, own = max(alike, key=lambda found: found[0].manifest["settings"]["repeats"])
                against = ", ".join(filter(None, (base, own["variant"])))
                yield run, baseline, row | {"gain_from": name, "against": against}


def totals_figure(table: pd.DataFrame) -> Figure:
    rows = _for_figure(table, "setting", "judge")
    axis = "Normalized score, with its 95% interval over repeats where there are two or more"
    return plots.interval_plot(
        rows, "Score alone, with guidance (sve), with agents, and with both", value="score", axis=axis
    )


def problems_figure(table: pd.DataFrame) -> Figure:
    title = "Share of each problem's points, by setting"
    if table.empty:
        return plots.empty_figure(title)
    rows = _for_figure(table, "setting", "judge")
    shares = rows.pivot(index="label", columns="problem", values="percent")
    shares = shares.reindex(index=rows["label"].unique(), columns=rows["problem"].unique())
    return plots.heat_map(shares.add_prefix("Problem "), title, scale="Share of the points (%)")


def gains_figure(table: pd.DataFrame) -> Figure:
    rows = _for_figure(table, "gain_from", "judge")
    ends = {"repeats": ("ci_low", "ci_high"), "problems": ("problems_low", "problems_high")}
    series = [rows.assign(over=f"95% interval over {name}", low=rows[a], high=rows[b]) for name, (a, b) in ends.items()]
    drawn = [own for own in series if own["low"].notna().any()] or [
        series[0].assign(over="too few data for an interval")
    ]
    style: dict[str, Any] = {"value": "gain", "low": "low", "high": "high", "limits": None, "mark": 0}
    title, axis = "What guidance and agents add", "Gain in normalized score"
    return plots.interval_plot(pd.concat(drawn), title, series="over", axis=axis, **style)


def figure_need_figure(table: pd.DataFrame) -> Figure:
    rows = _for_figure(table, "gain_from", "judge")
    title = "Gain on the parts that need a figure, and on those that need none"
    axis = "Gain in percent of those parts' points, with any 95% interval over repeats"
    return plots.interval_plot(rows, title, value="gain", series="parts", axis=axis, limits=None, mark=0)


def tokens_figure(table: pd.DataFrame) -> Figure:
    """A colour per model, and a shape per setting."""
    title = "Score against tokens"
    rows = table.dropna(subset=["score", "input_tokens", "output_tokens"])
    if rows.empty:
        return plots.empty_figure(title, "No run has both a score and a count of its tokens.")
    figure, axes = plots.new_figure(title, 3.6 + 0.2 * len(rows) / 2)
    models = list(dict.fromkeys(rows["model"].map(short_name)))
    for row, label in zip(rows.itertuples(), labels(rows, "setting", "judge"), strict=True):
        colour = plots.COLOURS[models.index(short_name(row.model)) % len(plots.COLOURS)]
        thousands, shape = (row.input_tokens + row.output_tokens) / 1000, plots.MARKERS[SETTINGS.index(row.setting)]
        axes.vlines(thousands, row.ci_low, row.ci_high, color=colour)
        axes.plot(thousands, row.score, shape, color=colour, label=label.replace("\n", " "), clip_on=False)
    axes.set(xlabel="Thousands of tokens, read and written, for one sitting of the exam", ylabel="Normalized score")
    axes.set(xlim=(0, None), ylim=(0, max(axes.get_ylim()[1], 5)))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, fontsize=7.5)
    axes.grid()
    return figure


def _published(dataset: str) -> pd.DataFrame:
    table = published().sort_values("setting", key=lambda column: column.map(SETTINGS.index))
    return table if dataset == REAL_EXAM else table[:0]


def _for_figure(table: pd.DataFrame, *also: str) -> pd.DataFrame:
    brief = table.assign(note=table["note"].where(table["origin"] != "published", _ON_THE_ORIGINAL))
    return table.assign(label=labels(brief, *also))


def _solving(run: Run, name: str) -> float:
    counts = [usage[name] for role, usage in run.manifest["usage"].items() if role != "judge"]
    return nan if None in counts else float(sum(counts))


def _comparable(run: Run, baseline: Run) -> bool:
    """The same model, sampling, problems, figures and marking. What both runs use must be the same as well."""
    one, other = run.manifest["settings"], baseline.manifest["settings"]
    same = ["no_figures", "problems", "opsin", "judge"]
    same += ["papers"] * (one["sve"] == other["sve"]) + ["solver"] * (one["agents"] == other["agents"])
    return (
        all(run.manifest[name] == baseline.manifest[name] for name in ("model", "origin"))
        and all(one.get(name) == other.get(name) for name in same)
        and _main_model(one) == _main_model(other)
    )


def _main_model(settings: dict[str, Any]) -> dict[str, Any]:
    own = settings["solver"]["main"] if settings["agents"] else settings["solver"]
    return {name: value for name, value in own.items() if name != "prompt"}


def _shares(run: Run, needs_figure: bool) -> tuple[list[float], float]:
    """For each repeat, the percentage won on such parts; and their points."""
    won: dict[int, float] = defaultdict(float)
    worth = {}
    for item in run.items:
        if item["needs_figure"] == needs_figure and item["max_points"]:
            won[item["repeat"]] += item["points"]
            worth[item["id"]] = item["max_points"]
    return [100 * points / sum(worth.values()) for points in won.values()], sum(worth.values())


def _changes(after: list[dict[str, Any]], before: list[dict[str, Any]]) -> list[tuple[float, float]]:
    """Each problem's gain, and its share of the exam's points."""
    return [
        (one["normalized"] - other["normalized"], one["normalized_max"] / 100)
        for one, other in zip(after, before, strict=True)
        if one["max_points"]
    ]
