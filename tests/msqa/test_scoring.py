import csv
import json
import shutil
from pathlib import Path

import pytest

from evalkit import InputError, Results, msqa
from evalkit.msqa import tables
from evalkit.msqa.questions import load_dataset
from evalkit.msqa.release import FILES, files_to_import

QUESTIONS = load_dataset("sample").questions


def sheet(rows, name="answers.csv"):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def released(path, replies, **fields):
    records = [
        {"dataset_item": vars(question), "inference_result": reply, "inference_model": "GROK", **fields}
        for question, reply in zip(QUESTIONS, replies, strict=False)
    ]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(records))
    return path


def test_every_row_and_question_is_accounted_for():
    first, second = QUESTIONS[:2]
    rows = [
        ["question", "response"],
        [first.question, first.true_false_question_answer],
        [f" {second.true_false_question} ", "None"],
        [first.true_false_question, "again"],
        ["Is this one of them?", "YES"],
    ]
    summary = msqa.score("msqa-binary", sheet(rows)).summary
    counts = {"n": 2, "correct": 1, "unanswered": 1, "unmatched": 1, "duplicates": 1, "missing": 40}
    assert summary.items() >= counts.items()
    assert "row 5" in summary["notes"][0] and "row 4" in summary["notes"][1]
    table = tables.binary(Results(), "verdict")
    assert table.loc[table["model"] == "answers", "note"].tolist() == ["partial: 2 of 42 questions"]


def test_ids_count_from_one():
    assert msqa.score("msqa-binary", sheet([["id", "response"], [2.0, "NO"]])).items[0]["id"] == "2"
    with pytest.raises(InputError, match="off by one"):
        msqa.score("msqa-binary", sheet([["id", "response"], [0, "NO"], [1, "NO"]]))


def test_answers_to_another_data_set_are_refused():
    with pytest.raises(InputError, match="no row matches"):
        msqa.score("msqa-binary", sheet([["question", "response"], ["Other?", "NO"]]))


def test_recorded_judgments_are_used_unless_a_judge_is_given(stub):
    answers = sheet([["id", "response", "judgment"], [1, "a", "Mostly Correct"], [2, "b", ""]])
    recorded = msqa.score("msqa-long", answers).summary
    assert (recorded["accuracy"], recorded["unjudged"]) == (50, 1)
    stub.script("incorrect")
    assert msqa.score("msqa-long", answers, judge="j", judge_base_url=stub.url).summary["accuracy"] == 0


def test_released_replies_never_judged_have_no_accuracy():
    summary = msqa.score("msqa-long", released("any.json", ["a", "b"])).summary
    assert summary.items() >= {"accuracy": None, "n": 2, "unjudged": 2, "model": "grok-3-beta"}.items()


def test_failed_calls_in_a_release_are_not_wrong_answers():
    summary = msqa.score("msqa-binary", released("any.json", [None, "Error: 429", "", "YES"])).summary
    assert (summary["failed"], summary["n"], summary["unanswered"]) == (2, 2, 1)


def test_a_files_name_only_supplies_defaults():
    reasoned = [f"{question.true_false_question_answer}, for these reasons." for question in QUESTIONS]
    named = msqa.score("msqa-binary", released("CLAUDE-True-False-Reasoning.json", reasoned)).summary
    assert (named["setting"], named["by_rule"]["keyword"], named["model"]) == ("cot", 0, "claude-3-7-sonnet-20250219")
    plain = msqa.score("msqa-binary", released("x.json", reasoned), model="mine").summary
    assert (plain["setting"], plain["by_rule"]["keyword"], plain["model"]) == ("direct", 100, "mine")


def test_of_the_release_only_files_without_a_judged_twin_are_imported():
    for name in FILES:
        released(f"data/msqa/{name}", [])
    imported = {path.stem for path in files_to_import(Path("data")) if "True-False" not in path.stem}
    unjudged = {"4O", "gemini-pro", "DeepSeek-R1-Distill-Llama-8B", "Meta-Llama-3.1-8B-Instruct-RAG"}
    assert (len(FILES), {name for name in imported if not name.endswith("-Eval")}) == (50, unjudged)


@pytest.mark.parametrize(
    ("name", "misaligned", "n"),
    [
        ("4o/CLAUDE", True, 6),
        ("4o/Meta-Llama-3.1-8B-Instruct", False, 6),
        ("4o-mini/Meta-Llama-3.1-8B-Instruct", False, 4),
    ],
)
def test_the_real_excerpt_under_another_name(shared, name, misaligned, n):
    shutil.copyfile(shared / f"data/msqa/baselines/results/eval/{name}-Eval.json", "x.txt")
    summary = msqa.score("msqa-long", "x.txt", dataset=str(shared / "data/msqa/data/MSQA_Dataset.json")).summary
    assert (summary["misaligned"], summary["n"]) == (misaligned, n)


def test_repeats_may_be_saved_as_floats_but_must_be_whole():
    rows = [["id", "repeat", "response"], [1, 0.0, "NO"], [1, 1.0, "YES"]]
    assert [item["repeat"] for item in msqa.score("msqa-binary", sheet(rows)).items] == [0, 1]
    with pytest.raises(InputError, match=r"row 4: repeat is '1\.5'"):
        msqa.score("msqa-binary", sheet([*rows, [1, 1.5, "NO"]]))
