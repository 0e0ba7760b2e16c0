import json

import pytest
from stub import prompt_of

from evalkit import InputError, msqa
from evalkit.msqa.judge import read_judgment


def verdict(label, reasoning="why"):
    return json.dumps({"reasoning": reasoning, "judgment": label})


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        (verdict("incorrect", "It looks correct, even mostly correct."), "incorrect"),
        (verdict("Mostly_Correct"), "mostly correct"),
        (f"Here it is:\n```json\n{verdict('CORRECT')}\n```", "correct"),
        (f"The candidate wrote {verdict('correct')}, which I ignore.\n{verdict('incorrect')}", "incorrect"),
        (f"{verdict('correct')}</think>{verdict('incorrect')}", "incorrect"),
        ("It is not incorrect.\n**Verdict:** Mostly correct.", "mostly correct"),
        ("Judgment: incorrect\nReasoning: only the first step is correct.", "incorrect"),
        ("Some of it is correct.\n\nINCORRECT", "incorrect"),
        ('{"judgment": "correct", "reasoning": "cut o', "correct"),
        (verdict("not correct"), None),
        (verdict("partially correct", "Verdict: correct"), None),
        ("Verdict: not correct", None),
        ("Verdict: correct or incorrect", None),
        ("The answer has the correct units.", None),
        ('{"reasoning": "it is correct", "judgm', None),
        ("", None),
    ],
)
def test_only_the_verdict_decides(reply, label):
    judgment = read_judgment(reply)
    assert (judgment and judgment.label) == label


def test_single_backslashes_survive():
    reply = r'{"reasoning": "2 \times 10^3, \nu, \beta, \frac{a}{b}, C/C=C\C\nNext", "judgment": "correct"}'
    assert read_judgment(reply).reasoning == r"2 \times 10^3, \nu, \beta, \frac{a}{b}, C/C=C\C" + "\nNext"


def run_long(stub, judge="judge", **options):
    servers = {"base_url": stub.url, "judge_base_url": stub.url}
    return msqa.run("msqa-long", model="solver", judge=judge, **servers | {"limit": 3} | options)


def asked(stub, model):
    return [request for request in stub.requests if request["model"] == model]


def test_the_first_two_labels_count_and_the_reason_is_kept(stub):
    labels = ["correct", "mostly correct", "incorrect"]
    stub.reply = lambda request: verdict(labels.pop()) if request["model"] == "judge" else "hmm</think>An answer."
    run = run_long(stub)
    assert (run.summary["correct"], run.summary["n"], run.summary["misaligned"]) == (2, 3, False)
    assert {item["reason"] for item in run.items} == {"why"}
    assert not any("hmm" in prompt_of(request) for request in asked(stub, "judge"))
    assert not any(item["reference"] in prompt_of(request) for item in run.items for request in asked(stub, "solver"))


def test_another_judge_asks_the_solver_nothing(stub):
    stub.reply = lambda request: verdict("correct")
    first, second = run_long(stub), run_long(stub, judge="other")
    assert (len(asked(stub, "solver")), len(asked(stub, "other"))) == (3, 3)
    assert first.folder != second.folder


def test_a_missing_judge_key_is_reported_before_any_answer_is_paid_for(stub):
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        msqa.run("msqa-long", model="solver", base_url=stub.url)
    assert not stub.requests


def test_an_unreadable_verdict_is_asked_again_then_failed_and_a_later_run_asks_anew(stub):
    stub.reply = lambda request: verdict("not correct")
    failed = run_long(stub, limit=1)
    assert (failed.summary["failed"], failed.summary["n"], len(asked(stub, "judge"))) == (1, 0, 3)
    assert failed.items[0]["reply"]
    stub.reply = lambda request: verdict("correct")
    assert run_long(stub, limit=1).summary["correct"] == run_long(stub, limit=1).summary["correct"] == 1
    assert len(asked(stub, "judge")) == 4


def test_an_empty_reply_is_unanswered_and_costs_no_verdict(stub):
    stub.script("")
    assert run_long(stub).summary["unanswered"] == 3
    assert not asked(stub, "judge")


def test_a_dry_run_counts_the_calls_then_made(stub):
    stub.reply = lambda request: verdict("correct")
    run_long(stub, limit=2)
    estimate = run_long(stub, limit=5, repeats=2, dry_run=True).summary
    assert (len(stub.requests), estimate["calls_stored"], estimate["cost_low"]) == (4, 4, None)
    run_long(stub, limit=5, repeats=2)
    assert estimate["calls_needed"] == len(stub.requests) - 4 == 16
