"""Guidance files, as people write and save them, and the prompt text that they give."""

import shutil

import pytest
from PIL import Image

from evalkit.chemo import load_exam
from evalkit.chemo.guidance import guidance_texts
from evalkit.chemo.guidance.merge import is_corrected
from evalkit.chemo.guidance.storage import guidance_path, read_guidance, write_guidance
from evalkit.errors import InputError
from evalkit.paths import SAMPLE

FIGURE = "figures/phenols.png"
BY_A_CHEMIST = """\
format: 1
molecules:
  - {label: 1, smiles: [NH4+]}
  - label: NO
    smiles: 'N#CC'
  - {smiles: CCO, x: '12,4 %', y: 50.0}
  - O=C=O
  -
schemes: {reactants: 1, reagents: 'H₂, Pd/C', conditions: 25 °C, products: A}
mechanism: [The lone pair attacks C1., Bromide leaves.]
tables:
  - {title: Decay, columns: [t / s, c], rows: [[0, 1.10], 10 | 0.55]}
notes: 'Peak #2 is broad.'
"""


@pytest.fixture
def exam(tmp_path):
    return load_exam(shutil.copytree(SAMPLE / "exam", tmp_path / "exam"))


@pytest.fixture
def path(exam):
    return guidance_path(exam.folder, FIGURE)


def test_a_chemist_s_file_becomes_prompt_text(exam, path):
    path.write_text(BY_A_CHEMIST, encoding="utf-8")
    assert guidance_texts(exam)[FIGURE].splitlines() == [
        "Molecules, as SMILES:",
        "- 1: [NH4+]",
        "- NO: N#CC",
        "- 12% from the left, 50% from the top: CCO",
        "- unlabelled: O=C=O",
        "Reactions:",
        "- 1 -> A; reagents: H₂, Pd/C; conditions: 25 °C",
        "Mechanism:",
        "1. The lone pair attacks C1.",
        "2. Bromide leaves.",
        "Values:",
        "Decay",
        "t / s | c",
        "0 | 1.10",
        "10 | 0.55",
        "Notes:",
        "- Peak #2 is broad.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_on_windows_changes_nothing(path, encoding):
    text = path.read_text().replace("notes: []", "notes: [Measured at 25 °C.]")
    path.write_text(text, encoding="utf-8")
    expected = read_guidance(path)
    path.write_bytes(text.replace("\n", "  \r\n").encode(encoding))
    assert read_guidance(path) == expected


def test_rewriting_keeps_the_content_and_the_comments(path):
    path.write_text(BY_A_CHEMIST.replace("Bromide leaves.]", "Bromide leaves.]  # ask Ana") + "# - CCN\n", "utf-8")
    before = read_guidance(path)
    write_guidance(path, before)
    once = path.read_text("utf-8")
    write_guidance(path, read_guidance(path))
    assert (read_guidance(path), path.read_text("utf-8")) == (before, once)
    comments = [line for line in once.splitlines() if line.startswith("#")][3:]
    assert comments == ["# mechanism: [The lone pair attacks C1., Bromide leaves.]  # ask Ana", "# - CCN"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 1\nmolecules:\n- smiles: CCO\n- smiles: C1CC\n", "line 4: RDKit cannot read the SMILES 'C1CC'"),
        ("format: 1\nmolecules: [CO and water]\n", "RDKit cannot read the SMILES"),
        ("format: 1\nmolecules:\n- smile: CCO\n", "line 3: unknown field 'smile'. Did you mean 'smiles'?"),
        ("format: 1\nmolecules:\n- smiles: [Na+].[Cl-]\n", "line 3: not valid YAML"),
        ("format: 1\nmolecules:\n- {smiles: CCO, x: 340}\n", "line 3: x: "),
        ("format: 2\nnews: 1\n", "needs a newer evalkit"),
        ("molecules: []\n", "'format' is missing"),
        ("", "Delete the file"),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_cause(exam, path, text, message):
    path.write_text(text)
    with pytest.raises(InputError, match=r"phenols\.png\.yaml") as error:
        guidance_texts(exam)
    assert message in str(error.value)


def test_guidance_for_another_image_is_refused(exam):
    Image.new("RGB", (50, 50), "white").save(exam.folder / FIGURE)
    with pytest.raises(InputError, match="has changed"):
        guidance_texts(exam)


def test_guidance_serves_without_the_images(exam):
    expected = guidance_texts(exam)
    shutil.rmtree(exam.folder / "figures")
    assert guidance_texts(exam) == expected


def test_figures_with_nothing_to_say_are_left_out(exam, path):
    path.unlink()
    bare = {figure.file for figure in exam.figures} - guidance_texts(exam).keys()
    assert bare == {FIGURE, "figures/thermogram.png", "figures/fading.png", "figures/latimer.png"}


def test_a_checked_file_says_so_and_voices_no_doubt(exam, path):
    path.write_text("format: 1\nchecked: yes\nmolecules: [{label: A, smiles: '*O', flag: odd, alternative: CO}]")
    assert guidance_texts(exam)[FIGURE] == "Molecules, as SMILES:\n- A: *O\nA person has checked this reading."


def test_guidance_files_stay_in_their_folder(tmp_path):
    assert guidance_path(tmp_path, "a/../b\\c.png") == tmp_path / "guidance" / "b" / "c.png.yaml"
    with pytest.raises(InputError, match="leaves the folder"):
        guidance_path(tmp_path, "../c.png")


def test_the_shipped_guidance_is_osra_s_alone_and_uncorrected(exam):
    for figure in exam.figures:
        guidance = read_guidance(guidance_path(exam.folder, figure.file))
        assert [reading.kind for reading in guidance.readings] == ["osra"]
        assert not is_corrected(guidance)
