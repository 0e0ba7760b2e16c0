"""`score`, the judge, the totals and the tables made from them."""

import csv
import json
from pathlib import Path

import pytest
from small_exams import write_exam
from stub import error, prompt_of

from evalkit import chemo
from evalkit.chemo import agreement, tables
from evalkit.chemo.arena import DETAILS
from evalkit.chemo.datasets import SHIPPED
from evalkit.chemo.judge import read_verdict
from evalkit.errors import InputError

PARTS = """
- id: 1.1
  text: Find x.
  points: 6
  solution: Halve it, then add one.
  slots:
    - id: x
      kind: number
      key: {value: 5, abs_tol: 0}
      method: [{line: Halves it., points: 2}, {line: Adds one., points: 1}]
- {id: 1.10, text: Name the gas., points: 2, slots: [{id: gas, kind: formula, key: {formula: NO}}]}
"""
SECOND = (
    "{id: 2, weight: 9, parts: [{id: 2.1, text: Explain., points: 2, rubric: [{line: Names entropy., points: 2}]}]}"
)
ANSWERS = [("1.1", "Answer: 4"), ("1.10", "NO"), ("2.1", "Disorder grows.")]


@pytest.fixture
def score(tmp_path):
    exam = write_exam(tmp_path / "exam", PARTS, top="medals: {gold: 9, bronze: 0.2}", problem="weight: 1")
    (exam / "exam.yaml").write_text((exam / "exam.yaml").read_text().replace("p1.yaml", f"p1.yaml, {SECOND}"))

    def scored(rows=ANSWERS, header=("id", "response"), **options):
        with Path("answers.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return chemo.score("answers.csv", **{"dataset": str(exam), "retries": 0} | options)

    return scored


@pytest.fixture
def judge(stub):
    def verdict(request):
        line = prompt_of(request).partition("Rubric line")[2]
        return json.dumps({"reason": "Scripted.", "similarity": 0.5, "points": 0 if "Adds one" in line else 2})

    stub.reply = verdict
    return {"judge": "j", "judge_base_url": stub.url}


def test_the_score_is_weighted_by_points_and_the_olympiads_by_its_own_weights(score):
    summary = score().summary
    assert (summary["score"], summary["score_max"], summary["similarity"]) == (20, 70, None)
    shown = [
        [p[name] for name in ("id", "points", "max_points", "undecided", "normalized")] for p in summary["problems"]
    ]
    assert shown == [["1", 2, 8, 3, 20], ["2", 0, 2, 2, 0]]
    olympiad = summary["olympiad"]
    assert (olympiad["score"], olympiad["score_max"], olympiad["out_of"]) == (0.25, 9.625, 10)
    assert (olympiad["medal"], olympiad["medal_max"]) == ("bronze", "gold")


def test_the_judge_settles_one_open_line_at_a_time_and_nothing_else(score, judge, stub):
    summary = score(**judge).summary
    assert [summary[name] for name in ("by_rule", "by_judge", "undecided", "score", "score_max")] == [2, 4, 0, 60, 60]
    assert summary["similarity"] == 0.5
    prompts = [prompt_of(request) for request in stub.requests]
    lines = sorted(
        prompt.partition("Rubric line, ")[2].splitlines()[0] for prompt in prompts if "Rubric line" in prompt
    )
    assert lines == ["worth 1: Method: Adds one.", "worth 2: Method: Halves it.", "worth 2: Names entropy."]


def test_a_judge_cannot_overrule_a_rule(score, judge, stub):
    stub.script('{"points": 0, "similarity": 0}')
    assert score([("1.1", "Answer: 5")], **judge).summary["score"] == 60
    stub.script('{"points": 1, "similarity": 1}')
    assert score([("1.10", "Answer: NO2")], **judge).summary["score"] == 0


@pytest.mark.parametrize("reply", [error(500, "down"), "I would rather not."])
def test_a_missing_verdict_leaves_its_points_undecided_and_the_run_incomplete(score, judge, stub, reply):
    stub.script(reply)
    run = score(**judge)
    assert (run.summary["score"], run.summary["score_max"], run.summary["failed"], run.complete) == (20, 70, 3, False)


@pytest.mark.parametrize(
    ("text", "points"),
    [('```json\n{"Points": "1.5"}\n```', 1.5), ('{"points": 3}', None), ('{"points": NaN}', None), ("2", None)],
)
def test_a_verdict_out_of_range_is_unreadable(text, points):
    assert (read_verdict(text, "points", 2) or [None])[0] == points


def test_rows_are_matched_by_id_or_text_and_what_is_missing_is_said(score):
    summary = score([("Name  the gas.", "NO"), ("9.9", "5")], header=("Question", "Response")).summary
    assert (summary["score"], summary["missing"], summary["unmatched"], summary["unanswered"]) == (20, 2, 1, 2)
    assert summary["flags"] == ["partial: 1 of 3 parts"]


def test_ambiguous_or_foreign_rows_are_refused(score):
    with pytest.raises(InputError, match=r"row 3: a second answer to part 1\.1"):
        score([("1.1", "5"), ("1.1", "4")])
    with pytest.raises(InputError, match="no row names a part"):
        score([("7", "5")])
    assert score([("1.1", "5", 1), ("1.1", "4", 2)], header=("id", "response", "repeat")).summary["score"] == 30


def test_empty_answers_to_the_practice_exam_score_nothing(score):
    summary = score([(part.id, "") for part in chemo.load_exam(SHIPPED["sample"]).parts], dataset="sample").summary
    assert (summary["score"], summary["score_max"]) == (0, 0)


def test_table_2_and_the_points_behind_it(score, judge):
    runs = [score(model="plain"), score(model="judged", **judge)]
    table = tables.table2(runs, "small")
    assert table[["model", "P1", "P2", "Total"]].to_numpy().tolist() == [
        ["Original Points", "8", "2", "10"],
        ["Norm.", "80.0", "20.0", "100"],
        ["plain", "20.0 / –", "0.0 / –", "20.0 / –"],
        ["judged", "40.0 / 0.50", "20.0 / 0.50", "60.0 / 0.50"],
    ]
    assert tables.table2_figure(table).axes[0].images[0].get_array().tolist() == [[25, 0, 20], [50, 100, 60]]
    assert tables.points_table(runs)[["by_rule", "by_judge"]].to_numpy().tolist() == [[2, 0], [2, 4]]
    lost = tables.points_lost(runs[:1]).set_index("kind")[tables.FATES]
    assert lost.T.to_dict("list") == {"formula": [2, 0, 0, 0, 0], "number": [0, 0, 3, 3, 0], "text": [0, 0, 2, 0, 0]}


def test_published_totals_stand_beside_the_real_exam_only():
    real = tables.table2([], "icho2025")
    assert list(real.iloc[1]["P1":"Total"]) == ["8.8", "17.4", "28.8", "10.4", "4.2", "5.7", "5.7", "9.1", "9.9", "100"]
    assert list(real[real["origin"] == "published"]["Total"]) == [f"{x} / –" for x in (70.6, 75.4, 80.3, 93.6)]
    assert "published" not in set(tables.table2([], "sample")["origin"])


def test_a_file_in_science_arenas_layout_is_marked_by_the_shipped_key():
    turns = [
        {"label": "8 8.2", "candidate_answer": "Answer: 25 mL/min", "score": 0.5, "judge_result": "any type"},
        {"label": "7 7.4", "candidate_answer": "Answer: 510 nm", "score": "0", "question_images": None},
        {"label": "5 5.2", "candidate_answer": None, "generation_error": "timeout", "score": 0},
    ]
    Path("scripted.json").write_text(json.dumps({"model": {"display": "Scripted"}, "turns": turns}))
    run = chemo.score("scripted.json")
    assert [run.summary[name] for name in ("model", "dataset", "points", "failed")] == ["Scripted", "icho2025", 1, 1]
    pairs = agreement.side_by_side([run])
    assert pairs.set_index("part")["verdict"].to_dict() == {"7.4": "same", "8.2": "theirs_lower"}
    assert list(agreement.disagreements(pairs)["part"]) == ["8.2"]
    assert agreement.by_model(pairs).loc[0, ["answers", "ours", "theirs"]].tolist() == [2, 1, 0.5]


def test_the_recorded_answers_earn_full_marks_by_rule_with_nothing_fetched(shared):
    run = chemo.score(next((shared / "data/icho2025" / DETAILS).glob("*.json")))
    full = {item["id"] for item in run.items if item["by_rule"] == item["max_points"]}
    assert full >= {"1.4", "5.1", "5.2", "5.3", "5.8", "6.1", "6.2", "7.4", "8.2"}
    assert {item["points"] + item["undecided"] for item in run.items if item["reply"] == "[...]"} == {0}
    assert run.summary["score"] == pytest.approx(100 * run.summary["by_rule"] / 385)


def test_a_null_response_is_a_failed_call_and_no_blank(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": "1.1", "response": null}\n{"id": "1.2", "response": ""}\n')
    assert [item["outcome"] for item in chemo.score("a.jsonl").items[:2]] == ["failed", "unanswered"]
