"""Tables from scripted answers whose right figures are known."""

import json
from pathlib import Path

import pytest

from evalkit import Results, msqa
from evalkit.msqa import figures, tables
from evalkit.reproduce import reproduce

QUESTIONS = [
    {
        "question": f"Why {n}?",
        "answer": "Because.",
        "true_false_question": f"Is {n}?",
        "true_false_question_answer": "YES",
        "question_type": "computational" if n % 2 else "material modeling",
        "source": f"10.1@{n}",
    }
    for n in range(1757)
]


def release(name, replies, judgments=None):
    path = Path("data/downloads/msqa/baselines/results", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    records = [{"dataset_item": QUESTIONS[n], "inference_result": reply} for n, reply in enumerate(replies)]
    path.write_text(json.dumps([r | {"judgment": j} for r, j in zip(records, judgments or [""] * 9, strict=False)]))


@pytest.fixture
def imported(monkeypatch):
    monkeypatch.setattr("evalkit.reproduce._notebook_paths", list)
    Path("data/downloads/msqa/data").mkdir(parents=True)
    Path("data/downloads/msqa/data/MSQA_Dataset.json").write_text(json.dumps(QUESTIONS))

    def results():
        assert reproduce().complete
        return Results("msqa")

    return results


def test_the_papers_tables(imported):
    release("inference/honeybee-True-False.json", ["YES", "Yes", "NO", "NO"])
    release("inference/GROK-True-False.json", ["YES", "NO", "YES", "YES"])
    release("inference/GROK-True-False-Reasoning.json", ["so YES", "so YES", None])
    release("inference/4O.json", ["a", "b"])
    release("eval/4o/GROK-Eval.json", "abcd", ["correct", "mostly correct", "incorrect", ""])
    results = imported()
    rule = tables.rule_for(results)

    binary = tables.binary(results, rule)
    assert binary[["group", "setting", "rule", "accuracy", "verdict"]].to_numpy().tolist() == [
        ["proprietary", "direct", "keyword", 75, 75],
        ["proprietary", "cot", "keyword", 100, 100],
        ["domain-tuned", "direct", "keyword", 25, 50],
    ]
    [cot] = tables.effect(results, "cot", rule).to_dict("records")
    assert (cot["n_without"], cot["accuracy_without"], cot["change"]) == (2, 50, 50)
    assert "incomplete: 1 failed" in cot["note"]

    long = tables.long_answers(results).set_index("model")
    assert long.loc["grok-3-beta", ["accuracy", "judged_incorrect", "unjudged"]].tolist() == [50, 1, 1]
    assert long.loc["gpt-4o", ["accuracy", "correct"]].isna().all()

    types = tables.by_type(results, rule)
    assert types.query("model == 'honeybee'")["accuracy"].tolist() == [0, 50]
    assert types.query("model == 'gpt-4o'")["accuracy"].isna().all()

    published = tables.published(results).set_index("model")
    assert published.loc["best proprietary", ["published", "recomputed", "difference"]].tolist() == [84.5, 50, -34.5]
    assert published["published"].count() == 2
    assert tables.composition(results)["n"].tolist() == [879, 878, 1757]
    assert len(figures.long_answers(long.reset_index()).axes[0].get_yticklabels()) == 2


def test_a_judged_file_that_arrives_later_replaces_its_twin(imported):
    release("inference/GEMINI_flash.json", "ab")
    imported()
    release("eval/4o/GEMINI2_flash-Eval.json", "ab", ["correct", "incorrect"])
    assert [run.manifest["judge"] for run in imported().runs()] == ["gpt-4o"]


def test_other_content_under_one_name_gets_other_tables(imported):
    release("inference/GROK-True-False.json", ["YES"])
    release("inference/CLAUDE-True-False.json", ["YES"])
    imported()
    Path("other.json").write_text(json.dumps([question | {"answer": "Changed."} for question in QUESTIONS]))
    Path("a.csv").write_text("id,response\n1,YES")
    run = msqa.score("msqa-binary", "a.csv", dataset="other.json")
    assert len(Results("msqa").runs()) == 2
    assert Results(f"msqa-{run.manifest['dataset']['hash'][:8]}").runs() == [run]
