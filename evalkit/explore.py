"""Questions that cut across runs, each answered as a table of the items concerned. See notebooks/explore.ipynb."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from evalkit.chemo.marks import PartMark
from evalkit.errors import InputError, did_you_mean
from evalkit.listing import Entry
from evalkit.msqa import tables
from evalkit.msqa.audits.marks import MARKED, read_marks
from evalkit.msqa.retrieval import CORPUS_FILE, Retriever, load_corpus
from evalkit.results import Results, described

__all__ = ["changes", "failed_by_all", "losses", "marks", "overview", "sources"]

_WHO = ["model", "setting", "variant"]
_WHENCE = ["origin", "note", "run"]


def overview(results: Results) -> pd.DataFrame:
    """A row per run, as `evalkit runs` lists them."""
    rows = [Entry.of(run).model_dump() | about for run, about in described(results.runs())]
    return pd.DataFrame(rows, columns=["task", *_WHO, "judge", "score", "low", "high", "state", *_WHENCE]).round(1)


def failed_by_all(results: Results, task: str = "msqa-binary") -> pd.DataFrame:
    """The questions that no reply of any run got right, those that most models tried first.

    A failed call or a missing verdict is no attempt.
    """
    kept = ["id", "type", "question", "reference"]
    rows = [
        {name: item[name] for name in (*kept, "outcome")} | {"model": run.manifest["model"]}
        for run in results.runs(task)
        for item in read_marks(run)
        if item["outcome"] in MARKED
    ]
    items = pd.DataFrame(rows, columns=[*kept, "outcome", "model"])
    missed = items[~items["id"].isin(items.loc[items["outcome"] == "correct", "id"])]
    table = missed.groupby(kept, sort=False, as_index=False).agg(
        models=("model", "nunique"),
        replies=("outcome", "size"),
        unanswered=("outcome", lambda outcomes: (outcomes == "unanswered").sum()),
    )
    return table.sort_values(["models", "replies"], ascending=False, kind="stable", ignore_index=True)


def changes(results: Results, of: str = "cot") -> pd.DataFrame:
    """The replies that `of` ("cot" or "rag") broke or fixed, against the model's nearest run without it.

    Replies are paired by question and repeat, and both sides are read by one rule.
    """
    if of not in ("cot", "rag"):
        raise InputError(f"changes compares runs with and without cot or rag, not {of!r}")
    rule, runs = tables.rule_for(results), {run.name: run for run in results.runs("msqa")}
    rows = []
    for pair in tables.effect(results, of, rule).dropna(subset="base_run").to_dict("records"):
        without = {(item["id"], item["repeat"]): item for item in read_marks(runs[pair["base_run"]])}
        for item in read_marks(runs[pair["run"]]):
            base = without.get((item["id"], item["repeat"]), {"outcome": None})
            before, after = (side.get(rule, side["outcome"]) for side in (base, item))
            if before in MARKED and after in MARKED and (before == "correct") != (after == "correct"):
                change = "broke" if before == "correct" else "fixed"
                rows.append(pair | item | {"change": change, "before": before, "after": after})
    shown = ["change", "id", "before", "after", "truncated", "question", "reply"]
    return pd.DataFrame(rows, columns=["task", *_WHO, *shown, *_WHENCE, "base_run"])


def sources(results: Results, corpus: str | None = None, data: str | Path = "data/downloads") -> pd.DataFrame:
    """For each marked reply made with retrieval, whether the question's source was among its paragraphs.

    No data set says which paragraph that is, so it is estimated from the long reference answer, which the retriever
    never saw. Questions with no clear source are left out, and so are runs on another corpus than `corpus`, which is
    by default MSQA's for its questions and otherwise the sample's.
    """
    columns = ["task", *_WHO, "id", "found", "rank", "correct", "question", "source", *_WHENCE]
    runs = [run for run in results.runs("msqa") if "rag" in run.manifest["setting"].split("+")]
    questions = tables.questions_of(results) if runs else None
    corpus = corpus or ("msqa" if results.dataset.startswith("msqa") else "sample")
    if questions and corpus == "msqa" and not Path(data, CORPUS_FILE).exists():
        warnings.warn("MSQA's corpus is missing. Bring it with `evalkit fetch msqa`.", stacklevel=2)
        questions = None
    if questions is None:
        return pd.DataFrame(columns=columns)
    paragraphs = load_corpus(corpus, Path(data))
    source_of = _sources({one.id: one.answer for one in questions.questions}, paragraphs)
    known, rule = set(paragraphs), tables.rule_for(results)
    rows = []
    for run, about in described(runs):
        for item in read_marks(run):
            given, source, outcome = item["paragraphs"], source_of.get(item["id"]), item.get(rule, item["outcome"])
            if given and source and known.issuperset(given) and outcome in MARKED:
                rank = given.index(source) + 1 if source in given else None
                facts = {"found": bool(rank), "rank": rank, "correct": outcome == "correct", "source": source}
                rows.append(about | {"id": item["id"], "question": item["question"]} | facts)
    return pd.DataFrame(rows, columns=columns).astype({"rank": "Int64"})


def losses(results: Results) -> pd.DataFrame:
    """Each ChemO answer that lost points, with the reason, the costliest first. Undecided points are not lost."""
    rows = []
    for run, about in described(results.runs("chemo")):
        for item in run.read_items():
            for mark in item["marks"]:
                lost = round(mark["max_points"] - mark["by_rule"] - mark["by_judge"] - mark["undecided"], 6)
                if lost > 0:
                    place = {"part": item["id"], "repeat": item["repeat"], "answer": mark["name"]}
                    rows.append(about | mark | place | {"lost": lost})
    shown = ["part", "repeat", "answer", "kind", "status", "lost", "read", "expected", "reason"]
    table = pd.DataFrame(rows, columns=[*_WHO, *shown, *_WHENCE])
    return table.sort_values("lost", ascending=False, kind="stable", ignore_index=True)


def marks(results: Results, run: str, part: str, repeat: int = 0) -> PartMark:
    """A part's marks in the ChemO run of that name. Jupyter shows them with the molecules drawn."""
    runs = {one.name: one for one in results.runs("chemo")}
    if run not in runs:
        raise InputError(f"there is no ChemO run named {run!r} on {results.dataset}.{did_you_mean(run, runs)}")
    items = {item["id"]: item for item in runs[run].read_items() if item["repeat"] == repeat}
    if part not in items:
        raise InputError(f"{run} has no part {part!r} in repeat {repeat}.{did_you_mean(str(part), items)}")
    return PartMark.model_validate(items[part])


def _sources(answers: dict[str, str], paragraphs: Sequence[str]) -> dict[str, str]:
    """The paragraph that BM25 and TF-IDF both find closest to an answer. Either alone is often misled."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    def words(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.lower()))

    weights = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit(paragraphs)
    by_tfidf = weights.transform(answers.values()) @ weights.transform(paragraphs).T
    by_bm25 = Retriever(list(map(words, paragraphs))).scores(list(map(words, answers.values())))
    return {
        id_: paragraphs[bm25.argmax()]
        for id_, tfidf, bm25 in zip(answers, by_tfidf, by_bm25, strict=True)
        if tfidf.nnz and tfidf.argmax() == bm25.argmax()
    }
