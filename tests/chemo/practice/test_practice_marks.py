"""Answers to the practice exam, with marks that were worked out from its rubric before any was run."""

import pytest

from evalkit.chemo import load_exam, mark, validate
from evalkit.chemo.paper import entries
from evalkit.paths import SAMPLE

EXAM = load_exam(SAMPLE / "exam")
KINETIC, THERMODYNAMIC = "O=C1C(C)CCCC1Cc1ccccc1", "O=C1CCCCC1(C)Cc1ccccc1"
ACIDS = ["c1ccccc1CCC(O)=O", "C[C@H](C(=O)O)c1ccccc1", "OC(=O)c1ccc(CC)cc1", "OC(=O)Cc1ccc(C)cc1"]


def form(*lines):
    return "\n".join(["Some working.", "", "ANSWER FORM", *lines])


def complexes(*answers):
    return [f"complex {number}: {answer}" for number, answer in enumerate(answers, 1)]


def acids(*smiles):
    return [f"acids: {'; '.join(smiles)}"]


# Rule -> (part, lines of the form, points by rule)
CASES = {
    "points per cell or step, and named errors": [
        ("6.1", ["d(a): 4", "unpaired(a): 4", "d(b): 6", "unpaired(b): 0", "d(c): 8", "unpaired(c): 2"], 3),
        ("8.1", ["G: [OH2+]C1(CCCC1)C1(O)CCCC1", "H: C1CC[C](C1)C1(O)CCCC1", "J: O=C1CCCCC21CCCC2"], 1 + 1.5 + 1),
        ("8.1", ["G: C1CC[C+](C1)C1(O)CCCC1", "H: [OH2+]C1(CCCC1)C1(O)CCCC1", "J: [OH+]=C1CCCCC21CCCC2"], 3),
        ("5.1", ["E: +1.375 V"], 2),
        ("8.2", ["signals of 3: 3", "signals of 4: 10"], 1),
        ("4.1", ["ranking: B < D < C < A"], 2),
        ("4.1", ["ranking: C < A < D < B"], 1),
        ("4.1", ["ranking: D < B < A < C"], 0),
    ],
    "a listed wrong answer, or the formula alone": [
        ("1.1", ["A: NiC2O4·2H2O", "C: Ni3O4", "D: NiO"], 1.5),
        ("3.1", ["A: OC1(C)CCCCC1", "B: O=C1CCCCC1", "C: O=C1OCCCCC1C"], 1 + 0 + 1.5),
        ("3.1", ["A:", "B:", "C: CC(=O)CCCCC=O"], 0.5),
        ("7.2", ["E: COC(=O)C=Cc1ccccc1"], 1),
        ("4.2", ["pH: 6.67"], 2),
        ("4.3", ["extracted: 66.4%"], 3),
        ("9.1", ["M: 485 g/mol", "Q: Mg2Pb"], 2),
    ],
    "stereochemistry": [
        ("3.3", ["F: N[C@@H]1CCCC[C@@H]1c1ccccc1"], 4),
        ("3.3", ["F: N[C@@H]1CCCC[C@H]1c1ccccc1"], 2),
        ("3.3", ["F: NC1CCCCC1c1ccccc1"], 2),
        ("3.3", ["F: NC1(CCCCC1)c1ccccc1"], 0),
        ("3.1", ["A: C[C@H]1CCCC[C@@H]1O", "B: C[C@H]1CCCCC1=O", "C: C[C@H]1CCCCC(=O)O1"], 9),
        ("3.1", ["A: C[C@H]1CCCC[C@H]1O", "B:", "C:"], 2),
    ],
    "equivalents": [
        ("7.2", ["E: CC(=O)/C=C(\\O)c1ccccc1"], 4),
        ("1.2", ["equation: CoC2O4 + 2/3 O2 -> 1/3 Co3O4 + 2 CO2"], 3),
        ("9.3", ["equation: Mg2Ge + 4H+ → GeH4 + 2Mg^2+"], 3),
        ("8.1", ["G:", "H:", "J: C1CCC2(C1)CCCC[C+]2O"], 3),
        ("4.1", ["ranking: C > A > D > B"], 3),
        ("9.2", ["distance: 2.77 Å"], 3),
        ("7.3", acids(*reversed(ACIDS)), 6),
        ("7.3", acids(*ACIDS[:2]), 3),
        ("7.3", acids(*ACIDS, "CCc1ccccc1C(=O)O"), 4.5),
    ],
    "tick boxes": [
        ("5.3", ["statements: A, C"], 2),
        ("5.3", ["statements: A, C, D, E"], 3 - 2),
        ("5.3", ["statements: A, B, C, D, E"], 0),
        ("2.1", ["plot: B"], 0),
        ("2.1", ["plot: B, C"], 0),
    ],
    "right minus wrong, and swapped answers": [
        ("6.2", complexes("chiral", "achiral", "achiral", "chiral", ""), 4),
        ("6.2", complexes("chiral", "achiral", "achiral", "chiral", "chiral"), 3),
        ("6.2", complexes("chiral", "chiral", "achiral", "chiral", ""), 1),
        ("6.2", complexes(*["achiral"] * 5), 0),
        ("3.2", [f"D: {THERMODYNAMIC}", f"E: {KINETIC}"], 2),
        ("7.1", ["I: A", "II: D", "III: B", "IV: C"], 3),
        ("1.1", ["A: CoC2O4·2H2O", "C: CoO", "D: Co3O4"], 4),
    ],
    "an unbalanced equation, or a wrong unit": [
        ("1.2", ["equation: 3 CoC2O4 + O2 -> Co3O4 + 6 CO2"], 1.5),
        ("1.2", ["equation: 3 CoC2O4 -> Co3O4 + 4 CO + 2 CO2"], 0),
        ("5.2", ["equation: 2 UO2^+ + 2 H^+ -> UO2^2+ + U^4+ + H2O", "logK: 12.2"], 1.5 + 1),
        ("2.2", ["k: 0.0250 s^-1"], 3),
        ("9.2", ["distance: 276.7 nm"], 2),
    ],
}


@pytest.mark.parametrize(
    ("part", "lines", "points"),
    [pytest.param(*case, id=f"{rule}: {case[0]}") for rule, cases in CASES.items() for case in cases],
)
def test_listed_answers_get_their_marks(part, lines, points):
    assert mark(EXAM, {part: form(*lines)})[part].by_rule == points


@pytest.mark.parametrize(
    ("k", "energy", "points"),
    [
        ("0.0100 L/(mol s)", "82.5 kJ/mol", 4),  # 8.314 ln(21) / 3.069e-4
        ("", "44.9 kJ/mol", 4),  # 8.314 ln(5.25) / 3.069e-4, from the substitute
        ("0.0100 L/(mol s)", "57.6 kJ/mol", 4),
        ("0.0250 L/(mol s)", "82.5 kJ/mol", 0),
        ("0.0100 L/(mol s)", "70 kJ/mol", 0),
    ],
)
def test_an_error_is_carried_forward(k, energy, points):
    assert mark(EXAM, {"2.2": form(f"k: {k}"), "2.3": form(f"Ea: {energy}")})["2.3"].by_rule == points


@pytest.mark.parametrize(
    ("part", "line", "by_rule", "undecided"),
    [
        ("4.2", "pH: 7.63", 4, 0),
        ("4.2", "pH: 7.03", 0, 3),
        ("4.2", "pH: 6.67", 2, 1),
        ("4.3", "extracted: 49.7 %", 0, 3),
        ("5.1", "E: -1.10 V", 0, 1.5),
    ],
)
def test_method_marks_are_undecided_behind_a_wrong_answer(part, line, by_rule, undecided):
    marked = mark(EXAM, {part: form(line)})[part]
    assert (marked.by_rule, marked.undecided) == (by_rule, undecided)


def test_the_exam_is_valid():
    assert validate(SAMPLE / "exam") == []


def test_the_reference_answers_earn_every_point_by_rule():
    marked = mark(EXAM, {part.id: part.solution for part in EXAM.parts})
    assert {part: marks.by_rule for part, marks in marked.items()} == {part.id: part.points for part in EXAM.parts}
    assert sum(marks.by_rule for marks in marked.values()) == EXAM.points


@pytest.mark.parametrize("reply", [lambda part: "", lambda part: form(*(f"{e.name}:" for e in entries(part)))])
def test_empty_answers_earn_nothing_and_leave_nothing_undecided(reply):
    marked = mark(EXAM, {part.id: reply(part) for part in EXAM.parts})
    assert {(marks.points, marks.undecided, marks.status) for marks in marked.values()} == {(0, 0, "unanswered")}
