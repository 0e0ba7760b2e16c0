"""A run's items as scripts for the browser, since a page that is opened from disk may not fetch JSON.

What the filters need is in one file per run. The long texts are in chunks, of which an opened item loads one.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evalkit.files import write_text
from evalkit.msqa.yes_no import RULES
from evalkit.runs import Item, Run

CHUNK = 100

_LISTED = ("id", "repeat", "question", "reference", "reply", "extracted", "outcome", "reason", "points", "max_points")
_DIGESTED = {
    "type",
    "problem",
    "truncated",
    "needs_figure",
    "in_form",
    "marks",
    "by_rule",
    "by_judge",
    "undecided",
    *RULES,
}


@dataclass
class Counts:
    """What the leaderboards need beyond a run's summary."""

    by_type: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def outcome(self, name: str) -> int:
        return sum(outcomes[name] for outcomes in self.by_type.values())


def write_items(run: Run, folder: Path, key: str) -> Counts:
    """Write `key`/rows.js and its chunks below `folder`."""
    rows, details = [], []
    counts = Counts()
    for item in run.read_items():
        row = _row(item)
        counts.by_type[row["type"]][row["outcome"]] += 1
        rows.append(row)
        details.append(_details(item))
    write_script(folder, f"{key}/rows", rows)
    for start in range(0, len(details), CHUNK):
        write_script(folder, f"{key}/{start // CHUNK}", details[start : start + CHUNK])
    return counts


def write_script(folder: Path, name: str, value: Any) -> None:
    content = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    write_text(folder / f"{name}.js", f"receive({json.dumps(name)}, {content});\n")


def problem_type(problem: str) -> str:
    return f"problem {problem}"


def _row(item: Item) -> dict[str, Any]:
    row = {name: item[name] for name in _LISTED if name in item}
    row["type"] = problem_type(item["problem"]) if "problem" in item else item["type"]
    row["tags"] = [tag for tag, applies in _tags(item).items() if applies]
    if item.keys() >= set(RULES):
        row["rules"] = {rule: item[rule] for rule in RULES}
    if "marks" in item:
        for name, side in (("extracted", "read"), ("reference", "expected")):
            row[name] = "\n".join(f"{mark['name']}: {mark[side]}" for mark in item["marks"] if mark[side])
    return row


def _tags(item: Item) -> dict[str, Any]:
    tags = {"truncated": item["truncated"], f"judged {item.get('judgment')}": item.get("judgment")}
    if "marks" not in item:
        return tags | {
            "rules disagree": len({item.get(rule) for rule in RULES}) > 1,
            "correct once repaired": item.get("repaired_outcome") == "correct",
        }
    return tags | {
        "lost points": item["error"] is None and item["points"] + item["undecided"] < item["max_points"] - 1e-6,
        "points by rule": item["by_rule"],
        "points by the judge": item["by_judge"],
        "undecided points": item["undecided"],
        "failed call": item["error"] is not None,
        "not in the answer form": item["outcome"] != "failed" and item["reply"] and not item["in_form"],
        "rejected by the audit": any(event.get("verdict") == "reject" for event in item["trace"]),
        "needs a figure": item["needs_figure"],
        "structure": any(m["kind"] == "structure" for mark in item["marks"] for m in (mark, *mark["members"])),
    }


def _details(item: Item) -> dict[str, Any]:
    """Every other field that holds something, so that one which a later version adds is shown too."""
    details = {
        name: value
        for name, value in item.items()
        if name not in _LISTED and name not in _DIGESTED and value not in (None, "", [], {})
    }
    if item.get("marks"):
        from evalkit.chemo.marks import Mark
        from evalkit.chemo.marksheet import marks_html

        details["marks"] = marks_html([Mark.model_validate(mark) for mark in item["marks"]], styled=False)
    return details
