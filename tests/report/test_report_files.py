import csv
import json
import shutil

import pytest

import evalkit
from evalkit.report import report


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_report_is_the_same_each_time_and_forgets_deleted_runs(made, copied):
    report(out=copied)
    first = contents(copied / "report")
    report(out=copied)
    assert contents(copied / "report") == first
    shutil.rmtree(copied / "runs" / made.cot.name)
    assert report(out=copied).runs == 4
    second = contents(copied / "report")
    assert second.keys() < first.keys()
    assert not any(made.cot.name.encode() in content or str(copied).encode() in content for content in second.values())


def test_a_leaderboard_is_written_in_three_formats_with_its_flags(made, copied):
    report(out=copied)
    stem = copied / "report" / "leaderboards" / "sample_msqa-binary"
    with stem.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        row = next(row for row in csv.DictReader(file) if row["run"] == made.direct.name)
    assert float(row["accuracy"]) == pytest.approx(100 * 36 / 41)
    shown = ("correct", "wrong", "unanswered", "failed", "origin", "note", "cost")
    assert [row[name] for name in shown] == ["36", "2", "3", "1", "measured here", "incomplete: 1 failed", "unknown"]
    assert "87.8049" in stem.with_suffix(".md").read_text("utf-8")
    assert "87.8049" in stem.with_suffix(".tex").read_text("utf-8")


def test_damaged_runs_are_named_and_the_rest_is_reported(cli, made, copied):
    (copied / "runs" / made.cot.name / "items.jsonl").write_text("{")
    manifest = copied / "runs" / made.exam.name / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"problems": [', '"other": ['))
    done = cli("report", "--out", copied, "--json")
    summary = json.loads(done.stdout)
    assert (done.status, summary["runs"], set(summary["damaged"])) == (2, 3, {made.cot.name, made.exam.name})
    page = (copied / "report" / "index.html").read_text("utf-8")
    assert made.cot.name in page and f"run={made.cot.name}" not in page
    assert f"run={made.direct.name}" in page


def test_a_folder_of_the_users_is_not_replaced(cli, tmp_path):
    (tmp_path / "report").mkdir()
    (tmp_path / "report" / "thesis.txt").write_text("mine")
    done = cli("report", "--out", tmp_path)
    assert (done.status, "not a report of evalkit's" in done.stderr) == (2, True)
    assert (tmp_path / "report" / "thesis.txt").read_text() == "mine"


def test_an_interrupted_report_leaves_the_last_one(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    assert report(out=tmp_path).runs == 0
    before = contents(tmp_path)
    monkeypatch.setattr("evalkit.report.building._write_pages", interrupt)
    with pytest.raises(KeyboardInterrupt):
        report(out=tmp_path)
    assert contents(tmp_path) == before


def test_an_exams_repeats_and_the_judges_points_are_on_its_leaderboard(stub, tmp_path):
    answers = [{"id": "5.1", "repeat": n, "response": f"ANSWER FORM\nE: {e} V"} for n, e in enumerate((-1.375, -2.2))]
    (tmp_path / "answers.json").write_text(json.dumps(answers))
    stub.reply = lambda request: json.dumps({"reason": "It weights them.", "points": 1.5, "similarity": 0.5})
    run = evalkit.chemo.score("answers.json", judge="j", judge_base_url=stub.url, out=tmp_path)
    report(out=tmp_path)
    with (tmp_path / "report" / "leaderboards" / "sample_chemo.csv").open(encoding="utf-8", newline="") as file:
        row = next(row for row in csv.DictReader(file) if row["run"] == run.name)
    assert [float(row[name]) for name in ("worst repeat", "best repeat", "points by judge")] == pytest.approx(
        [100 * 1.5 / 110, 100 * 3 / 110, 0.75], rel=1e-4
    )
    assert any(b"The judge gave 1.5 of 1.5" in content for content in contents(tmp_path / "report").values())
