import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from evalkit import options
from evalkit.exports import write_table
from evalkit.notebooks import NotebookFailed, execute
from evalkit.paths import NOTEBOOKS, ROOT
from evalkit.reproduce import TableNotebook


def own_notebooks(*names):
    Path("notebooks").mkdir()
    for name in names:
        shutil.copy(NOTEBOOKS / f"{name}.ipynb", "notebooks")


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_has_checked_parameters_and_no_outputs(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert TableNotebook.read(path).parameters and cells[0].metadata.tags == ["parameters"]
    assert any("notebook_parameters(globals())" in cell.source for cell in cells)
    assert not any(cell.outputs for cell in cells)


@pytest.mark.parametrize(("name", "definition"), [("run_msqa", options.MsqaRun), ("run_chemo", options.ChemoRun)])
def test_a_run_notebook_has_the_options_of_the_command_line(name, definition):
    parameters = TableNotebook.read(NOTEBOOKS / f"{name}.ipynb").parameters
    assert parameters.keys() == definition.model_fields.keys()
    assert definition.parse(parameters) == definition.parse({"model": parameters["model"]})


def test_papermill_does_the_job_of_the_command_line(cli, stub):
    given = {"model": "m", "base_url": stub.url, "limit": "3", "cot": "true", "out": "by_notebook"}
    parameters = [word for name, value in given.items() for word in ("-p", name, value)]
    subprocess.run(
        [sys.executable, "-m", "papermill", NOTEBOOKS / "run_msqa.ipynb", "x.ipynb", *parameters], check=True
    )
    done = cli("run", "msqa-binary", "--model", "m", "--base-url", stub.url, "--limit", 3, "--cot", "--json")
    folder = Path(json.loads(done.stdout)["run"])
    assert (folder / "items.jsonl").read_bytes() == Path("by_notebook/runs", folder.name, "items.jsonl").read_bytes()
    assert len(stub.requests) == 3


def test_a_mistyped_parameter_is_an_error(stub):
    with pytest.raises(NotebookFailed, match=r"'limt' is not a parameter.*'limit'"):
        execute(NOTEBOOKS / "run_msqa.ipynb", Path("x.ipynb"), {"model": "m", "base_url": stub.url, "limt": 1})
    assert not stub.requests


def test_a_failing_notebook_names_its_cell_and_keeps_its_copy(cli):
    Path("notebooks").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in ("x = 1", "x / 0")])
    notebook.metadata.kernelspec = {"name": "another-python", "display_name": "", "language": "python"}
    nbformat.write(notebook, "notebooks/msqa_broken.ipynb")
    done = cli("reproduce")
    assert done.status == 2 and "In [2] (`x / 0`): ZeroDivisionError" in done.stdout
    assert "ZeroDivisionError" in Path("results/sample/notebooks/msqa_broken.ipynb").read_text()


def test_each_data_set_gets_its_own_tables_and_the_samples_are_as_committed(cli, stub):
    own_notebooks("msqa_binary")
    Path("q.csv").write_text("true_false_question,true_false_question_answer\nIs iron magnetic?,Yes\n")
    done = cli("run", "msqa-binary", "--model", "mine", "--base-url", stub.url, "--dataset", "q.csv", "--json")
    assert cli("reproduce").status == 0
    own = pd.read_csv(Path("results", json.loads(done.stdout)["dataset"], "tables/msqa_binary.csv"))
    assert own[["model", "rule", "n", "accuracy"]].to_numpy().tolist() == [["mine", "verdict", 1, 100]]
    table = "results/sample/tables/msqa_binary.csv"
    committed = pd.read_csv(ROOT / table).query("origin == 'sample'")["accuracy"]
    assert pd.read_csv(table)["accuracy"].tolist() == committed.tolist()


def test_init_keeps_what_a_user_changed(cli):
    assert cli("init", "mine").status == 0
    Path("mine/notebooks/msqa_long.ipynb").write_text("changed")
    cli("init", "mine")
    assert Path("mine/notebooks/msqa_long.ipynb").read_text() == "changed"
    assert Path("mine/notebooks/grids/chemo_ablation.yaml").exists()


def test_exports_hold_no_formula_and_no_markup():
    write_table(pd.DataFrame({"reply": ["=SUM(1,2)", "a|b & <i>50%"], "change": [-1.5, None]}), Path("t"))
    assert Path("t.csv").read_text() == 'reply,change\n"\'=SUM(1,2)",-1.5\na|b & <i>50%,\n'
    assert r"| a\|b & \<i>50% |  |" in Path("t.md").read_text()
    assert r"a|b \& $<$i$>$50\% &  \\" in Path("t.tex").read_text()


def test_an_unreadable_notebook_stops_no_other(cli):
    Path("notebooks").mkdir()
    Path("notebooks/msqa_damaged.ipynb").write_text("{}")
    cell = nbformat.v4.new_code_cell("%precision 2\ndataset = 'sample'", metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "notebooks/msqa_sound.ipynb")
    done = cli("reproduce", "--json")
    summary = json.loads(done.stdout)
    assert (done.status, summary["notebooks"]) == (2, {"sample": 1})
    assert summary["faults"] == ["notebooks/msqa_damaged.ipynb: not a Jupyter notebook"]
