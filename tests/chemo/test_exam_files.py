import json
import shutil

import jsonschema
import pytest
import yaml
from PIL import Image
from small_exams import DOCS, EXAM_FILE, PROBLEM_FILE, RULES, one_part, write_exam

from evalkit import limits
from evalkit.chemo import load_exam, validate
from evalkit.chemo.datasets import SHIPPED, identify
from evalkit.chemo.images import LONGEST_SIDE, flattened, image_fault
from evalkit.chemo.schema import json_schema

NUMBER = "kind: number, key: {value: 1, abs_tol: 0}"
TWO = "slots: [{key: {value: 1, abs_tol: 0}}, {key: {value: 2, abs_tol: 0}}]"


@pytest.fixture
def documented(tmp_path):
    (tmp_path / "exam.yaml").write_text(EXAM_FILE)
    (tmp_path / "p1.yaml").write_text(PROBLEM_FILE)
    (tmp_path / "figures").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "figures/scheme.png")
    return tmp_path


def test_the_documented_exam_is_sound(documented):
    assert validate(documented) == validate(documented / "exam.yaml") == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("points: 5", "points: 6", "part 1.1: the points do not add up: it has 6, but its slots have 5"),
        ("CCOC(C)=O", "CCOC(C=O", "part 1.1, slot A: "),
        ("g/mol", "grm/mool", "part 1.1, slot M: "),
        ("scheme.png", "absent.png", "problem 1: the image figures/absent.png is missing"),
        ("figures/scheme.png", "../secret.png", "leaves the folder"),
        ("figures/scheme.png", "exam.yaml", "the image exam.yaml is damaged, or is not one of"),
        ("solution:", "soluton:", "line 12, part 1.1: unknown field 'soluton'. Did you mean 'solution'?"),
        ("abs_tol", "abstol", "part 1.1, slot M: unknown field 'abstol'. Did you mean 'abs_tol'?"),
        ("kind: structure, ", "", "slot A: the key needs a `kind`"),
        ("points: 3", "points: three", "slot A: points: Input should be a valid number"),
        ("id: M", "id: A", "2 slots have the id 'A'"),
        ("id: M", "id: M/V", "may not hold `:` or `/`"),
        ("points: 5", "points: 5\n    relies_on: [1.0]", "it relies on '1.0', which is no earlier part"),
        (', key: {smiles: "CCOC(C)=O"}', "", "slot A: it has no key"),
        ("title: An ester", "title: An ester\npoints: 7", "problem 1: the points do not add up"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(documented, old, new, fault):
    (documented / "p1.yaml").write_text(PROBLEM_FILE.replace(old, new))
    first = validate(documented)[0]
    assert first.startswith(str(documented / "p1.yaml"))
    assert fault in first


@pytest.mark.parametrize(
    ("slots", "fault"),
    [
        ("- {id: e, kind: equation, key: {equation: H2 + O2 -> H2O}}", "balance"),
        ("- {id: c, kind: choice, options: [A, B], key: {correct: A}, tally: {right: 0.5}}", "its own full marks"),
        (f"- {{id: x, {NUMBER}, tiers: [{{key: {{value: 2}}, points: 3}}]}}", "a tier gives 3 points, out of 2"),
        (f"- {{id: x, {NUMBER}, method: [{{line: A step., points: 3}}]}}", "method marks add up to 3"),
        (f"- {{id: x, {NUMBER}, tiers: [{{carry: 2 * y, using: {{y: y}}}}]}}", "'y' is no earlier numeric slot"),
        (f"- {{id: x, {NUMBER}, no_key: Too hard.}}", "both a key and `no_key`"),
        (f"- {{id: x, {NUMBER}, tally: {{}}}}", "only a choice or a group"),
        ("- {id: x, kind: number, unit: kg, key: {value: 1, unit: K, abs_tol: 0}}", "does not convert"),
        ("- {id: x, kind: formula, key: {kind: number, value: 1}}", "asks for a formula, but its key is a number"),
        (f"- {{id: g, kind: number, {TWO}}}", "give each of its slots points"),
        (f"- {{id: g, kind: number, tally: {{table: {{3: 2}}}}, {TWO}}}", "its own full marks"),
        ("- {id: x, kind: number, tiers: [{key: {value: 1, abs_tol: 0}, points: 1}, {key: {}}]}", "its own full marks"),
        (RULES[4].replace("points: 2", "points: 1").replace("24.47", "22.4"), "`carry` gives 5.6 L and not 6.12 L"),
    ],
)
def test_faults_of_a_rubric(tmp_path, slots, fault):
    assert fault in "\n".join(validate(one_part(tmp_path, slots, points=2)))


def test_a_reference_solution_must_agree_with_the_key(tmp_path):
    one_part(tmp_path, f"- {{id: x, {NUMBER}}}", points=1, more='solution: "ANSWER FORM\\nx: 2"')
    assert "the reference solution does not earn its own full marks for x" in validate(tmp_path)[0]


def test_faults_in_several_files_are_all_listed(documented):
    (documented / "exam.yaml").write_text(EXAM_FILE.replace("format: 1", "format: 2").replace("]", ", p2.yaml]"))
    (documented / "p1.yaml").write_text("- a list")
    newer, not_fields, absent = validate(documented)
    assert "needs a newer evalkit" in newer
    assert "p1.yaml: expected fields" in not_fields
    assert "p2.yaml: cannot be read" in absent


def test_an_exam_cannot_multiply_the_work_of_checking_it(tmp_path):
    slots = ", ".join(["{points: 1, key: {formula: CO}}"] * 51)
    one_part(tmp_path, f"- {{id: g, kind: formula, ordered: false, slots: [{slots}]}}")
    assert "at most 50 slots" in validate(tmp_path)[0]
    (tmp_path / "exam.yaml").write_text("{format: 1, id: twice, problems: [p1.yaml, ./p1.yaml]}")
    assert "listed twice" in validate(tmp_path)[0]


def test_a_draft_may_lack_points_and_keys_and_such_parts_are_not_scored(tmp_path):
    parts = f"""
    - {{id: a, text: Draw A., points: , slots: [{{id: A, kind: structure, key: {{smiles: CC}}}}]}}
    - {{id: b, text: Draw B., points: 2, slots: [{{id: B, kind: structure, key: }}]}}
    - {{id: c, text: Count., points: 2, slots: [{{id: n, {NUMBER}}}]}}
    """
    assert validate(write_exam(tmp_path, parts, top="draft: true")) == []
    assert [part.scored for part in load_exam(tmp_path).parts] == [False, False, True]
    assert len(validate(write_exam(tmp_path, parts))) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_stays_text_however_the_file_was_saved(tmp_path, encoding):
    write_exam(tmp_path, "")
    parts = "- {id: 1.10, text: At 25 °C., points: 1, slots: [{id: 007, kind: formula, key: {formula: NO}}]}"
    (tmp_path / "p1.yaml").write_bytes(f"id: 1\r\nparts:\r\n{parts}\r\n".encode(encoding))
    (part,) = load_exam(tmp_path).parts
    assert (part.id, part.text, part.slots[0].id, part.slots[0].key.formula) == ("1.10", "At 25 °C.", "007", "NO")


def test_an_exam_is_known_by_its_content(tmp_path):
    copy = shutil.copytree(SHIPPED["sample"], tmp_path / "copy")
    assert identify(load_exam(copy)).name == "sample"
    (copy / "p1.yaml").write_text((copy / "p1.yaml").read_text().replace("Identify", "Name"))
    assert identify(load_exam(copy)).name.startswith("practice-")


def test_the_published_schema_is_current():
    published = json.loads((DOCS / "exam.schema.json").read_text())
    assert published == json_schema(), "run: python -m evalkit.chemo.schema > docs/exam.schema.json"


def test_the_schema_accepts_the_shipped_exams_and_refuses_a_misspelt_field():
    validator = jsonschema.Draft202012Validator(json_schema())
    files = [file.read_text() for folder in SHIPPED.values() for file in folder.glob("[ep]*.yaml")]
    for text in (EXAM_FILE, PROBLEM_FILE, *files):
        validator.validate(yaml.load(text, yaml.CSafeLoader))
    assert not validator.is_valid(yaml.safe_load(PROBLEM_FILE.replace("abs_tol", "abstol")))


@pytest.mark.parametrize(("mode", "clear"), [("RGBA", (0, 0, 0, 0)), ("LA", (0, 0)), ("P", 0), ("I;16", 65535)])
def test_a_transparent_figure_is_flattened_onto_white(tmp_path, mode, clear):
    Image.new(mode, (3, 3), clear).save(tmp_path / "a.png", **({"transparency": 0} if mode == "P" else {}))
    assert flattened(tmp_path / "a.png").getpixel((1, 1)) == (255, 255, 255)


def test_a_large_figure_is_scaled_down_and_a_huge_one_refused(tmp_path, monkeypatch):
    Image.new("1", (2 * LONGEST_SIDE, 100)).save(tmp_path / "a.png")
    assert flattened(tmp_path / "a.png").size == (LONGEST_SIDE, 50)
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 1000)
    assert "limit" in image_fault(tmp_path / "a.png")


def test_a_figure_that_was_cut_short_is_a_fault(tmp_path):
    Image.effect_noise((200, 200), 50).save(tmp_path / "a.png")
    (tmp_path / "a.png").write_bytes((tmp_path / "a.png").read_bytes()[:5000])
    assert "damaged" in image_fault(tmp_path / "a.png")
