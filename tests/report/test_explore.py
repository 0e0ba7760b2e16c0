import json

import nbformat
import pytest
from scripted_runs import QUESTIONS, binary_run
from stub import error

import evalkit
from evalkit import explore
from evalkit.notebooks import execute
from evalkit.paths import NOTEBOOKS


@pytest.fixture
def results(made, monkeypatch, tmp_path):
    """The scripted runs, without the shipped ones."""
    monkeypatch.setattr("evalkit.runs.SAMPLE", tmp_path)
    return evalkit.Results("sample", made.out)


def test_a_question_is_failed_by_all_only_if_no_reply_is_right(stub, tmp_path):
    path = tmp_path / "five.json"
    path.write_text(json.dumps(QUESTIONS[:5]))
    replies = {"a": {1: "wrong", 2: "wrong", 3: "wrong", 4: "down"}, "b": {1: "mute", 3: "down", 4: "down"}}
    for model, odd in replies.items():

        def reply(number, right, wrong, odd=odd):
            return {"wrong": wrong, "mute": "Hm.", "down": error(400, "no")}.get(odd.get(number), right)

        run = binary_run(stub, tmp_path, model, reply, dataset=str(path))
    results = evalkit.Results(run.summary["dataset"], tmp_path)
    table = explore.failed_by_all(results)
    assert table[["id", "models", "unanswered"]].to_numpy().tolist() == [["1", 2, 1], ["3", 1, 0]]
    assert all(ask(results).empty for ask in (explore.changes, explore.sources, explore.losses))
    assert explore.failed_by_all(results, "msqa-long").empty


def test_what_chain_of_thought_broke_and_fixed_leaves_out_failed_calls(results):
    ids = explore.changes(results, "cot").groupby("change")["id"].agg(list).to_dict()
    assert ids == {"broke": ["7", "8"], "fixed": ["2", "3", "4", "5"]}


def test_whether_retrieval_found_the_source(stub, tmp_path):
    questions = [
        (QUESTIONS[0]["true_false_question"], "Methyl groups pack into helices."),
        (QUESTIONS[1]["true_false_question"], "Carbides retard pearlite."),
        (QUESTIONS[2]["true_false_question"], "Nothing of the kind."),
    ]
    rows = [{"true_false_question": q, "true_false_question_answer": "YES", "answer": a} for q, a in questions]
    corpus = [
        "isotactic polypropylene methyl helices",
        "chromium molybdenum austenite",
        "carbides pearlite",
        "x1",
        "y2",
    ]
    (tmp_path / "q.json").write_text(json.dumps(rows))
    (tmp_path / "c.json").write_text(json.dumps(corpus))
    run = binary_run(stub, tmp_path, "m", lambda *_: "YES", dataset="q.json", rag="c.json", k=1)
    results = evalkit.Results(run.summary["dataset"], tmp_path)
    table = explore.sources(results, "c.json")
    assert table[["id", "found", "source"]].to_numpy().tolist() == [["1", True, corpus[0]], ["2", False, corpus[2]]]
    assert explore.sources(results, "sample").empty


def test_the_losses_add_up_to_the_points_lost(results, made):
    lost = explore.losses(results).query("setting == 'alone'")
    summary = made.exam.summary
    assert lost["lost"].sum() == summary["max_points"] - summary["points"] - summary["undecided"] - summary["not_asked"]
    assert lost[["part", "answer", "lost"]].to_numpy().tolist()[1:] == [
        ["3.2", "E", 3],
        ["3.1", "A", 2],
        ["3.1", "C", 1.5],
    ]


def test_a_parts_marks_are_found_by_name(results, made):
    assert explore.marks(results, made.exam.name, "3.1").points == 5.5
    with pytest.raises(evalkit.InputError, match="Did you mean"):
        explore.marks(results, made.exam.name[:-1], "3.1")
    with pytest.raises(evalkit.InputError, match="no part '30'"):
        explore.marks(results, made.exam.name, "30")


def test_the_notebook_draws_molecules_and_saves_its_tables(copied, tmp_path):
    execute(NOTEBOOKS / "explore.ipynb", tmp_path / "done.ipynb", {"out": str(copied)})
    outputs = [output for cell in nbformat.read(tmp_path / "done.ipynb", 4).cells for output in cell.get("outputs", [])]
    assert any("data:image/svg+xml" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert "The less substituted carbon" in (copied / "sample" / "tables" / "explore_losses.csv").read_text("utf-8")
