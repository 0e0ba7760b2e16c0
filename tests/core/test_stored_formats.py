"""What users stored with format version 1 must always open."""

import json
import shutil
from pathlib import Path

import pytest

import evalkit
from evalkit import chemo
from evalkit.chemo.guidance import guidance_texts
from evalkit.llm import Session
from evalkit.msqa.audits.records import read_records
from evalkit.options import Calls
from evalkit.sweep.grid import load_grid

V1 = Path("v1")


@pytest.fixture(autouse=True)
def copy(isolated):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/v1", V1)


def test_runs(cli):
    items = evalkit.load_runs(V1)
    assert items.groupby("task").size().to_dict() == {"chemo": 2, "msqa-binary": 3, "msqa-long": 2}
    assert items.query("task == 'msqa-long'")["judgment"].tolist() == ["mostly correct"] * 2
    assert [cli(command, "--out", V1).status for command in ("runs", "report")] == [0, 0]


@pytest.mark.parametrize(("kind", "items"), [("probes", 10), ("labels", 2), ("expert", 2)])
def test_audit_records(kind, items):
    records = read_records(evalkit.Results("sample", V1), kind)
    assert [len(record["items"]) for record in records if record["model"].startswith("scripted")] == [items]


def test_the_call_store_answers_the_same_request():
    with Session(Calls(cache=V1 / "calls", dry_run=True)) as session:
        model = session.model(
            "scripted", "solver", base_url="http://localhost:8000/v1", max_tokens=9, extra={"seed": 1}
        )
        [reply] = session.map(lambda text: model(text, repeat=2, schema={"type": "object"}), ["Is α-Fe magnetic?"], "")
    assert (reply.text, reply.input_tokens) == ("A scripted reply.", 100)


def test_the_exam_and_its_guidance():
    exam = chemo.load_exam(V1 / "exam")
    marks = chemo.mark(exam, json.loads((V1 / "right_answers.json").read_text()))
    assert (chemo.validate(V1 / "exam"), sum(mark.by_rule for mark in marks.values())) == ([], 110)
    assert len(guidance_texts(exam)) == 6


def test_the_grid():
    points = [point.parameters for point in load_grid(V1 / "grid.yaml").points]
    assert [(point["model"], point.get("cot", False), point["extra"]) for point in points] == [
        (model, cot, {"seed": 1})
        for model, cot in (("3.10", False), ("3.10", True), ("other", False), ("third", False))
    ]
