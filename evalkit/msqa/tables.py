"""MSQA's tables, from run folders alone. Every row keeps its n, its interval, its origin and its run's flags."""

from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from evalkit.errors import InputError
from evalkit.msqa.judge import LABELS
from evalkit.msqa.marking import accuracy
from evalkit.msqa.questions import Dataset, kept_path, load_dataset
from evalkit.msqa.release import ORIGIN, PAPER_JUDGE, models
from evalkit.msqa.yes_no import RULES, require_rule
from evalkit.paths import REFERENCE
from evalkit.results import Results, described, short_name
from evalkit.runs import Item, Run
from evalkit.sheets import Row, read_table

GROUPS = ("proprietary", "open", "domain-tuned", "other")
_FIGURES = ["n", "correct", "accuracy", "ci_low", "ci_high"]
_WHO = ["group", "model", "setting", "variant"]
_WHENCE = ["origin", "note", "run"]
_LABEL_COLUMNS = {f"judged_{label.replace(' ', '_')}": label for label in LABELS}
_READ = ("id", "type", "outcome", "judgment", "truncated", *RULES)


def rule_for(results: Results, rule: str | None = None) -> str:
    """One rule for a whole table: the paper's where released replies are in it, and otherwise ours."""
    require_rule(rule)
    released = any(run.manifest["origin"] == ORIGIN for run in results.runs("msqa"))
    return rule or ("keyword" if released else "verdict")


def long_answers(results: Results) -> pd.DataFrame:
    """Accuracy of each run of long answers, with the count of each label."""
    rows = []
    for about, run in _runs(results, "msqa-long"):
        summary = run.manifest["summary"]
        labels = {column: summary["labels"][label] for column, label in _LABEL_COLUMNS.items()}
        rows.append(about | summary | labels | {"correct": None if summary["accuracy"] is None else summary["correct"]})
    counts = [
        *_LABEL_COLUMNS,
        "unanswered",
        "unjudged",
        "truncated",
        "failed",
    ]
    return _table(rows, [*_WHO, "judge", *_FIGURES, *counts, *_WHENCE])


def binary(results: Results, rule: str) -> pd.DataFrame:
    """Accuracy of each run of YES/NO questions under `rule`, with all three rules beside it."""
    rows = []
    for about, run in _runs(results, "msqa-binary"):
        summary = run.manifest["summary"]
        rows.append(about | summary | summary["by_rule"] | _accuracy(_marks(run), rule) | {"rule": rule})
    return _table(rows, [*_WHO, "rule", *_FIGURES, *RULES, "unanswered", "truncated", "failed", *_WHENCE])


def effect(results: Results, of: str, rule: str) -> pd.DataFrame:
    """Each run with `of` ("cot" or "rag") against its nearest run without, on the questions that both answered."""
    rows = []
    runs = [(about, run) for about, run in _runs(results, "msqa") if run.manifest["summary"]["accuracy"] is not None]
    for about, run in runs:
        if of not in (parts := about["setting"].split("+")):
            continue
        without = {**about, "setting": "+".join(part for part in parts if part != of) or "direct"}
        alike = ("task", "model", "setting", "judge", "origin")
        bases = [pair for pair in runs if all(pair[0][name] == without[name] for name in alike)]
        marked_by = {"marked_by": rule if about["task"] == "msqa-binary" else about["judge"]}
        after = _marks(run)
        if not bases:
            alone = {f"{name}_with": value for name, value in _accuracy(after, rule).items()}
            rows.append(about | marked_by | alone | {"note": _joined(about["note"], f"no run without {of}")})
            continue
        base_about, base = max(bases, key=lambda pair: _likeness(pair[1], run))
        before = _marks(base)
        shared = set.intersection(*({i["id"] for i in side if i["outcome"] != "failed"} for side in (before, after)))
        row: dict[str, Any] = (
            about | marked_by | {"base_run": base.name, "note": _joined(base_about["note"], about["note"])}
        )
        for side, items in {"without": before, "with": after}.items():
            figures = _accuracy([item for item in items if item["id"] in shared], rule)
            row |= {f"{name}_{side}": value for name, value in figures.items()}
        known = None not in (row["accuracy_with"], row["accuracy_without"])
        rows.append(row | {"change": row["accuracy_with"] - row["accuracy_without"] if known else None})
    sides = [f"{name}_{side}" for side in ("without", "with") for name in ("n", "accuracy", "ci_low", "ci_high")]
    return _table(rows, ["task", *_WHO, "marked_by", *sides, "change", *_WHENCE, "base_run"])


def by_type(results: Results, rule: str) -> pd.DataFrame:
    """Accuracy of each run on each type of question."""
    rows = []
    for about, run in _runs(results, "msqa"):
        marks = _marks(run)
        for kind in sorted({item["type"] for item in marks}):
            items = [item for item in marks if item["type"] == kind]
            if about["task"] == "msqa-long":
                rows.append(about | {"type": kind, "marked_by": about["judge"]} | _accuracy(items, rule))
            else:
                others = {name: _accuracy(items, name)["accuracy"] for name in RULES}
                rows.append(about | {"type": kind, "marked_by": rule} | _accuracy(items, rule) | others)
    return _table(rows, ["task", *_WHO, "marked_by", "type", *_FIGURES, *RULES, "unjudged", *_WHENCE])


def questions_of(results: Results) -> Dataset | None:
    """The data set behind the runs, from the copy that a run leaves beside them."""
    if results.dataset == "sample":
        return load_dataset("sample")
    paths = (kept_path(results.out, run.manifest["dataset"]["hash"]) for run in results.runs("msqa"))
    return next((load_dataset(str(path)) for path in paths if path.exists()), None)


def composition(results: Results) -> pd.DataFrame:
    """The questions by type and by label, beside the counts published for the whole of MSQA."""
    dataset = questions_of(results)
    questions = dataset.questions if dataset else ()
    reference = {row["value"]: row for row in read_table(REFERENCE / "msqa_composition.csv", ["value", "published"])}
    rows = []
    for by, field in {"type": "question_type", "label": "true_false_question_answer"}.items():
        counts = Counter(getattr(question, field) or "unknown" for question in questions)
        for value, n in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])):
            row = {"by": by, "value": value, "n": n, "percent": 100 * n / len(questions)}
            if value in reference:
                row |= {"published_for_msqa": _number(reference[value]), "source": reference[value]["source"]}
            rows.append(row)
    return _table(rows, ["by", "value", "n", "percent", "published_for_msqa", "source"])


def published(results: Results, figures: str | Path | None = None) -> pd.DataFrame:
    """Published accuracies beside those recomputed from the released replies, under the paper's rules."""
    tables = (long_answers(results).assign(task="msqa-long"), binary(results, "keyword").assign(task="msqa-binary"))
    ours = [row for table in tables for row in table.to_dict("records") if row["origin"] == ORIGIN]
    ours = [row for row in ours if row.get("judge", "") in (PAPER_JUDGE, "")]
    rows = []
    for entry in read_table(
        Path(figures or REFERENCE / "msqa_published.csv"), ["model", "task", "setting", "published"]
    ):
        row: dict[str, Any] = {name: entry[name].strip() for name in ("model", "task", "setting", "source")}
        found = [r for r in ours if (r["task"], r["setting"]) == (row["task"], row["setting"])]
        found = [r for r in found if row["model"] in (r["model"], f"best {r['group']}")]
        best = max(found, key=lambda r: -1 if pd.isna(r["accuracy"]) else r["accuracy"], default=None)
        row["published"] = _number(entry)
        if best is None:
            rows.append(row | {"note": "no released replies at hand"})
            continue
        whole = results.dataset == "msqa"
        row |= {name: best[name] for name in ("n", "ci_low", "ci_high", "run")} | {"recomputed": best["accuracy"]}
        if whole and row["published"] is not None:
            row["difference"] = best["accuracy"] - row["published"]
        which = f"here {best['model']}" if best["model"] != row["model"] else ""
        rows.append(row | {"note": _joined(which, "" if whole else "not the whole of MSQA", best["note"])})
    figures_columns = ["published", "recomputed", "n", "ci_low", "ci_high", "difference"]
    return _table(rows, ["model", "task", "setting", *figures_columns, "source", "note", "run"])


def _runs(results: Results, task: str) -> list[tuple[dict[str, Any], Run]]:
    grouped = []
    for run, about in described(results.runs(task)):
        known = models().get(short_name(about["model"]).lower())
        grouped.append((about | {"group": known["group"] if known else "other"}, run))
    return sorted(grouped, key=lambda pair: (pair[0]["task"], GROUPS.index(pair[0]["group"])))


def _marks(run: Run) -> list[Item]:
    return [{name: item[name] for name in _READ if name in item} for item in run.read_items()]


def _accuracy(items: list[Item], rule: str) -> dict[str, Any]:
    judged = any(item.get("judgment", True) for item in items) or all(i["outcome"] != "unjudged" for i in items)
    return accuracy(
        [item[rule if rule in item else "outcome"] for item in items], [item["id"] for item in items], judged=judged
    )


def _likeness(one: Run, other: Run) -> tuple[int, int]:
    """How many settings two runs share, and then how many replies the first has."""
    first, second = (run.manifest["settings"] | run.manifest["settings"].get("solver", {}) for run in (one, other))
    return sum(value == second.get(name) for name, value in first.items()), one.manifest["summary"]["n"]


def _number(row: Row) -> float | None:
    text = row["published"].strip().removesuffix("%").replace(",", ".")
    try:
        return float(text) if text else None
    except ValueError:
        raise InputError(f"{row.place}: published must be a number, not {row['published']!r}") from None


def _joined(*notes: str) -> str:
    return "; ".join(dict.fromkeys(part for note in notes for part in note.split("; ") if part))


def _table(rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns).round(2)
