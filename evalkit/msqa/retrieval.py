"""BM25 retrieval with the very scores of `rank_bm25.BM25Okapi`, from one sparse matrix."""

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import inside, read_records, read_text
from evalkit.paths import SAMPLE

CORPUS_FILE = "msqa/baselines/rag_db/rag_database.json"  # below the downloads folder
_SCORES_AT_ONCE = 2_000_000
_TEXT_FIELDS = ("text", "paragraph", "content", "contents", "passage")


class Retriever:
    """As in the paper, tokens are what `split(" ")` gives, with their case kept."""

    def __init__(self, paragraphs: Sequence[str]) -> None:
        import numpy as np
        from rank_bm25 import BM25Okapi
        from scipy.sparse import csr_array

        if not any(paragraph.strip() for paragraph in paragraphs):
            raise InputError("the corpus is empty")
        bm25 = BM25Okapi([paragraph.split(" ") for paragraph in paragraphs])
        self._terms = {term: index for index, term in enumerate(bm25.idf)}
        terms = np.fromiter(map(self._terms.__getitem__, chain.from_iterable(bm25.doc_freqs)), int)
        counts = np.fromiter(chain.from_iterable(counts.values() for counts in bm25.doc_freqs), int)
        documents = np.repeat(np.arange(len(paragraphs)), [len(counts) for counts in bm25.doc_freqs])
        # The operations keep BM25Okapi's order, so that scores agree to the last bit and ties fall the same way.
        damping = bm25.k1 * (1 - bm25.b + bm25.b * np.array(bm25.doc_len) / bm25.avgdl)
        weights = np.array(list(bm25.idf.values()))[terms] * (counts * (bm25.k1 + 1) / (counts + damping[documents]))
        self._weights = csr_array((weights, (terms, documents)), shape=(len(self._terms), len(paragraphs)))

    def top(self, queries: Sequence[str], k: int = 5) -> list[list[int]]:
        """Per query, the indexes of its `k` best paragraphs, best first. Warns of queries that match nothing."""
        if isinstance(queries, str) or k < 1:
            raise InputError("top takes a list of queries, and a k of at least 1")
        best, unmatched = [], 0
        for scores in self.scores(queries):
            best.append(scores.argsort()[::-1][:k].tolist())
            unmatched += not scores.any()
        if unmatched:
            message = (
                f"{unmatched} of {len(queries)} queries match nothing in the corpus, and got arbitrary paragraphs."
            )
            warnings.warn(message, stacklevel=2)
        return best

    def scores(self, queries: Sequence[str]) -> Iterator[Any]:
        """Per query, the array that `BM25Okapi.get_scores` gives."""
        import numpy as np
        from scipy.sparse import csr_array

        step = max(1, _SCORES_AT_ONCE // self._weights.shape[1])
        for start in range(0, len(queries), step):
            rows = [[self._terms[t] for t in q.split(" ") if t in self._terms] for q in queries[start : start + step]]
            ends = np.cumsum([0, *map(len, rows)])
            terms = np.fromiter(chain.from_iterable(rows), int)
            # A repeated word stays a repeated entry, so it is added in the query's order.
            words = csr_array((np.ones(len(terms)), terms, ends), shape=(len(rows), len(self._terms)))
            yield from (words @ self._weights).toarray()


def load_corpus(name: str, data: Path = Path("data/downloads")) -> list[str]:
    """The paragraphs of the sample's corpus, the fetched one, a JSON or JSON Lines file, or text files."""
    path = {"sample": SAMPLE / "corpus.json", "msqa": data / CORPUS_FILE}.get(name, Path(name).expanduser())
    if name == "msqa" and not path.exists():
        raise InputError(f"{path} is missing. Bring it with `evalkit fetch msqa`.")
    if path.is_dir():
        names = sorted(file.relative_to(path) for file in path.rglob("*") if file.suffix.lower() in (".txt", ".md"))
        files = [inside(path, name) for name in names if not any(part.startswith(".") for part in name.parts)]
        paragraphs = [paragraph for file in files for paragraph in _paragraphs(file)]
    elif path.suffix.lower() in (".txt", ".md"):
        paragraphs = _paragraphs(path)
    else:
        paragraphs = [_text(f"{path}, {place}", record) for place, record in read_records(path)]
    if not any(paragraph.strip() for paragraph in paragraphs):
        raise InputError(f"{path}: the corpus is empty" + " (it needs .txt or .md files)" * path.is_dir())
    return paragraphs


def _paragraphs(path: Path) -> list[str]:
    """Blocks between empty lines. Line breaks within one become spaces, at which alone the tokens are split."""
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n", read_text(path)) if block.strip()]


def _text(place: str, record: Any) -> str:
    if isinstance(record, dict):
        record = next((value for name, value in record.items() if name.strip().lower() in _TEXT_FIELDS), None)
    if not isinstance(record, str):
        raise InputError(f'{place}: a paragraph must be a string, or an object with a "text" field')
    return record
