import json
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rank_bm25 import BM25Okapi

from evalkit import InputError
from evalkit.msqa import Retriever
from evalkit.msqa.retrieval import load_corpus

texts = st.lists(st.sampled_from(["the", "The", "oxide", "grain", "creep", "", "α", "a\nb"]), max_size=9).map(" ".join)


def assert_same_as_rank_bm25(paragraphs, queries, k=5):
    reference, ours = BM25Okapi([paragraph.split(" ") for paragraph in paragraphs]), Retriever(paragraphs)
    indexes = list(range(len(paragraphs)))
    with warnings.catch_warnings(action="ignore"):
        assert ours.top(queries, k) == [reference.get_top_n(query.split(" "), indexes, k) for query in queries]
    for query, scores in zip(queries, ours.scores(queries), strict=True):
        assert scores.tolist() == reference.get_scores(query.split(" ")).tolist()


@given(st.lists(texts, max_size=30), st.lists(texts, max_size=5), st.integers(1, 8))
def test_scores_and_ties_are_those_of_rank_bm25(paragraphs, queries, k):
    assert_same_as_rank_bm25([*paragraphs, "oxide"], queries, k)


def test_on_a_real_corpus(shared):
    questions = json.loads((shared / "data/msqa/data/MSQA_Dataset.json").read_text())
    corpus = load_corpus(str(shared / "data/corpus/sofc_paragraphs.json"))
    assert_same_as_rank_bm25(corpus, [question["question"] for question in questions[:15]])


def test_queries_that_match_nothing_are_counted():
    with pytest.warns(UserWarning, match="1 of 2 queries match nothing"):
        Retriever(["grain growth", "creep rate", "band gap"]).top(["creep", "zzz"], k=1)


@pytest.mark.parametrize("paragraphs", [[], ["", " "]])
def test_an_empty_corpus_is_refused(paragraphs):
    with pytest.raises(InputError, match="empty"):
        Retriever(paragraphs)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.json", '["at 5 °C",\r\n "creep"]'),
        ("c.jsonl", '{"Text": "at 5 °C"}\r\n\r\n"creep"\r\n'),
        ("folder/a.txt", "at 5\r\n°C\r\n\r\n\r\ncreep\r\n"),
    ],
)
def test_corpus_forms(tmp_path, name, text, encoding):
    (tmp_path / "folder").mkdir()
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert load_corpus(name.split("/")[0]) == ["at 5 °C", "creep"]


def test_a_link_cannot_lead_out_of_a_corpus(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "private.txt").write_text("secret")
    (tmp_path / "corpus/a.txt").symlink_to(tmp_path / "private.txt")
    with pytest.raises(InputError, match="leaves the folder"):
        load_corpus("corpus")
