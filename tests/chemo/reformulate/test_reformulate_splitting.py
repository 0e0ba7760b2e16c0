import json
from pathlib import Path

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure

from evalkit.chemo.reformulate.lines import text_of
from evalkit.chemo.reformulate.material import Material
from evalkit.chemo.reformulate.outline import add_scheme, outline_of
from evalkit.chemo.reformulate.pdf import read_pdf
from evalkit.chemo.reformulate.records import read_records


def outline(**files):
    Path("source").mkdir()
    for name, text in files.items():
        Path("source", name.replace("_", ".")).write_text(text.replace(" / ", "\n"))
    material = Material(Path())
    material.read(Path("source"))
    found = outline_of(material.documents)
    add_scheme(found, material.documents)
    return found


def ids(found):
    return " | ".join(f"{sheet.id}: {' '.join(task.id for task in sheet.tasks)}" for sheet in found.sheets)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# 1. Tin / Text / **1.1** A / **1.2** B / # 2. Lead / **2.1** C", "1: 1.1 1.2 | 2: 2.1"),
        ("Problem 3 / 3.1a) A / 3.1b) B / 3.2 C", "3: 3.1a 3.1b 3.2"),
        ("Problem\xa02 / 2.1\xa0A / 2.2\xa0B", "2: 2.1 2.2"),
        ("Q1 Tin / 1-1 A / 1-2 B", "1: 1.1 1.2"),
        ("Question 1 / (a) A / (i) x / (ii) y / (b) B / Question 2 / a) C / b) D", "1: 1a 1b | 2: 2a 2b"),
        ("Task 1. Tin / 1. A / 2. B / Task 2. Lead / One question only.", "1: 1.1 1.2 | 2: 2"),
        ("Problem 1 / 1.1 Take / 1.2 g of tin and / 1.2 M HCl at / 7.15 Next / 1.3 mol", "1: 1.1"),
        ("Problem 1 / 1.1 A / 1.2 B, as in / 1.1 Above / 1.3 C / Problem 1 / 1.4 D", "1: 1.1 1.2 1.3 1.4"),
        (
            "Problem 1 / " + " / ".join(f"1.{n} A" for n in range(1, 12)),
            "1: " + " ".join(f"1.{n}" for n in range(1, 12)),
        ),
        ("1.1 A / 2.1 B", "1: 1.1 | 2: 2.1"),
        ("Find the pH of water.", "1: 1"),
    ],
)
def test_problems_and_parts_are_found(text, expected):
    assert ids(outline(exam_md=text)) == expected


def test_contents_and_instructions_come_before_the_first_problem():
    text = "1. Write in ink. / 2. Sit still. / Problem 1: Tin / Problem 2: Lead / R = 8.314"
    found = outline(exam_md=f"{text} / Problem 1: Tin / Soft. / 1.1 A / Problem 2: Lead / Heavy. / 2.1 B")
    assert text_of(found.preamble) == text.replace(" / ", "\n")
    assert [text_of(sheet.opening) for sheet in found.sheets] == ["Soft.", "Heavy."]


def test_a_folder_has_a_file_per_problem_and_may_hold_its_scheme():
    found = outline(
        p10_md="a) A / b) B", p2_md="2.1 A / 2.3 B", solutions_md="2.1 x / 2.2 Y / 2.3 z / Problem 10 / b) w"
    )
    assert ids(found) == "2: 2.1 2.3 | 10: 10a 10b"
    assert [text_of(task.scheme) for sheet in found.sheets for task in sheet.tasks] == ["2.1 x", "2.3 z", "", "b) w"]
    assert "part 2.2, which was not found" in found.notes[0]
    assert "numbering skips" in found.sheets[0].tasks[1].notes[0]


def test_a_table_of_points_is_no_list_of_parts():
    scheme = "1. Tin / 1.1 / 1.2 / Total / 4 / 2 / 6 / 1.1 / Soft. / 1.2 / Grey."
    found = outline(exam_md="1.1 A / 1.2 B", solutions_md=scheme)
    assert [text_of(task.scheme) for task in found.sheets[0].tasks] == ["1.1\nSoft.", "1.2\nGrey."]


def test_a_scheme_may_start_an_answer_right_after_its_number():
    found = outline(exam_md="1.1 A / 1.2 B / 1.3 C", solutions_md="1.1 m = 3 g / 1.2 4.50 mol / 1.3 pH = 7")
    assert [text_of(task.scheme) for task in found.sheets[0].tasks] == ["1.1 m = 3 g", "1.2 4.50 mol", "1.3 pH = 7"]


@pytest.mark.parametrize(
    "scheme", [{"1.1": "CCO", "1.2": "CCN"}, [{"no": "1.1", "gold": "CCO"}, {"no": "1.2", "gold": "CCN"}]]
)
def test_a_scheme_in_json(scheme):
    first, second = outline(exam_md="1.1 A / 1.2 B", answers_json=json.dumps(scheme)).sheets[0].tasks
    assert (text_of(first.scheme)[-3:], text_of(second.scheme)[-3:]) == ("CCO", "CCN")


def test_a_solution_below_its_question_is_kept_from_the_solver():
    first, second = outline(exam_md="1.1 A / **Solution:** CCO / 1.2 B / Answer: ______ / More.").sheets[0].tasks
    assert (text_of(first.lines), text_of(first.scheme)) == ("1.1 A", "**Solution:** CCO")
    assert not second.scheme


PROBLEM = {"text": "T", "parts": [{"q": "A"}, {"q": "B"}]}


@pytest.mark.parametrize(
    ("content", "records"),
    [(PROBLEM, 1), ([PROBLEM] * 3, 3), ({"year": 2025, "all": [PROBLEM] * 2}, 2), ({"P1": PROBLEM, "P2": PROBLEM}, 2)],
)
def test_json_is_cut_into_problems_by_its_shape(content, records):
    Path("a.json").write_text(json.dumps(content))
    found = read_records(Path("a.json"))
    assert [[text for _, text in record][-3:] for record in found] == [["T", "A", "B"]] * records


def test_a_pdf_keeps_its_exponents_and_its_line_drawings():
    page = Figure(figsize=(8, 11))
    page.text(0.1, 0.9, "K = 10", size=12)
    page.text(0.172, 0.906, "3", size=8)
    page.text(0.1, 0.5, "Below the drawing", size=12)
    page.add_artist(mpl.lines.Line2D([0.2, 0.3, 0.4], [0.7, 0.8, 0.7], color="black"))
    page.add_artist(mpl.lines.Line2D([0.1, 0.9], [0.3, 0.3], color="black"))
    with mpl.rc_context({"pdf.fonttype": 42}):
        page.savefig("a.pdf")
    above, drawing, below = (found for _, found in read_pdf(Path("a.pdf")))
    assert (above, below) == ("K = 10^3", "Below the drawing")
    assert drawing.convert("L").getextrema() == (0, 255)
    assert drawing.height < drawing.width / 4
