"""`evalkit guide` and `--sve` from end to end, with scripted readers."""

import json
import shutil

import pytest
from PIL import Image
from stub import error, prompt_of

from evalkit.chemo import load_exam
from evalkit.chemo.guidance import guidance_texts, guide, osra
from evalkit.chemo.guidance.content import Reading, Sighting
from evalkit.paths import SAMPLE

EXAM = """\
format: 1
id: small
problems:
- id: 1
  text: A secret text.
  figures: [{file: one.png, caption: A secret caption.}, more/two.png]
  parts:
  - {id: 1.1, points: 1, text: Name X., slots: [{id: X, kind: structure, key: {smiles: CCCCCCBr}}]}
"""
SEEN = {
    "molecules": [{"label": "A", "smiles": "CCO", "x": 20, "y": 50}, {"label": "B", "smiles": "CCN", "x": 80, "y": 50}],
    "schemes": [{"reactants": "A", "reagents": "NH3", "conditions": "200 °C", "products": "B"}],
}


@pytest.fixture
def exam(tmp_path):
    folder = tmp_path / "exam"
    (folder / "more").mkdir(parents=True)
    (folder / "exam.yaml").write_text(EXAM)
    Image.new("RGB", (80, 20), "white").save(folder / "one.png")
    Image.new("RGB", (60, 20), "white").save(folder / "more/two.png")
    return folder


@pytest.fixture(autouse=True)
def read_by_osra(monkeypatch):
    """Scripts OSRA, and lists the images that it is given."""
    names = []

    def read(path):
        names.append(path.name)
        molecules = [Sighting(smiles="OCC", x=20, y=50), Sighting(smiles="CCC", x=80, y=50)]
        return Reading(reader="OSRA", kind="osra", molecules=molecules)

    monkeypatch.setattr(osra, "read", read)
    monkeypatch.setattr(osra, "is_installed", lambda: True)
    return names


@pytest.fixture
def vlm(stub):
    stub.script(json.dumps(SEEN))
    return ["--model", "vlm", "--base-url", stub.url, "--retries", "0"]


def text_of(exam, figure="one.png"):
    return guidance_texts(load_exam(exam))[figure]


def edit(exam, old, new):
    path = exam / "guidance/one.png.yaml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    return path


def test_osra_then_a_model_fill_a_file_per_figure(cli, exam, vlm, stub, read_by_osra):
    assert "2 of 2 figures" in cli("guide", exam).stdout
    summary = json.loads(cli("guide", exam, *vlm, "--json").stdout)
    assert [summary[count] for count in ("updated", "molecules", "agreed", "disputed", "failed")] == [2, 4, 2, 2, 0]
    assert text_of(exam, "more/two.png").splitlines() == [
        "Molecules, as SMILES:",
        "- A: OCC",
        "- B: CCC (a second reading gives CCN)",
        "Reactions:",
        "- A -> B; reagents: NH3; conditions: 200 °C",
    ]
    assert guide(exam, model="vlm", base_url=stub.url, cache="another").summary["updated"] == 0
    assert (read_by_osra, len(stub.requests)) == (["one.png", "two.png"], 2)


def test_the_model_sees_the_image_and_nothing_else_of_the_exam(cli, exam, vlm, stub):
    cli("guide", exam, *vlm)
    for request in stub.requests:
        (message,) = request["messages"]
        assert [part["type"] for part in message["content"]] == ["image_url", "text"]
        assert not any(word in prompt_of(request) for word in ("secret", "Name X", "CCCCCCBr", "OCC", ".png"))
    assert len({prompt_of(request) for request in stub.requests}) == 1


def test_a_correction_and_a_deletion_outlast_a_model(cli, exam, vlm):
    cli("guide", exam)
    edit(exam, "smiles: OCC", "smiles: CC=O  # it has a double bond")
    second = "- label: ''\n  smiles: CCC\n  x: 80\n  y: 50\n  id: 2\n  source: OSRA\n  agreement: only one reading\n"
    path = edit(exam, second, "")
    assert cli("guide", exam, *vlm).status == 0
    assert text_of(exam).startswith("Molecules, as SMILES:\n- A: CC=O\nReactions:")
    assert "it has a double bond" in path.read_text()


def test_a_correction_saved_during_the_call_is_kept(cli, exam, vlm, stub):
    cli("guide", exam)
    path = exam / "guidance/one.png.yaml"
    corrected = path.read_text().replace("smiles: OCC", "smiles: CC=O", 1)

    def save_then_reply(request):
        if len(stub.requests) == 1:
            path.write_text(corrected)
        return json.dumps(SEEN)

    stub.reply = save_then_reply
    cli("guide", exam, *vlm, "--concurrency", "1")
    assert "- A: CC=O" in text_of(exam)


def test_a_checked_file_is_left_alone(cli, exam, vlm, stub):
    cli("guide", exam)
    path = edit(exam, "\nchecked: false", "\nchecked: true")
    before = path.read_bytes()
    cli("guide", exam, *vlm)
    assert (path.read_bytes(), len(stub.requests)) == (before, 1)


def test_a_faulty_file_stops_the_command_before_any_call(cli, exam, vlm, stub):
    cli("guide", exam)
    path = edit(exam, "smiles: OCC", "smiles: C1CC")
    outcome = cli("guide", exam, *vlm)
    assert (outcome.status, stub.requests) == (2, [])
    assert "one.png.yaml, line 10" in outcome.stderr
    assert "C1CC" in path.read_text()


def test_a_new_image_is_read_again_unless_that_would_lose_a_correction(cli, exam, read_by_osra):
    cli("guide", exam)
    Image.new("RGB", (90, 20), "white").save(exam / "one.png")
    assert (cli("guide", exam).status, read_by_osra.count("one.png")) == (0, 2)
    path = edit(exam, "smiles: OCC", "smiles: CC=O")
    Image.new("RGB", (99, 20), "white").save(exam / "one.png")
    outcome = cli("guide", exam)
    assert (outcome.status, "delete its `image` line" in outcome.stderr) == (2, True)
    edit(exam, next(line for line in path.read_text().splitlines() if line.startswith("image:")), "")
    assert cli("guide", exam).status == 0
    assert "CC=O" in text_of(exam)


@pytest.mark.parametrize("fault", ["I see a flask.", error(500, "down")], ids=["nonsense", "server error"])
def test_a_failed_reading_is_asked_for_again_next_time(cli, exam, vlm, stub, fault):
    stub.script(fault)
    assert cli("guide", exam, *vlm).status == 3
    assert "OCC" in text_of(exam)
    stub.script(json.dumps(SEEN))
    assert cli("guide", exam, *vlm).status == 0
    assert "NH3" in text_of(exam)


def test_one_figure_s_failure_spares_the_others(exam, monkeypatch):
    def crash(path):
        raise osra.OsraFailed("OSRA did not finish")

    (exam / "one.png").unlink()
    assert guide(exam).summary["faults"] == ["one.png: the image is missing"]
    assert "OCC" in text_of(exam, "more/two.png")
    shutil.rmtree(exam / "guidance")
    monkeypatch.setattr(osra, "read", crash)
    result = guide(exam)
    assert (result.complete, result.summary["faults"][1]) == (False, "more/two.png: OSRA did not finish")
    assert not (exam / "guidance").exists()


def test_without_osra_the_install_command_is_given_and_a_model_reads_alone(cli, exam, vlm, monkeypatch):
    monkeypatch.setattr(osra, "is_installed", lambda: False)
    refused, helped = cli("guide", exam), cli("guide", exam, *vlm)
    assert (refused.status, helped.status) == (2, 0)
    assert "apt-get install osra" in refused.stderr
    assert "apt-get install osra" in helped.stdout
    assert "- B: CCN\n" in text_of(exam)


def test_a_dry_run_reads_and_writes_nothing(cli, exam, vlm, stub, read_by_osra):
    assert json.loads(cli("guide", exam, *vlm, "--dry-run", "--json").stdout)["calls_needed"] == 2
    assert cli("guide", exam, "--dry-run").status == 0
    assert (stub.requests, read_by_osra, (exam / "guidance").exists()) == ([], [], False)


def test_the_real_exam_s_guidance_lies_beside_its_download(cli, shared, tmp_path):
    data = tmp_path / "data"
    shutil.copytree(shared / "data/icho2025/static", data / "icho2025/static")
    first = json.loads(cli("guide", "icho2025", "--data", data, "--json").stdout)
    assert first["failed"] == first["figures"] > 0

    figure = first["faults"][0].partition(": ")[0]
    (data / "icho2025" / figure).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (80, 20), "white").save(data / "icho2025" / figure)
    assert guide("icho2025", data=data).summary["with_guidance"] == 1
    assert (data / "icho2025/guidance" / f"{figure}.yaml").is_file()


def test_sve_adds_the_shipped_guidance_to_the_prompts(cli, stub, monkeypatch):
    monkeypatch.setattr(osra, "is_installed", lambda: False)
    run = ["run", "chemo", "--model", "m", "--base-url", stub.url, "--no-figures", "--limit", "3", "--json"]
    cli(*run)
    plain = len(stub.requests)
    assert json.loads(cli(*run, "--sve").stdout)["figures_without_guidance"] > 0
    text = guidance_texts(load_exam(SAMPLE / "exam"))["figures/first-scheme.png"]
    assert not any(text in prompt_of(request) for request in stub.requests[:plain])
    assert any(text in prompt_of(request) for request in stub.requests[plain:])


def test_a_local_model_does_not_read_a_figure_again_and_agree_with_itself(exam, stub, monkeypatch):
    monkeypatch.setattr("evalkit.llm.local.pinned", lambda name: name)
    stub.script(json.dumps(SEEN))
    guide(exam, model="local/org/vlm", base_url=stub.url)
    assert guide(exam, model="local/org/vlm@main", dry_run=True).summary["calls_high"] == 0
