import shutil
from pathlib import Path

import pytest

from evalkit import Results, load_runs
from evalkit.listing import list_runs


@pytest.fixture(autouse=True)
def runs(isolated):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/v1/runs", "results/runs")


def test_the_task_msqa_means_both_of_its_tasks():
    assert set(load_runs(task="msqa")["task"]) == {"msqa-binary", "msqa-long"}
    assert set(load_runs(dataset="sample", task="msqa")["task"]) == {"msqa-binary", "msqa-long"}
    assert set(load_runs(task="msqa-long")["task"]) == {"msqa-long"}


def test_out_may_start_from_home(monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    assert len(load_runs("~/results")) == len(load_runs("results")) > 0
    assert Results("sample", "~/results").folder == Path.cwd() / "results/sample"


def test_a_hidden_run_is_in_no_table_as_it_is_in_no_listing():
    [folder] = Path("results/runs").glob("msqa-long*")
    folder.rename(folder.with_name(".set-aside"))
    listed = {run["run"] for run in list_runs().summary["runs"]}
    assert set(load_runs()["run"]) == listed and len(listed) == 2
