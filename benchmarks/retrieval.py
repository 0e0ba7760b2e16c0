"""Our retrieval against `BM25Okapi.get_top_n`: 1,757 queries on 6,000 paragraphs, with building the index.

The text is generated, with Zipf's word frequencies and the lengths of real paragraphs and questions.
`get_top_n` is timed on some of the queries, and scaled to all of them, unless --full is given.
"""

import argparse
import json
import time

import numpy as np
import scipy.sparse  # noqa: F401 (so that importing it is not timed)
from rank_bm25 import BM25Okapi

from evalkit.msqa import Retriever

PARAGRAPHS, QUERIES, VOCABULARY = 6000, 1757, 60_000


def texts(count: int, mean_words: int, random: np.random.Generator) -> list[str]:
    frequencies = 1 / np.arange(1, VOCABULARY + 1)
    lengths = random.poisson(mean_words, count) + 1
    words = random.choice(VOCABULARY, lengths.sum(), p=frequencies / frequencies.sum())
    return [" ".join(f"w{word}" for word in text) for text in np.split(words, lengths.cumsum()[:-1])]


def measure(timed_queries: int) -> dict[str, float]:
    random = np.random.default_rng(0)
    paragraphs, queries = texts(PARAGRAPHS, 120, random), texts(QUERIES, 22, random)

    start = time.perf_counter()
    retriever = Retriever(paragraphs)
    ours = retriever.top(queries)
    our_seconds = time.perf_counter() - start

    start = time.perf_counter()
    reference = BM25Okapi([paragraph.split(" ") for paragraph in paragraphs])
    indexed = time.perf_counter()
    timed = queries[:timed_queries]
    theirs = [reference.get_top_n(query.split(" "), range(PARAGRAPHS), n=5) for query in timed]
    their_seconds = indexed - start + (time.perf_counter() - indexed) * QUERIES / len(timed)

    pairs = zip(retriever.scores(timed), (reference.get_scores(query.split(" ")) for query in timed), strict=True)
    same = theirs == ours[: len(timed)] and all(np.array_equal(*pair) for pair in pairs)
    return {
        "ours_s": our_seconds,
        "get_top_n_s": their_seconds,
        "ratio": their_seconds / our_seconds,
        "same_scores": same,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="time get_top_n on every query")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    figures = measure(QUERIES if arguments.full else 200)
    text = "evalkit {ours_s:.2f} s, get_top_n {get_top_n_s:.1f} s: {ratio:.0f} times faster; same scores: {same_scores}"
    print(json.dumps(figures) if arguments.json else text.format(**figures))
