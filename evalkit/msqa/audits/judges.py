"""Can the judge be trusted? Two judges on the same replies: their agreement, and any taste for long answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from evalkit.files import digest
from evalkit.msqa.audits.marks import LEVEL, read_marks, repaired_note
from evalkit.msqa.judge import ACCEPTED, DEFAULT_JUDGE, LABELS
from evalkit.results import described
from evalkit.runs import Run
from evalkit.stats.agreement import cohen_kappa, slope_within
from evalkit.stats.intervals import percent
from evalkit.stats.paired import holm

FEWEST = 30  # replies, below which large-sample errors mislead
FEWEST_OF_EACH = 10  # accepted and rejected replies, for the slope on length
THIRDS = ("short", "middling", "long")

_ABOUT = ["model", "setting", "variant", "strong_judge", "judge"]
_SOURCE = ["origin", "note"]


@dataclass(frozen=True)
class Pair:
    """The replies that two judges have both marked, with the columns `strong`, `other` and `words`."""

    about: dict[str, Any]
    replies: pd.DataFrame


def judge_pairs(runs: Sequence[Run], strong: str = DEFAULT_JUDGE) -> list[Pair]:
    """Every two runs that hold the same replies under different judges. The judge named `strong` is the yardstick."""
    if len({run.manifest["judge"] for run in runs} - {None}) < 2:
        return []
    judged = [(run, about, _verdicts(run)) for run, about in described(runs) if run.manifest["judge"]]
    judged.sort(key=lambda entry: strong not in (entry[1]["judge"], entry[1]["judge"].rpartition("/")[2]))
    pairs = []
    for (first, one, yardstick), (second, other, verdicts) in combinations(judged, 2):
        if one["judge"] == other["judge"]:
            continue
        same = yardstick.merge(verdicts, on=["id", "reply", "words"], suffixes=("_strong", "_other"))
        # Different models give the same short reply now and then.
        if 2 * len(same) > len(set(yardstick["id"]) & set(verdicts["id"])):
            about = other | {"strong_judge": one["judge"], "note": repaired_note(first, second)}
            pairs.append(Pair(about, same.rename(columns={"label_strong": "strong", "label_other": "other"})))
    return pairs


def agreement_table(pairs: Sequence[Pair]) -> pd.DataFrame:
    """Agreement and Cohen's kappa, on the three labels and on accepting or rejecting."""
    rows = []
    for pair in pairs:
        labels = pair.replies[["strong", "other"]]
        accepted = labels.isin(ACCEPTED)
        shares = {"accepted_by_strong": 100 * accepted["strong"].mean(), "accepted": 100 * accepted["other"].mean()}
        for scale, verdicts in {"three labels": labels, "accepted or not": accepted}.items():
            rows.append(pair.about | {"scale": scale} | shares | agreement(verdicts["strong"], verdicts["other"]))
    figures = ["scale", "n", "accepted_by_strong", "accepted", "agreement", "kappa", "kappa_low", "kappa_high"]
    return pd.DataFrame(rows, columns=[*_ABOUT, *figures, "finding", *_SOURCE])


def agreement(first: Sequence[Any], second: Sequence[Any]) -> dict[str, Any]:
    """Two raters' agreement in percent, and their kappa."""
    kappa, same = cohen_kappa(list(first), list(second)), sum(a == b for a, b in zip(first, second, strict=True))
    row = {"n": len(first), "agreement": 100 * same / len(first), "kappa": kappa and kappa.value}
    if len(first) < FEWEST:
        return row | {"finding": "too few replies to tell"}
    if kappa is None:
        return row | {"finding": "both give one label only, so kappa is undefined"}
    low, high = kappa.interval
    finding = "agree beyond chance" if low > 1e-9 else "no clear agreement beyond chance"
    return row | {"kappa_low": max(low, -1), "kappa_high": min(high, 1), "finding": finding}


def confusion_table(pairs: Sequence[Pair]) -> pd.DataFrame:
    """A row per verdict of the strong judge, and a column per verdict of the other."""
    rows = []
    for pair, verdict in product(pairs, LABELS):
        others = pair.replies.loc[pair.replies["strong"] == verdict, "other"].tolist()
        counts = {label: others.count(label) for label in LABELS}
        rows.append(pair.about | {"strong_verdict": verdict, "n": len(others)} | counts)
    return pd.DataFrame(rows, columns=[*_ABOUT, "strong_verdict", "n", *LABELS, *_SOURCE])


def length_table(pairs: Sequence[Pair]) -> pd.DataFrame:
    """The other judge's acceptance by the strong judge's verdict, and by the third of all replies' lengths."""
    rows = []
    for pair in pairs:
        words = pair.replies["words"]
        thirds = np.searchsorted(words.quantile([1 / 3, 2 / 3]), words)
        for verdict, third in product(LABELS, range(len(THIRDS))):
            cell = pair.replies[(pair.replies["strong"] == verdict) & (thirds == third)]
            place = {"strong_verdict": verdict, "length": THIRDS[third], "median_words": cell["words"].median()}
            accepted = percent(int(cell["other"].isin(ACCEPTED).sum()), len(cell), "accepted")
            rows.append(pair.about | place | {"n": len(cell)} | accepted)
    figures = ["strong_verdict", "length", "median_words", "n", "accepted", "ci_low", "ci_high"]
    return pd.DataFrame(rows, columns=[*_ABOUT, *figures, *_SOURCE])


def verbosity_table(pairs: Sequence[Pair]) -> pd.DataFrame:
    """The points of acceptance that twice the length brings, with the strong judge's verdict held fixed."""
    figures = ["n", "points_per_doubling", "ci_low", "ci_high", "p", "p_holm", "finding"]
    table = pd.DataFrame([pair.about | _slope(pair.replies) for pair in pairs], columns=[*_ABOUT, *figures, *_SOURCE])
    table["p_holm"] = holm(table["p"])
    return table.assign(finding=list(map(_bias, table["points_per_doubling"], table["p_holm"])))


def _verdicts(run: Run) -> pd.DataFrame:
    rows = [
        (item["id"], digest(reply.encode("utf-8", "replace")), len(reply.split()), item["judgment"])
        for item in read_marks(run)
        if item["judgment"] and (reply := (item["reply"] or "").strip())
    ]
    return pd.DataFrame(rows, columns=["id", "reply", "words", "label"]).drop_duplicates(["id", "reply"])


def _slope(replies: pd.DataFrame) -> dict[str, Any]:
    accepted = replies["other"].isin(ACCEPTED)
    enough = len(replies) >= FEWEST and min(accepted.sum(), (~accepted).sum()) >= FEWEST_OF_EACH
    slope = slope_within(accepted, np.log2(replies["words"]), replies["strong"].tolist()) if enough else None
    if slope is None:
        return {"n": len(replies)}
    low, high = (100 * end for end in slope.interval)
    return {"n": len(replies), "points_per_doubling": 100 * slope.value, "ci_low": low, "ci_high": high, "p": slope.p}


def _bias(slope: float, p: float) -> str:
    if np.isnan(p):
        return "too few replies, or too little variety, to tell"
    return "no clear length bias" if p >= LEVEL else f"favours {'long' if slope > 0 else 'short'} answers"
