import json

import pytest
from runs_to_audit import binary_run, long_run, write_questions
from scipy.stats import binomtest

from evalkit.msqa.audits import compare, differences

BEFORE = [False] * 12 + [True] * 2 + [True] * 16
AFTER = [True] * 12 + [False] * 2 + [True] * 16


def test_it_prints_the_difference_and_the_items_that_flipped(cli):
    questions = write_questions(30)
    first, _ = binary_run("alpha", questions, BEFORE), binary_run("beta", questions, AFTER)
    summary = json.loads(cli("compare", first.folder, "beta", "--json").stdout)
    assert summary["difference"] == pytest.approx(100 / 3)
    assert summary["p"] == summary["p_holm"] == pytest.approx(binomtest(2, 14).pvalue)
    assert (summary["test"], summary["finding"]) == ("McNemar exact", "the second is better")
    assert [item["id"] for item in summary["flipped"]] == [str(number) for number in range(1, 15)]
    printed = cli("compare", first.name, "BETA")
    assert printed.status == 0
    assert "+33.3 points" in printed.stdout
    assert f"13  correct -> wrong  {questions[12]['true_false_question']}" in printed.stdout


def test_it_gives_the_figures_of_the_table():
    questions = write_questions(30, papers=10)
    runs = [binary_run("alpha", questions, BEFORE), binary_run("alpha", questions, AFTER, cot=True)]
    (row,) = differences.differences_table(runs).to_dict("records")
    summary = compare(runs[0].folder, runs[1].folder).summary
    assert (row["comparison"], row["test"], row["clusters"]) == (differences.KINDS["cot"], "cluster permutation", 10)
    assert all(row[name] == summary[name] for name in ("n", "difference", "ci_low", "ci_high", "p", "finding"))


def test_repeats_are_not_more_questions():
    questions = write_questions(30)
    binary_run("alpha", questions, [[mark] * 3 for mark in BEFORE])
    binary_run("beta", questions, AFTER)
    summary = compare("alpha", "beta").summary
    assert (summary["n"], summary["test"]) == (30, "cluster permutation")
    assert summary["p"] == pytest.approx(binomtest(2, 14).pvalue)


def test_only_questions_that_both_have_marked_count():
    questions = write_questions(30)
    binary_run("alpha", questions, [None, True, True, True])
    binary_run("beta", questions, [True] * 30)
    summary = compare("alpha", "beta").summary
    assert (summary["n"], summary["flipped"], summary["finding"]) == (3, [], "too few shared questions to tell")
    assert "incomplete" in summary["notes"][0]
    long_run("gamma", ["correct", "", "incorrect"])
    long_run("delta", ["mostly correct"] * 3)
    assert [compare("gamma", "delta").summary[name] for name in ("n", "gained", "lost")] == [2, 1, 0]


def test_runs_on_two_data_sets_meet_by_wording(tmp_path):
    questions = write_questions(30)
    (tmp_path / "reversed.json").write_text(json.dumps(questions[:9:-1]))
    binary_run("alpha", questions, BEFORE)
    binary_run("beta", questions[10:], BEFORE[10:], dataset="reversed.json")
    assert [compare("alpha", "beta").summary[name] for name in ("n", "flipped")] == [20, []]


def test_runs_under_different_rules_are_marked_alike():
    questions = write_questions(30)
    binary_run("alpha", questions, BEFORE, rule="exact")
    binary_run("beta", questions, BEFORE, rule="keyword")
    assert compare("alpha", "beta").summary["marked_by"] == "verdict"


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("nothing", "names no run"),
        ("binary", "fits 2 runs"),
        ("gamma", "cannot be compared"),
        ("beta", "share no question"),
    ],
)
def test_bad_pairs_are_refused(cli, second, message):
    questions = write_questions(30)
    runs = [binary_run("alpha", questions[:5], BEFORE), binary_run("beta", questions[5:], BEFORE)]
    long_run("gamma", ["correct"])
    outcome = cli("compare", "alpha", second)
    assert outcome.status == 2
    assert message in outcome.stderr
    assert list(differences.differences_table(runs)["finding"]) == ["too few shared questions to tell"]
