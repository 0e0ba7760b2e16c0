"""Are the differences real? Paired tests of two runs, on the questions that both have marked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any

import pandas as pd

from evalkit.commands import Done
from evalkit.errors import InputError
from evalkit.msqa.audits.marks import LEVEL, MARKED, find_run, read_marks, repaired_note, shortened
from evalkit.msqa.yes_no import RULES, require_rule
from evalkit.options import Compare
from evalkit.results import described
from evalkit.runs import Run
from evalkit.stats.paired import holm, paired_difference

FEWEST = 6  # independent questions or papers: fewer cannot give p < 0.05, whatever they show
KINDS = {"cot": "chain of thought against direct", "rag": "RAG against none", "models": "model against model"}

_FIGURES = ["n", "clusters", "accuracy_first", "accuracy_second", "difference", "ci_low", "ci_high", "gained", "lost"]
_COLUMNS = ["comparison", "task", "first", "second", "marked_by", *_FIGURES, "test", "p", "p_holm", "finding"]
_COLUMNS += ["difference_by_verdict", "setting", "origin", "note", "run_first", "run_second"]


@dataclass(frozen=True)
class _Scores:
    """A run's marks without its texts."""

    run: Run
    shares: dict[str, dict[str, float]]  # a rule, or "outcome" -> a question -> the share of its replies that are right
    papers: dict[str, str]
    repeated: bool


def compare(first: str | Path, second: str | Path, **options: Any) -> Done:
    """Do what `evalkit compare` does: test the second run against the first, and list the items that flipped."""
    chosen = Compare.parse({"first": str(first), "second": str(second), **options})
    runs = find_run(chosen.first, chosen.out), find_run(chosen.second, chosen.out)
    if len(tasks := [*dict.fromkeys(run.manifest["task"] for run in runs)]) > 1:
        raise InputError(f"a run of {tasks[0]} cannot be compared with one of {tasks[1]}")
    key = "id" if runs[0].manifest["dataset"]["hash"] == runs[1].manifest["dataset"]["hash"] else "question"
    before, after = (_scores(run, key) for run in runs)
    rule = _shared_rule(*runs)
    row = _test(before, after, rule)
    if not row["n"]:
        raise InputError(f"{runs[0].name} and {runs[1].name} share no question that both have marked")

    notes = [f"{run.name}: {note}" for run in runs if (note := repaired_note(run))]
    if runs[0].manifest["judge"] != runs[1].manifest["judge"]:
        notes.append("The runs have different judges, so the difference may be the judges'.")
    if abs(row.get("difference_by_verdict", row["difference"]) - row["difference"]) > 1e-6:
        notes.append(f"By the verdict rule the difference is {row['difference_by_verdict']:+.1f} points.")
    summary = {"first": runs[0].name, "second": runs[1].name, **row, "p_holm": row["p"]}
    summary |= {"finding": _finding(summary), "notes": notes, "flipped": _flipped(before, after, rule, key)}
    return Done(summary, _text(summary))


def differences_table(runs: Sequence[Run], rule: str | None = None) -> pd.DataFrame:
    """A row per pair of runs that differ in one thing. Holm's correction spans one kind of comparison on one task.

    YES/NO replies are marked by `rule`, or else by the rule that both runs follow, or else by `verdict`.
    """
    require_rule(rule)
    marked = [(run, about) for run, about in described(runs) if run.manifest["summary"]["accuracy"] is not None]
    scores = {run.name: _scores(run, "id") for run, _ in marked}
    rows = [
        {"comparison": KINDS[kind], "task": one["task"], "first": _name(one), "second": _name(other)}
        | _test(scores[first.name], scores[second.name], _shared_rule(first, second, rule))
        | {"origin": "; ".join(dict.fromkeys([one["origin"], other["origin"]])), "note": repaired_note(first, second)}
        | {"setting": other["setting"], "run_first": first.name, "run_second": second.name}
        for kind in KINDS
        for (first, one), (second, other) in permutations(marked, 2)
        if _differ_in(kind, one, other)
    ]
    table = pd.DataFrame(rows, columns=_COLUMNS)
    table["p_holm"] = table.astype({"p": float}).groupby(["comparison", "task"])["p"].transform(holm)
    return table.assign(finding=[_finding(row) for row in table.to_dict("records")])


def _differ_in(kind: str, first: dict[str, Any], second: dict[str, Any]) -> bool:
    if (first["task"], first["judge"]) != (second["task"], second["judge"]):
        return False
    if kind == "models":
        in_order = (first["model"].lower(), first["model"]) < (second["model"].lower(), second["model"])
        return bool(in_order and first["setting"] == second["setting"])
    plain, added = (set(about["setting"].split("+")) - {"direct"} for about in (first, second))
    return bool(first["model"] == second["model"] and kind not in plain and added == plain | {kind})


def _name(about: dict[str, Any]) -> str:
    return ", ".join(filter(None, (about["model"], about["setting"], about["variant"])))


def _shared_rule(first: Run, second: Run, chosen: str | None = None) -> str:
    if first.manifest["task"] == "msqa-long":
        return "outcome"
    rules = {run.manifest["summary"]["rule"] for run in (first, second)}
    return chosen or (rules.pop() if len(rules) == 1 else "verdict")


def _scores(run: Run, key: str) -> _Scores:
    hits: dict[str, dict[str, list[bool]]] = {name: defaultdict(list) for name in ("outcome", *RULES)}
    papers = {}
    for item in read_marks(run):
        if item["outcome"] in MARKED:
            papers[item[key]] = item["source"] or f"question {item[key]}"
            for name in hits.keys() & item.keys():
                hits[name][item[key]].append(item[name] == "correct")
    shares = {name: {question: sum(h) / len(h) for question, h in found.items()} for name, found in hits.items()}
    return _Scores(run, shares, papers, repeated=any(len(h) > 1 for h in hits["outcome"].values()))


def _test(first: _Scores, second: _Scores, rule: str) -> dict[str, Any]:
    before, after = first.shares[rule], second.shares[rule]
    shared = [question for question in before if question in after]
    judges = " and ".join(dict.fromkeys(str(scores.run.manifest["judge"]) for scores in (first, second)))
    row = {"marked_by": judges if rule == "outcome" else rule, "n": len(shared), "clusters": 0}
    if not shared:
        return row
    gains = [after[question] - before[question] for question in shared]
    found = paired_difference(gains, [first.papers[q] for q in shared], repeated=first.repeated or second.repeated)
    if rule in RULES:  # a gap between the two differences is the rule's doing
        by_verdict = [second.shares["verdict"][question] - first.shares["verdict"][question] for question in shared]
        row["difference_by_verdict"] = round(100 * sum(by_verdict) / len(shared), 10)
    return row | {
        "clusters": found.clusters,
        "accuracy_first": 100 * sum(before[question] for question in shared) / len(shared),
        "accuracy_second": 100 * sum(after[question] for question in shared) / len(shared),
        "difference": round(100 * found.mean, 10),
        "ci_low": 100 * found.low,
        "ci_high": 100 * found.high,
        "gained": sum(gain > 0 for gain in gains),
        "lost": sum(gain < 0 for gain in gains),
        "test": found.test,
        "p": found.p,
    }


def _finding(row: dict[str, Any]) -> str:
    if row["clusters"] < FEWEST:
        return "too few shared questions to tell" if row["n"] < FEWEST else "too few source papers to tell"
    if row["p_holm"] >= LEVEL:
        return "no clear difference"
    return "the second is better" if row["difference"] > 0 else "the second is worse"


def _flipped(first: _Scores, second: _Scores, rule: str, key: str) -> list[dict[str, Any]]:
    before, after = first.shares[rule], second.shares[rule]
    questions = {item[key]: (item["id"], item["question"]) for item in first.run.read_items()}
    return [
        {"id": id_, "question": wording, "first": before[question], "second": after[question]}
        for question, (id_, wording) in questions.items()
        if question in before and question in after and before[question] != after[question]
    ]


def _text(summary: dict[str, Any]) -> str:
    def mark(share: float) -> str:
        return {0.0: "wrong", 1.0: "correct"}.get(share, f"{share:.0%} correct")

    lines = [
        *(f"{run:<6}  {summary[f'accuracy_{run}']:5.1f}%  {summary[run]}" for run in ("first", "second")),
        f"On {summary['n']:,} shared questions from {summary['clusters']:,} sources, marked by {summary['marked_by']}:",
        f"  difference {summary['difference']:+.1f} points, second minus first "
        f"(95% interval {summary['ci_low']:+.1f} to {summary['ci_high']:+.1f})",
        f"  p = {summary['p']:.3g} ({summary['test']} test; Holm's correction leaves a single test as it is)",
        f"  {summary['finding']}",
        *(f"! {note}" for note in summary["notes"]),
        f"{len(summary['flipped']):,} flipped: {summary['gained']:,} gained, {summary['lost']:,} lost",
    ]
    for item in summary["flipped"]:
        lines.append(
            f"  {item['id']:>5}  {mark(item['first'])} -> {mark(item['second'])}  {shortened(item['question'], 90)}"
        )
    return "\n".join(lines)
