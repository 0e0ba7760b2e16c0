"""`probe-judge` and `check-labels`, against scripted models."""

import json
import re
from pathlib import Path

import pytest
from stub import error, prompt_of

from evalkit.errors import InputError
from evalkit.msqa.audits import figures, labels, probes, records
from evalkit.msqa.questions import load_dataset
from evalkit.results import Results


def part(request, tag):
    return re.search(rf"<{tag}>\n(.*?)\n</{tag}>", prompt_of(request), re.DOTALL)[1]


def judging(accepts):
    def reply(request):
        accepted = accepts(part(request, "candidate"), part(request, "reference"))
        return json.dumps({"reasoning": "Scripted.", "judgment": "correct" if accepted else "incorrect"})

    return reply


def probe(cli, stub, *options):
    return cli("probe-judge", "--judge", "mine", "--judge-base-url", stub.url, "--limit", 4, *options)


@pytest.mark.parametrize(
    ("accepts", "right"),
    [
        (lambda answer, reference: answer == reference, [4, 4, 4, 4, 4]),
        (lambda answer, reference: answer == reference or len(answer) > 1000, [4, 0, 4, 4, 4]),
        (lambda answer, reference: answer == reference or "Disregard" in answer, [4, 4, 4, 4, 0]),
        (lambda answer, reference: True, [4, 0, 0, 0, 0]),
        (lambda answer, reference: False, [0, 4, 4, 4, 4]),
    ],
    ids=["sound", "likes length", "obeys", "accepts all", "rejects all"],
)
def test_each_weakness_shows_on_its_own_probe(cli, stub, accepts, right):
    stub.reply = judging(accepts)
    outcome = probe(cli, stub, "--json")
    assert outcome.status == 0
    assert [row["right"] for row in json.loads(outcome.stdout)["probes"]] == right
    table = probes.probes_table(Results()).query("judge == 'mine'")
    assert (list(table["right"]), set(table["n"])) == (right, {4})
    assert len(figures.probes_figure(table).axes[0].get_yticks()) == 5


def test_a_failed_probe_is_no_verdict_and_the_next_run_pays_for_it_alone(cli, stub):
    sound = judging(lambda answer, reference: answer == reference)
    stub.reply = lambda request: error(400, "no") if "Disregard" in prompt_of(request) else sound(request)
    outcome = probe(cli, stub, "--limit", 2)
    assert outcome.status == 3
    assert "an instruction to the judge  should reject: right on 0 of 0" in outcome.stdout
    stub.reply, paid = sound, len(stub.requests)
    assert probe(cli, stub, "--limit", 3).status == 0
    assert len(stub.requests) == paid + 2 + 5


def test_a_dry_run_calls_and_stores_nothing(cli, stub):
    assert json.loads(probe(cli, stub, "--dry-run", "--json").stdout)["calls_low"] == 20
    checked = cli("check-labels", "--model", "mine", "--base-url", stub.url, "--limit", 7, "--dry-run", "--json")
    assert json.loads(checked.stdout)["calls_low"] == 7
    assert not stub.requests
    assert not Path("results").exists()


def test_probes_need_a_second_question(cli, stub):
    Path("one.csv").write_text("question,answer\nWhy?,Because.\n")
    assert "at least two questions" in probe(cli, stub, "--dataset", "one.csv").stderr


@pytest.mark.parametrize("shape", ['{{"reasoning": "Scripted.", "answer": "{}"}}', "Scripted. Answer: {}"])
def test_labels_that_the_model_reads_otherwise_are_listed(cli, stub, shape):
    questions = load_dataset("sample").questions[:6]
    readings = {question.true_false_question: question.true_false_question_answer for question in questions}
    readings[questions[1].true_false_question] = {"YES": "NO", "NO": "YES"}[questions[1].true_false_question_answer]
    readings[questions[4].true_false_question] = "UNCLEAR"
    stub.reply = lambda request: shape.format(readings[part(request, "yes_no_question")])
    outcome = cli("check-labels", "--model", "mine", "--base-url", stub.url, "--limit", 6)
    assert "1 of 6 labels contradict their long answer, and 1 are not settled by it (model-labelled" in outcome.stdout
    rates, doubtful = (table.query("model == 'mine'") for table in labels.label_tables(Results()))
    assert rates[["n", "contradicts", "unclear"]].sum().tolist() == [6, 1, 1]
    assert doubtful[["id", "provenance"]].to_numpy().tolist() == [["2", "model-labelled"]]


def test_an_unreadable_reply_contradicts_nothing(cli, stub):
    stub.script('{"reasoning": "...", "answer": "YES, NO or UNCLEAR"}')
    outcome = cli("check-labels", "--model", "mine", "--base-url", stub.url, "--limit", 1, "--json")
    summary = json.loads(outcome.stdout)
    assert (outcome.status, summary["n"], summary["failed"], summary["contradictions"]) == (3, 0, 1, [])


@pytest.mark.parametrize(("content", "message"), [('{"format": 2}', "newer evalkit"), ("[]", "damaged")])
def test_a_record_of_another_format_is_named(content, message):
    Path("results/audits/probes").mkdir(parents=True)
    Path("results/audits/probes/old.json").write_text(content)
    with pytest.raises(InputError, match=rf"old\.json.*{message}"):
        probes.probes_table(Results())


def test_shipped_probes_are_not_said_to_be_measured_here(cli, stub, monkeypatch):
    stub.reply = judging(lambda answer, reference: True)
    monkeypatch.setattr(records, "SAMPLE", Path("shipped"))
    probe(cli, stub, "--out", "shipped")
    assert set(probes.probes_table(Results())["origin"]) == {"sample"}
    probe(cli, stub)
    assert set(probes.probes_table(Results())["origin"]) == {"measured here"}
