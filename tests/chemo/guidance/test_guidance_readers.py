"""What is made of OSRA's output and of a vision model's reply, and how both are measured."""

import json
import os
import shutil

import pytest
from PIL import Image

from evalkit.chemo.guidance import osra
from evalkit.chemo.guidance.accuracy import ocsr_accuracy, ocsr_readings
from evalkit.chemo.guidance.content import Arrow, Remark, Table
from evalkit.chemo.guidance.merge import with_reading
from evalkit.chemo.guidance.molecules import AGREE, compare
from evalkit.chemo.guidance.storage import guidance_path, read_guidance, write_guidance
from evalkit.chemo.guidance.vision import read_reply
from evalkit.paths import SAMPLE

EXAM = SAMPLE / "exam"
needs_osra = pytest.mark.skipif(not osra.is_installed(), reason=osra.NOT_INSTALLED)


@pytest.fixture
def scripted_osra(tmp_path, monkeypatch):
    """Reads a blank 400 x 200 image with a shell script in OSRA's place."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    Image.new("RGB", (400, 200), "white").save(tmp_path / "blank.png")

    def read(script):
        (tmp_path / "osra").write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo 9.9 && exit\n{script}\n')
        (tmp_path / "osra").chmod(0o755)
        return osra.read(tmp_path / "blank.png")

    return read


@pytest.mark.parametrize(
    ("line", "dropped", "flag"),
    [
        ("Oc1ccccc1 30 1.2 50x20-150x100", "", ""),
        ("CC 30 1.2 50x20-150x100", "a fragment", ""),
        ("C(C)(C)(C)(C)C 30 1.2 50x20-150x100", "RDKit cannot read it as a molecule", ""),
        ("*C(*)C*C(*)C 30 1.2 50x20-150x100", "too many atoms are unread", ""),
        ("Oc1ccccc1 30 -1.9 50x20-150x100", "OSRA has no confidence in it", ""),
        ("*c1ccccc1 30 1e-05 50x20-150x100", "", "* is an R group or an unread label"),
        ("[CH2]c1ccccc1 30 1.2 50x20-150x100", "", "an atom has an unpaired electron"),
        ("C[SH](C)c1ccccc1 30 1.2 50x20-150x100", "", "an atom has an unusual valence"),
        ("Oc1ccccc1 10 1.2 50x20-150x100", "", "the drawing is wider than this molecule"),
    ],
)
def test_fragments_and_nonsense_are_dropped_or_flagged(scripted_osra, line, dropped, flag):
    reading = scripted_osra(f"echo '{line}'")
    (sighting,) = reading.molecules
    assert (sighting.dropped, sighting.flag, sighting.x, sighting.y) == (dropped, flag, 25, 30)
    assert (reading.reader, reading.aspect) == ("OSRA 9.9", 2)


def test_a_stray_line_is_no_molecule(scripted_osra):
    assert scripted_osra("echo 'CO warning'").molecules[0].dropped


def test_osra_is_stopped_at_its_time_limit(scripted_osra, monkeypatch):
    monkeypatch.setattr(osra, "TIME_LIMIT", 0.1)
    with pytest.raises(osra.OsraFailed, match="did not finish"):
        scripted_osra("exec sleep 30")


def test_a_crash_is_not_an_empty_figure(scripted_osra):
    with pytest.raises(osra.OsraFailed, match="status 7: out of memory"):
        scripted_osra("echo out of memory >&2; exit 7")


@needs_osra
def test_osra_reads_the_shipped_guidance_again():
    shipped = read_guidance(guidance_path(EXAM, "figures/phenols.png")).readings[0]
    reading = osra.read(EXAM / "figures/phenols.png")
    if reading.reader != shipped.reader:
        pytest.skip(f"the shipped guidance is by {shipped.reader}")
    assert reading == shipped


@needs_osra
def test_osra_reads_ink_on_a_transparent_background(tmp_path):
    with Image.open(EXAM / "figures/first-scheme.png") as drawing:
        image = Image.new("RGBA", drawing.size, "black")
        image.putalpha(drawing.point(lambda level: 255 - level))
    image.save(tmp_path / "-clear.png")
    assert compare(osra.read(tmp_path / "-clear.png").molecules[0].smiles, "CC1=CCCCC1") == AGREE


@needs_osra
@pytest.mark.parametrize("number", [4, 7])
def test_osra_s_nonsense_on_real_figures_is_dropped(shared, number):
    sightings = osra.read(shared / f"data/icho2025-problem1/images/{number}.png").molecules
    assert sightings
    assert all(sighting.dropped for sighting in sightings)


def test_a_reply_keeps_its_sound_entries():
    reply = {
        "molecules": [
            {"label": 1, "smiles": "CCO", "x": 12.4, "y": "50%", "name": "ethanol"},
            {"label": "2", "smiles": "CCN", "x": 640, "y": 120},
            {"label": "B", "smiles": "B"},
            {"label": "C", "smiles": "ethyl acetate", "dropped": ""},
            {"label": "D", "smiles": None},
            7,
        ],
        "schemes": [{"reactants": ["1", "2"], "reagents": ["PCC", "CH2Cl2"], "products": "B", "source": "person"}, {}],
        "mechanism": "Water leaves.",
        "tables": [{"columns": ["t", "c"], "rows": [[0, 1.5], [10, None]]}],
        "notes": ["...", None],
    }
    reading = read_reply(f"Here it is:\n```json\n{json.dumps(reply)}\n```", "vlm")
    assert [(s.label, s.x, bool(s.dropped)) for s in reading.molecules] == [
        ("1", 12, False),
        ("2", None, False),
        ("B", None, True),
        ("C", None, True),
    ]
    assert reading.schemes == [Arrow(reactants="1, 2", reagents="PCC, CH2Cl2", products="B", source="vlm")]
    assert reading.mechanism == [Remark(text="Water leaves.", source="vlm")]
    assert reading.tables == [Table(columns="t | c", rows=["0 | 1.5", "10 | "], source="vlm")]
    assert reading.notes == []


@pytest.mark.parametrize(
    "reply", ["A benzene ring.", '{"answer": 1}', '{"molecules": [{"smiles": "CCO"}, {"smi', '{"molecules": 5}']
)
def test_a_reply_without_a_reading_is_none(reply):
    assert read_reply(reply, "vlm") is None


def test_accuracy_counts_readings_and_ignores_corrections(tmp_path):
    shutil.copytree(EXAM, tmp_path / "exam")
    shutil.copy(SAMPLE / "drawn_molecules.json", tmp_path)
    path = guidance_path(tmp_path / "exam", "figures/second-scheme.png")
    guidance = read_guidance(path)
    guidance.molecules[0].smiles = "O[C@@H]1CCCC[C@H]1c1ccccc1"
    seen = [{"label": "2", "smiles": "OC1CCCCC1c1ccccc1"}, {"smiles": "CS(=O)(=O)Cl", "x": 70, "y": 30}]
    write_guidance(path, with_reading(guidance, read_reply(json.dumps({"molecules": seen}), "vlm")))

    by_osra, by_model = ocsr_accuracy(ocsr_readings(tmp_path)).to_dict("records")
    counts = ("drawn", "exact", "wrong stereochemistry", "wrong", "dropped", "missed", "invented and kept")
    assert [by_osra[count] for count in counts] == [15, 12, 0, 1, 1, 1, 0]
    assert (by_osra["accuracy"], by_osra["invented and dropped"]) == (80, 2)
    assert [by_model[count] for count in counts] == [1, 0, 1, 0, 0, 0, 1]
