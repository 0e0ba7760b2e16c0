"""Each audit finds what was planted in a scripted release, and nothing else."""

import pandas as pd
import pytest
from generated_release import GAINS, LENGTH_BIASED, MIXED_CASE, SHIFTED, STRONG, write_release

from evalkit import msqa
from evalkit.msqa import release
from evalkit.msqa.audits import differences, figures, judges, rules, shifts, soundness
from evalkit.results import Results
from evalkit.runs import by_dataset, find_runs


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripted")
    truth = write_release(folder, 200)
    for path in release.files_to_import(folder):
        msqa.score(release.Naming.of(path).task, path, dataset="msqa", rule="keyword", data=folder, out=folder)
    (dataset,) = by_dataset(find_runs(folder, sample=False))
    return Results(dataset, folder), truth


def test_the_shift(planted):
    results, truth = planted
    table = shifts.alignment_table(results.runs("msqa-long"))
    assert set(table.query("finding == 'misaligned'")["model"]) == SHIFTED
    assert list(table["finding"]).count("aligned") == 11
    for row in table.query("finding == 'misaligned'").itertuples():
        true_accuracy = 100 * (1 - truth.judgments[row.model].count("incorrect") / row.n)
        assert row.bound_low <= true_accuracy <= row.bound_high
        assert abs(row.accuracy_repaired - true_accuracy) < abs(row.accuracy_released - true_accuracy)
    moves = shifts.moves_table(results.runs("msqa-long"))
    assert len(moves) == table["put_back"].sum() + table["lost"].sum()
    for move in moves.query("repaired != 'lost'").itertuples():
        assert move.repaired == truth.judgments[move.model][int(move.id) - 1]


def test_the_length_bias(planted):
    pairs = judges.judge_pairs(planted[0].runs("msqa-long"))
    table = judges.verbosity_table(pairs)
    assert set(zip(table["strong_judge"], table["judge"], strict=True)) == {("gpt-4o", "gpt-4o-mini")}
    assert dict(table["finding"].value_counts()) == {"no clear length bias": 3, "favours long answers": 1}
    assert table.set_index("model").loc[LENGTH_BIASED, "finding"] == "favours long answers"
    rejected = judges.length_table(pairs).query("model == @LENGTH_BIASED and strong_verdict == 'incorrect'")
    assert rejected["accepted"].is_monotonic_increasing
    assert rejected["n"].sum() == 90


def test_the_confusion_matrix_bears_out_the_agreement(planted):
    pairs = judges.judge_pairs(planted[0].runs("msqa-long"))[:1]
    matrix = judges.confusion_table(pairs).set_index("strong_verdict")[["correct", "mostly correct", "incorrect"]]
    three, two = judges.agreement_table(pairs).to_dict("records")
    assert matrix.loc["incorrect"].sum() == 90
    assert three["agreement"] == pytest.approx(matrix.to_numpy().trace() / 2)
    assert two["kappa_low"] < two["kappa"] < two["kappa_high"]


def test_the_real_gains_and_the_null_ones(planted):
    table = differences.differences_table(planted[0].runs("msqa"), "verdict")
    by_4o = table[table["marked_by"] != "gpt-4o-mini"]
    assert dict(table["comparison"].value_counts()).items() >= {("chain of thought against direct", 9)}
    assert set(table["test"]) == {"cluster permutation"}
    for row in by_4o.itertuples():
        first, second = (name.startswith((STRONG, f"{GAINS}, rag")) for name in (row.first, row.second))
        expected = "no clear difference" if first == second else f"the second is {'better' if second else 'worse'}"
        assert row.finding == expected
    assert (table["p_holm"] >= table["p"]).all()
    assert set(by_4o.query("task == 'msqa-long' and first.str.startswith(@STRONG)")["n"]) < set(range(160, 190))
    (axes,) = figures.ranking_figure(by_4o.query("comparison == 'model against model'")).axes
    assert len(axes.get_yticks()) == 8 + 8 + 3 + 7 + 1
    assert axes.get_yticklabels()[0].get_text().startswith(STRONG)


def test_a_gain_that_is_only_the_rules_shows_as_such(planted):
    table = differences.differences_table(planted[0].runs("msqa-binary"))
    gains = table.query("comparison == 'chain of thought against direct' and finding != 'no clear difference'")
    assert list(zip(gains["first"], gains["difference_by_verdict"], strict=True)) == [(f"{MIXED_CASE}, direct", 0)]


def test_the_rule_moves_one_model_alone(planted):
    accuracies, disputed = rules.binary_tables(planted[0].runs("msqa-binary"))
    assert set(disputed.query("setting != 'cot'")["model"]) == {MIXED_CASE}
    assert set(rules.dispute_counts(disputed).query("setting == 'direct'")["credited_by"]) == {"verdict"}
    own = accuracies.query("model == @MIXED_CASE and setting == 'direct'").set_index(["rule", "denominator"])
    assert (own.loc[("keyword", "all replies"), "rank"], own.loc[("verdict", "all replies"), "rank"]) == (9, 2)
    assert own.loc[("keyword", "readable replies"), "n"] < own.loc[("keyword", "all replies"), "n"] == 200


def test_lost_judgments_count_against_no_model(planted):
    table = rules.long_table(planted[0].runs("msqa-long")).query("model == @STRONG")
    assert table["n"].nunique() == 1
    assert list(table["accuracy"]) == pytest.approx([85, 85], abs=3)
    assert table["note"].str.startswith("judgments put back").all()


def test_the_questions_are_sound(planted):
    questions = soundness.load_questions(planted[0])
    labels = pd.DataFrame(planted[1].questions)["true_false_question_answer"]
    assert soundness.balance_table(questions).loc[0, ["n", "yes"]].tolist() == [200, (labels == "YES").sum()]
    assert soundness.duplicates_table(questions).empty
    assert soundness.wording_table(questions).loc[0, "finding"] == "no clear sign of wording cues"
