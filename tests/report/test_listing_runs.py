import json
import shutil

import pytest

import evalkit
from evalkit.listing import list_runs
from evalkit.paths import SAMPLE


def test_a_run_is_listed_with_its_settings_score_coverage_cost_and_state(cli, made):
    done = cli("runs", "--out", made.out, "--json")
    assert done.status == 0
    runs = {run["run"]: run for run in json.loads(done.stdout)["runs"]}
    shown = ("score", "covered", "size", "cost", "state")
    assert [runs[made.direct.name][name] for name in shown] == [
        pytest.approx(100 * 36 / 41),
        41,
        42,
        None,
        "incomplete",
    ]
    assert [runs[made.rag.name][name] for name in shown] == [100, 20, 42, None, "partial"]
    assert [runs[made.exam.name][name] for name in shown] == [made.exam.summary["score"], 23, 24, None, "incomplete"]
    assert runs[made.cot.name]["state"] == "complete"
    assert runs[made.rag.name]["settings"] == {"k": 1, "temperature": 0, "repeats": 6}


def test_own_runs_stand_apart_from_the_shipped_ones_and_whole_runs_first(cli, made):
    own, shipped = cli("runs", "--out", made.out).stdout.split("Shipped with evalkit")
    assert own.index(made.cot.name) < own.index(made.rag.name) < own.index(made.direct.name)
    assert "87.8% (74.5 to 94.7)" in own and "unknown" in own and "incomplete: 1 failed" in own
    for folder in (SAMPLE / "runs").iterdir():
        assert folder.name in shipped and folder.name not in own


def test_no_runs_yet(cli):
    done = cli("runs")
    assert (done.status, done.stdout.splitlines()[0].endswith(": none")) == (0, True)


def test_a_users_copy_replaces_the_shipped_run(tmp_path):
    folder = min((SAMPLE / "runs").iterdir())
    shutil.copytree(folder, tmp_path / "runs" / folder.name)
    assert [entry.shipped for entry in list_runs(out=tmp_path).entries if entry.run == folder.name] == [False]


def edited(change):
    def edit(folder):
        manifest = json.loads((folder / "manifest.json").read_text())
        change(manifest)
        (folder / "manifest.json").write_text(json.dumps(manifest))

    return edit


DAMAGE = {
    "no manifest": lambda folder: (folder / "manifest.json").unlink(),
    "half a manifest": lambda folder: (folder / "manifest.json").write_text('{"format": 1, "ta'),
    "no items": lambda folder: (folder / "items.jsonl").unlink(),
    "empty items": lambda folder: (folder / "items.jsonl").write_text(""),
    "binary items": lambda folder: (folder / "items.jsonl").write_bytes(b"\xff\x00"),
    "newer format": edited(lambda manifest: manifest.update(format=2)),
    "no summary": edited(lambda manifest: manifest.update(summary=None)),
    "a word for a score": edited(lambda manifest: manifest["summary"].update(accuracy="high")),
    "half an interval": edited(lambda manifest: manifest["summary"].update(ci_low=None)),
    "a list for a model": edited(lambda manifest: manifest.update(model=[])),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_folder_is_named_and_the_others_are_listed(cli, made, copied, damage):
    damage(copied / "runs" / made.cot.name)
    done = cli("runs", "--out", copied)
    listed, damaged = done.stdout.split("Damaged: ")
    assert done.status == 0
    assert made.cot.name in damaged and made.cot.name not in listed
    assert made.direct.name in listed


def test_windows_line_ends_are_no_damage(made, copied):
    for path in (copied / "runs" / made.cot.name).iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert list_runs(out=copied).damaged == {}


@pytest.mark.parametrize("below", ["runs", "runs/{}", "runs/{}/manifest.json"])
def test_the_wrong_folder_is_refused(cli, made, below):
    done = cli("runs", "--out", made.out / below.format(made.cot.name))
    assert (done.status, "folder that holds runs/" in done.stderr) == (2, True)


def test_parts_that_a_file_lacks_or_withholds_are_not_covered(tmp_path):
    (tmp_path / "answers.csv").write_text("id,response\n5.1,-1.375 V\n5.2,[...]\n")
    evalkit.chemo.score("answers.csv", out=tmp_path)
    (entry,) = (entry for entry in list_runs(out=tmp_path).entries if not entry.shipped)
    assert (entry.covered, entry.size, entry.state) == (1, 24, "partial")
