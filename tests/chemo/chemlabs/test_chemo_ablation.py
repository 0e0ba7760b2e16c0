import shutil
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats
from scripted_team import ACCEPT, RIGHT, reject, sit
from stub import error

from evalkit.chemo import ablation, audit_effect
from evalkit.chemo.form import write_form
from evalkit.notebooks import execute
from evalkit.paths import NOTEBOOKS
from evalkit.runs import find_runs
from evalkit.stats.means import interval_over_problems, interval_over_repeats

ISOMER = write_form({"A": "CCC(=O)OC"})
TOO_LIGHT = write_form({"m": "4 g"})


@pytest.fixture
def runs(stub):
    """Alone, 1.1 and 1.3 are wrong. Guidance mends 1.1. The agents mend 1.1 and spoil 1.3. Both get all right."""
    sit(stub, {"solver 1.1": ISOMER, "solver 1.3": TOO_LIGHT}, agents=False, cache="a")
    sit(stub, {"solver 1.3": TOO_LIGHT}, agents=False, sve=True, cache="b")
    replies = {"solver 1.1": [write_form({"A": "CCO"}), RIGHT["1.1"]], "solver 1.3": [RIGHT["1.3"], TOO_LIGHT]}
    sit(stub, replies | {"logic 1.3": [reject("Too heavy."), ACCEPT]}, cache="c")
    sit(stub, sve=True, cache="d")
    shutil.rmtree("exam")  # tables need the run folders alone
    return find_runs(Path("results"), sample=False)


def test_the_four_settings_and_their_gains(runs):
    totals = ablation.totals(runs, "ester")
    assert totals[["setting", "score", "calls"]].to_numpy().tolist() == [
        ["alone", 30, 3],
        ["sve", 70, 3],
        ["agents", 70, 15],
        ["sve+agents", 100, 11],
    ]
    assert totals["input_tokens"].tolist() == [300, 300, 1500, 1100]
    assert totals["ci_low"].isna().all()
    assert ablation.by_problem(runs)["normalized"].tolist() == [30, 70, 70, 100]
    gains = ablation.gains(runs, "ester").set_index("gain_from")["gain"].to_dict()
    assert gains == dict(zip(ablation.GAINS, (40, 40, 70, 30, 30), strict=True))
    by_need = ablation.gains_by_figure_need(runs).set_index(["gain_from", "parts"])["gain"]
    assert by_need["guidance"].to_dict() == {"need a figure": 100, "need none": 0}


def test_help_and_harm_are_told_apart(runs):
    effect = audit_effect.effect(runs).query("setting == 'agents'").set_index("first_rejection")
    assert effect[["fully_right", "helped", "harmed", "points_won", "points_lost"]].T.to_dict("list") == {
        "chemistry, by code": [0, 1, 0, 4, 0],
        "logic, by model": [1, 0, 1, 0, 3],
        "not rejected": [1, 0, 0, 0, 0],
    }
    changed = audit_effect.changed_parts(runs)
    assert changed[["part", "change"]].to_numpy().tolist() == [["1.3", -3], ["1.1", 4]]
    assert changed["reason"][0] == "Too heavy."


def test_only_like_is_compared_with_like(stub):
    sit(stub, agents=False)
    sit(stub, temperature=1)
    sit(stub, no_figures=True)
    sit(stub, model="other")
    sit(stub, {"manager": error(500, "down")}, sve=True, retries=0, cache="new")
    assert ablation.gains(find_runs(Path("results"), sample=False), "ester").empty
    sit(stub, without="audit")
    gains = ablation.gains(find_runs(Path("results"), sample=False), "ester")
    assert gains[["gain_from", "note"]].to_numpy().tolist() == [["agents", "without audit"]]


def test_published_totals_stand_only_beside_the_real_exam():
    assert ablation.totals([], "sample").empty
    assert ablation.gains([], "sample").empty
    totals, gains = ablation.totals([], "icho2025"), ablation.gains([], "icho2025")
    assert totals["score"].tolist() == [70.6, 80.3, 75.4, 93.6]
    assert gains["gain"].tolist()[:3] == [9.7, 4.8, 23.0]
    assert {*totals["origin"], *gains["origin"]} == {"published"}
    assert ablation.gains_figure(gains).axes[0].lines


def test_intervals_agree_with_scipy():
    after, before = [70.0, 74.5, 69.0, 77.0], [60.0, 66.0, 51.5]
    assert interval_over_repeats(after) == pytest.approx(stats.ttest_1samp(after, 0).confidence_interval())
    welch = stats.ttest_ind(after, before, equal_var=False).confidence_interval()
    assert interval_over_repeats(after, before) == pytest.approx(welch)
    assert interval_over_repeats([5, 5], [3, 3]) == (2, 2)

    won = [[{"normalized": n / 4, "normalized_max": 25, "max_points": 1} for n in own] for own in (after, [*before, 9])]
    paired = stats.ttest_rel(after, [*before, 9]).confidence_interval()
    assert interval_over_problems(ablation._changes(*won)) == pytest.approx(paired)


@pytest.mark.parametrize(("name", "rows"), [("chemo_ablation", 4), ("chemo_audit_effect", 4)])
def test_the_notebooks_run(runs, name, rows):
    dataset = runs[0].summary["dataset"]
    execute(NOTEBOOKS / f"{name}.ipynb", Path("executed.ipynb"), {"dataset": dataset, "out": "results"}, {})
    assert len(pd.read_csv(f"results/{dataset}/tables/{name}.csv")) == rows
    assert Path(f"results/{dataset}/figures/{name}.png").exists()
