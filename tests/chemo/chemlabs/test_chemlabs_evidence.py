import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit.chemo import load_exam
from evalkit.chemo.chemlabs.evidence import examine
from evalkit.chemo.chemlabs.sums import check_sums
from evalkit.chemo.datasets import SHIPPED
from evalkit.chemo.form import write_form
from evalkit.chemo.paper import Entry, Paper, Question, papers
from evalkit.chemo.rubric import key_reply


def faults(kind, answer, text="", working="", **entry):
    question = Question("1", text, entries=(Entry("B", kind=kind, **entry),))
    found = examine(Paper("1", "", "", "", (), (question,)), question, f"{working}\n{write_form({'B': answer})}")
    return found["chemistry"].faults + found["logic"].faults


@pytest.mark.parametrize("name", SHIPPED)
def test_no_key_or_reference_solution_is_rejected(name):
    exam = load_exam(SHIPPED[name])
    for problem, paper in zip(exam.problems, papers(exam, figures=False), strict=True):
        for part, question in zip(problem.parts, paper.questions, strict=True):
            if part.slots and all(slot.best_key for slot in part.all_slots):
                found = examine(paper, question, f"{part.solution}\n\n{key_reply(part)}")
                assert found["chemistry"].faults + found["logic"].faults == [], part.id


@pytest.mark.parametrize(
    "text",
    ["B (C3H8O) boils.", "Identify B, C3H8O.", "**B** has the molecular formula C₃H₈O", r"**B** ($\mathrm{C_3H_8O}$)"],
)
def test_a_structure_must_have_the_stated_formula(text):
    assert "C2H6O, but the question says C3H8O" in faults("structure", "CCO", text)[0]
    assert not faults("structure", "CCCO", text)


@pytest.mark.parametrize(
    "text", ["Heating B, C2H5OH and acid", "B, CH3OH", "B' (C3H8O)", "AB (C3H8O)", "B has the empirical formula C2H4O"]
)
def test_another_formula_nearby_is_not_held_against_a_structure(text):
    assert not faults("structure", "CCCCO", text)


def test_a_structure_must_agree_with_its_own_working():
    assert "the reply says C3H8O" in faults("structure", "CCO", working="So B (C3H8O) forms.")[0]
    assert not faults("structure", "C[NH3+].[Cl-]", "B (C2H7N) or B (C1H6N)")


@pytest.mark.parametrize(
    ("kind", "answer", "entry", "fault"),
    [
        ("structure", "CCO; C(C)(C)(C)(C)C", {"is_list": True}, "not a valid SMILES"),
        ("equation", "Fe^3+ + Cu -> Fe^2+ + Cu^2+", {}, "balance in charge"),
        ("equation", "A3 + K3 -> K6", {}, None),
        ("equation", "CxHy + (x + y/4) O2 -> x CO2 + y/2 H2O", {}, None),
        ("equation", "D -> CO2", {}, None),
        ("number", "3 kJ", {"unit": "kJ/mol"}, "dimension"),
        ("number", "3000 J/mol", {"unit": "kJ/mol"}, None),
        ("number", "3", {"unit": "kJ/mol"}, None),
        ("number", "3 or 4", {}, "B: "),
        ("choice", "A, E", {"options": (("A", "tin"), ("C", "lead"))}, "E is not among"),
        ("choice", "lead", {"options": (("A", "tin"), ("C", "lead"))}, None),
        ("text", "...", {}, "ANSWER FORM"),
    ],
)
def test_faults_of_single_answers(kind, answer, entry, fault):
    found = faults(kind, answer, **entry)
    assert fault in found[0] if fault else found == []


@pytest.mark.parametrize(
    ("line", "right", "wrong"),
    [
        ("RT = 8.314 × 298 = 2478 J/mol", 1, 0),
        ("RT = 8.314 × 298 = 2.5 kJ/mol", 1, 0),
        ("RT = 8.314 × 298 = 2748 J/mol", 0, 1),
        ("RT = 8.314 × 298 = 2.478", 0, 1),
        (r"$x = \frac{12}{4} = 4$", 0, 1),
        ("- 96,485 × 2 = 192,970 C", 1, 0),
        ("1/2.5×10^-3 = 400", 1, 0),
        ("pH = 7.15 + log(0.75/0.25) = 7.63.", 1, 0),
        ("pH = 7.15 + log(0.75/0.25) = 6.63.", 0, 1),
        ("3/4 = 75%", 1, 0),
        ("0.693/0.001 = 11.6 min", 1, 0),
        ("(2)(3) ≈ 7 mol", 0, 1),
        ("10/3 ≈ 3", 1, 0),
        ("12/2×3 = 2", 0, 0),
        ("2x + 3 × 4 = 20", 0, 0),
        ("3 × 4 = 6 + 6", 0, 0),
        ("12 g / 44 g/mol = 0.27 mol", 0, 0),
        ("0,5 × 3 = 1,5", 0, 0),
        ("298 = 25 °C", 0, 0),
        ("1/0 = 5, 9^9^9^9 = 1", 0, 0),
    ],
)
def test_sums(line, right, wrong):
    held, failed = check_sums(line)
    assert (held, len(failed)) == (right, wrong)


@given(
    st.sampled_from(["structure", "equation", "formula", "number", "choice"]),
    st.text("0123456789.,e+-*/^()[]= ×CHO>gx;\n", max_size=40),
)
def test_any_reply_can_be_examined(kind, text):
    found = faults(kind, text, working=text, unit="g", options=(("C", "tin"), ("H", "lead")))
    assert all(isinstance(fault, str) and fault for fault in found)
