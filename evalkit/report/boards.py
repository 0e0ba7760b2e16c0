"""Leaderboards: for each run its figures, each with the filter that shows the items behind it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

import pandas as pd

from evalkit.display import dollars
from evalkit.listing import Entry
from evalkit.msqa.yes_no import RULES
from evalkit.report.items import Counts, problem_type
from evalkit.runs import Run
from evalkit.stats.intervals import wilson

_TASKS = {"msqa-binary": "YES/NO questions", "msqa-long": "Long answers", "chemo": "Exam"}
_MSQA_FIGURES = {"score": "accuracy", "low": "ci_low", "high": "ci_high"}
_EXAM_FIGURES = {"score": "score", "high": "score_max"}


@dataclass(frozen=True)
class Cell:
    value: float | None
    text: str
    link: str
    hint: str = ""
    share: float | None = None
    """From 0 to 1, for the cell's shade."""


@dataclass(frozen=True)
class Row:
    entry: Entry
    link: str
    cells: dict[str, Cell]
    breakdown: dict[str, Cell]
    """By type of question, or by problem."""


@dataclass(frozen=True)
class Board:
    task: str
    rows: list[Row]

    @property
    def title(self) -> str:
        return _TASKS.get(self.task, self.task)

    @property
    def columns(self) -> list[str]:
        """Those in which some run has more than 0 to show."""
        names = dict.fromkeys(name for row in self.rows for name in row.cells)
        return [name for name in names if any(name in row.cells and row.cells[name].value for row in self.rows)]

    @property
    def breakdown(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.breakdown))

    def table(self, variants: dict[str, str]) -> pd.DataFrame:
        """The same figures, unrounded, for export."""
        figures = _EXAM_FIGURES if self.task == "chemo" else _MSQA_FIGURES
        records = [
            row.entry.model_dump(include={"model", "setting", "judge", "origin"})
            | {"variant": variants[row.entry.run]}
            | {name: getattr(row.entry, own) for own, name in figures.items()}
            | {name: cell.value for name, cell in (row.cells | row.breakdown).items()}
            | {"cost": dollars(row.entry.cost), "note": "; ".join(row.entry.flags), "run": row.entry.run}
            for row in self.rows
        ]
        return pd.DataFrame(records)


def boards(rows: Sequence[Row]) -> list[Board]:
    ranked = sorted(rows, key=lambda row: row.entry.rank)
    tasks = dict.fromkeys([*_TASKS, *(row.entry.task for row in rows)])
    return [Board(task, own) for task in tasks if (own := [row for row in ranked if row.entry.task == task])]


def row_of(run: Run, entry: Entry, counts: Counts) -> Row:
    def link(**filters: str) -> str:
        return "items.html#" + urlencode({"run": run.name, **filters})

    def cell(value: float | None, form: str = ",", hint: str = "", share: float | None = None, **filters: str) -> Cell:
        return Cell(value, "" if value is None else format(value, form), link(**filters), hint, share)

    summary = run.manifest["summary"]
    if entry.task == "chemo":
        cells, breakdown = _exam_cells(summary, cell), _problem_cells(summary, cell)
    else:
        cells, breakdown = _msqa_cells(summary, counts, cell), _type_cells(entry, counts, cell)
    cells["truncated"] = cell(summary["truncated"], tag="truncated")
    return Row(entry, link(), cells, breakdown)


def _msqa_cells(summary: dict[str, Any], counts: Counts, cell: Callable[..., Cell]) -> dict[str, Cell]:
    outcomes = ("correct", "wrong", "unanswered", "unjudged", "failed")
    cells = {outcome: cell(counts.outcome(outcome), outcome=outcome) for outcome in outcomes}
    if "by_rule" in summary:
        for rule in RULES:
            hint = f"Percent correct by the {rule} rule"
            cells[f"{rule} rule"] = cell(summary["by_rule"][rule], ".1f", hint, rule=rule, outcome="correct")
    if "labels" in summary:
        hint = "Counted among the correct"
        cells["mostly correct"] = cell(summary["labels"]["mostly correct"], ",", hint, tag="judged mostly correct")
    if "repaired" in summary:
        hint = "Percent correct of the answers whose judgment could be put back"
        cells["repaired"] = cell(summary["repaired"]["accuracy"], ".1f", hint, tag="correct once repaired")
    return cells


def _type_cells(entry: Entry, counts: Counts, cell: Callable[..., Cell]) -> dict[str, Cell]:
    cells = {}
    replies = sum(outcomes.total() - outcomes["failed"] for outcomes in counts.by_type.values())
    for name, outcomes in sorted(counts.by_type.items()):
        if (n := outcomes.total() - outcomes["failed"]) and entry.score is not None:
            share = outcomes["correct"] / n
            low, high = wilson(share, n * max(1, entry.covered) / replies)  # questions count, not their repeats
            hint = f"{outcomes['correct']:,} of {n:,}; 95% interval {100 * low:.0f} to {100 * high:.0f}"
            cells[name] = cell(100 * share, ".1f", hint, share, type=name)
    return cells


def _exam_cells(summary: dict[str, Any], cell: Callable[..., Cell]) -> dict[str, Cell]:
    olympiad = summary["olympiad"] or {}
    medal = f"Of {olympiad['out_of']:g}; medal: {olympiad['medal'] or 'none'}" if olympiad else ""
    lost = summary["max_points"] - summary["points"] - summary["undecided"] - summary["not_asked"]
    repeats = summary["repeat_scores"] if len(summary["repeat_scores"]) > 1 else []
    return {
        "worst repeat": cell(min(repeats, default=None), ".1f"),
        "best repeat": cell(max(repeats, default=None), ".1f"),
        "points by rule": cell(summary["by_rule"], ".1f", tag="points by rule"),
        "points by judge": cell(summary["by_judge"], ".1f", tag="points by the judge"),
        "points undecided": cell(summary["undecided"], ".1f", tag="undecided points"),
        "points lost": cell(max(0, round(lost, 4)), ".1f", tag="lost points"),
        "olympiad scale": cell(olympiad.get("score"), ".1f", medal),
        "similarity": cell(summary["similarity"], ".2f", "The judge's rating, from 0 to 1; supplementary"),
        "parts unanswered": cell(summary["unanswered"], outcome="unanswered"),
        "failed": cell(summary["failed"], tag="failed call"),
    }


def _problem_cells(summary: dict[str, Any], cell: Callable[..., Cell]) -> dict[str, Cell]:
    cells = {}
    for problem in summary["problems"]:
        if problem["not_asked"] < problem["max_points"]:
            name, points, most = problem_type(problem["id"]), problem["points"], problem["max_points"]
            hint = f"{problem['title'] or name}: {points:g} of {most:g} points, {problem['undecided']:g} undecided"
            cells[name] = replace(
                cell(points, "g", hint, points / most, type=name), text=f"{round(points, 2):g} / {most:g}"
            )
    return cells
