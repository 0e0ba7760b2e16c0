"""A finished point is skipped only while all that decides it is unchanged."""

import shutil
from pathlib import Path

import pytest

import evalkit
from evalkit.paths import NOTEBOOKS
from evalkit.sweep.execution import Outcome, recall, remember
from evalkit.sweep.inputs import Fingerprints
from evalkit.sweep.notebook import Notebook

PARAMETERS = {"model": "gpt-4o", "dataset": "msqa", "prompt": "prompt.txt", "rag": "corpus"}
FILES = ["prompt.txt", "corpus/deep/a.txt", "data/downloads/msqa/data/MSQA_Dataset.json"]


def fingerprint(cache="data/calls"):
    return Fingerprints(Notebook(Path("run.ipynb")), Path("results"), Path(cache)).of(PARAMETERS)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.fixture
def first():
    shutil.copy(NOTEBOOKS / "run_msqa.ipynb", "run.ipynb")
    for name in FILES:
        write(name, "old")
    return fingerprint()


@pytest.mark.parametrize("name", [*FILES, "corpus/new.txt"])
def test_a_changed_file_counts(first, name):
    write(name, "new")
    assert fingerprint() != first


def test_the_notebook_the_store_and_the_server_count(first, monkeypatch):
    seen = {first, fingerprint(cache="other")}
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost/v1")
    seen.add(fingerprint())
    write("run.ipynb", Path("run.ipynb").read_text().replace("k = 5", "k = 6"))
    assert len(seen | {fingerprint()}) == 4


def test_saving_again_and_other_downloads_do_not_count(first):
    for name in [*FILES, "data/downloads/icho2025/a.json", "results/runs/x"]:
        write(name, "old")
    assert fingerprint() == first


@pytest.mark.parametrize("damaged", ["point.json", "manifest.json", "items.jsonl"])
def test_a_point_with_a_damaged_file_is_not_finished(stub, damaged):
    run = evalkit.msqa.run(model="a", base_url=stub.url, limit=1)
    outcome, executed = Outcome("complete", result={"run": str(run.folder)}), run.folder / "point.ipynb"
    executed.touch()
    remember(executed, "same", outcome)
    assert (recall(executed, "same"), recall(executed, "other")) == (outcome, None)
    (run.folder / damaged).write_text("[]")
    assert recall(executed, "same") is None
