"""Do the judgments belong to their answers? The tables of what `alignment.realign` found when a run was read in."""

from collections.abc import Sequence

import pandas as pd

from evalkit.msqa.audits.marks import shortened
from evalkit.results import described
from evalkit.runs import Run

_FINDINGS = {True: "misaligned", False: "aligned", None: "too few records to tell"}
_ABOUT = ["model", "setting", "variant", "judge"]


def alignment_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per judged run: the evidence, and the accuracy as released, as repaired, and at its bounds."""
    rows = []
    for run, about in described(runs):
        summary = run.manifest["summary"]
        if summary["accuracy"] is None:
            continue
        evidence, repaired = summary.get("alignment", {}), summary.get("repaired", {})
        rows.append(
            about
            | {
                "finding": _FINDINGS[summary["misaligned"]] if evidence else "judged here, so nothing can shift",
                "misaligned": summary["misaligned"],
                "n": summary["n"],
                "judgments": sum(summary["labels"].values()),
                "about_own": evidence.get("own"),
                "about_other": evidence.get("elsewhere"),
                "accuracy_released": summary["accuracy"],
                "put_back": repaired.get("moved"),
                "lost": repaired.get("lost"),
                "n_repaired": repaired.get("n"),
                "accuracy_repaired": repaired.get("accuracy"),
                "bound_low": repaired.get("low"),
                "bound_high": repaired.get("high"),
            }
        )
    figures = ["finding", "misaligned", "n", "judgments", "about_own", "about_other", "accuracy_released", "put_back"]
    figures += ["lost", "n_repaired", "accuracy_repaired", "bound_low", "bound_high"]
    return pd.DataFrame(rows, columns=[*_ABOUT, *figures, "origin", "note", "run"])


def moves_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per answer of a misaligned run whose judgment was found on another record, or was lost."""
    rows = [
        about
        | {"id": item["id"], "question": shortened(item["question"], 100), "released": item["judgment"]}
        | {"repaired": item["repaired_judgment"] or "lost", "found_on": item["judgment_from"]}
        | {"reasoning": shortened(item["repaired_reason"]) if item["judgment_from"] else ""}
        for run, about in described(runs)
        if run.manifest["summary"]["misaligned"]
        for item in run.read_items()
        if item["judgment_from"] not in (None, item["id"]) or item["repaired_outcome"] == "unjudged"
    ]
    moves = ["id", "question", "released", "repaired", "found_on", "reasoning"]
    return pd.DataFrame(rows, columns=[*_ABOUT, *moves, "origin", "note"])
