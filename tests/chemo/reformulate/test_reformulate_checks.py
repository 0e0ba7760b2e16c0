import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit.chemo.checks import model_answer
from evalkit.chemo.reformulate.equivalence import build
from evalkit.chemo.reformulate.lines import Line, Sheet, Task
from evalkit.chemo.reformulate.proposal import Proposal

OPTIONS = [{"label": "A", "text": "copper"}, {"label": "B", "text": "zinc"}, {"label": "C", "text": "tin"}]


def lines(text):
    return [Line(row, "file") for row in text.splitlines()]


def checked(scheme, *slots, question="1.1 Answer.", opening="", **fields):
    task = Task("1.1", lines(question), lines(scheme))
    slots = [{"id": "X", "ask": "the answer", "kind": "structure"} | slot for slot in slots]
    return build(Sheet("1", "", lines(opening), [task]), task, Proposal(slots=slots, **fields))


@pytest.mark.parametrize(
    ("scheme", "slot", "key"),
    [
        ("X is `OCC`.", {"answers": ["OCC"]}, "CCO"),
        ("X (CC(=O)O) forms", {"answers": ["CC(=O)O"]}, "CC(=O)O"),
        ("X: *CC(=O)O", {"answers": ["*CC(=O)O"]}, "*CC(=O)O"),
        ("Q = 2.5 × 10^3 J", {"kind": "number", "unit": "kJ", "answers": ["2.5 × 10^3 J"]}, "2.5 kJ"),
        ("Q=**2500** J in all", {"kind": "number", "unit": "kJ", "answers": ["2500"]}, "2.5 kJ"),
        ("$\\Delta H = -12.5$", {"kind": "number", "answers": ["-12.5"]}, "-12.5"),
        ("X: 4 (2 points)", {"kind": "number", "answers": ["4"]}, "4"),
        ("It is CuSO₄·5H₂O.", {"kind": "formula", "answers": ["CuSO₄·5H₂O"]}, "CuSO4·5H2O"),
        ("2 H2 + O2 ->\n2 H2O", {"kind": "equation", "answers": ["2 H2 + O2 -> 2 H2O"]}, "2 H2 + O2 → 2 H2O"),
        ("It must be zinc.", {"kind": "choice", "options": OPTIONS, "answers": ["zinc"]}, "B"),
        (
            "C > A > B",
            {"kind": "choice", "options": OPTIONS, "order": "increasing", "answers": ["C > A > B"]},
            "B < A < C",
        ),
    ],
)
def test_a_key_is_read_from_the_sources_own_words(scheme, slot, key):
    result = checked(scheme, slot)
    assert result.faults == []
    assert model_answer(result.part.slots[0].key) == key


@pytest.mark.parametrize(
    ("scheme", "slot", "fault"),
    [
        ("", {"answers": ["CCO"]}, "does not say"),
        ("X: CCOC", {"answers": ["CCO"]}, "does not say"),
        ("X: CC(CCO)C=CCO", {"answers": ["CCO"]}, "does not say"),
        ("X: C1CC", {"answers": ["C1CC"]}, "no structure can be read"),
        ("44.05 g", {"kind": "number", "answers": ["44"]}, "does not say"),
        ("-2.5", {"kind": "number", "answers": ["2.5"]}, "does not say"),
        ("2.5 × 10^3", {"kind": "number", "answers": ["2.5"]}, "does not say"),
        ("seven (2 points)", {"kind": "number", "answers": ["2"]}, "does not say"),
        ("44 mol", {"kind": "number", "unit": "g", "answers": ["44"]}, "does not convert"),
        ("H2 + O2 -> H2O", {"kind": "equation", "answers": ["H2 + O2 -> H2O"]}, "unbalanced"),
        ("A is too noble.\nX: B", {"kind": "choice", "options": OPTIONS, "answers": ["A"]}, "not for X"),
        ("☐ copper\n✅ zinc", {"kind": "choice", "options": OPTIONS, "answers": ["copper"]}, "does not say"),
        ("B", {"kind": "choice", "answers": ["B"]}, "two options"),
    ],
)
def test_a_key_that_the_source_lacks_stays_empty(scheme, slot, fault):
    result = checked(scheme, slot)
    assert fault in result.faults[0]
    assert result.part.slots[0].key is None


def test_answers_cannot_change_places():
    result = checked("X: CCO, Y: CCN", {"answers": ["CCN"]}, {"id": "Y", "answers": ["CCO"]})
    assert [slot.key for slot in result.part.slots] == [None, None]


def test_what_the_model_sees_in_a_drawing_is_only_a_note():
    part = checked("[Image 3]", {"seen": "CCO"}).part
    assert part.slots[0].key is None
    assert "the model reads CCO" in part.review[0]


@pytest.mark.parametrize(
    ("answer", "unit", "rel_tol", "abs_tol"),
    [("4", "", None, 0), ("7.63", "", 0.01, 0.005), ("100.63 °C", "degC", None, 0.02), ("3 g", "g", 0.01, 0.5)],
)
def test_default_tolerances(answer, unit, rel_tol, abs_tol):
    part = checked(answer, {"kind": "number", "unit": unit, "answers": [answer]}).part
    assert (part.slots[0].key.rel_tol, part.slots[0].key.abs_tol) == (rel_tol, abs_tol)
    assert any("tolerance" in note for note in part.review) == bool(abs_tol)


@pytest.mark.parametrize(
    ("question", "scheme", "shares", "points", "fault"),
    [
        ("1.1 Go. [5 marks]", "X: CCO (3 pt)\nY: CCN (2 pt)", (3, 2), (5, 3, 2), None),
        ("1.1 Go.", "X: CCO, 1,5 points\nY: CCN, 2 points", (1.5, 2), (3.5, 1.5, 2), None),
        ("1.1 Go.", "1.1 (4 points)\nCCO and CCN, 2 points each", (2, 2), (4, 2, 2), None),
        ("1.1 Go.", "CCO 1 pt, CCN 2 pt. Deduct 0.5 pt for a slip.\nTotal: 3 pt", (1, 2), (3, 1, 2), None),
        ("1.1 Go. (4 points)", "CCO and CCN", (None, None), (4, None, None), None),
        ("1.1 Go.", "CCO and CCN", (3, 2), (None, None, None), None),
        ("1.1 Go. (4 points)", "CCO and CCN", (2, 2), (4, None, None), "does not give"),
        ("1.1 Go. (5 points)", "X: CCO (3 pt)\nY: CCN (2 pt)", (2, 3), (5, None, None), "other points for X, Y"),
        ("1.1 Go. (6 points)", "CCO (3 pt), CCN (2 pt), why (1 pt)", (3, 2), (6, None, None), "not conserved"),
        ("1.1 Go.", "CCO (3 pt), CCN (2 pt), why (1 pt)", (3, 2), (None, None, None), "not conserved"),
    ],
)
def test_points_are_conserved_and_never_invented(question, scheme, shares, points, fault):
    slots = {"answers": ["CCO"], "points": shares[0]}, {"id": "Y", "answers": ["CCN"], "points": shares[1]}
    result = checked(scheme, *slots, question=question)
    assert (result.part.points, *(slot.points for slot in result.part.slots)) == points
    assert fault in result.faults[0] if fault else result.faults == []
    assert result.part.scored == (None not in points)
    assert result.part.scored or result.faults or result.part.review


@pytest.mark.parametrize(
    ("question", "opening", "points"),
    [
        ("1.1 Go.", "| Question | 1.1 | 1.2 | Total |\n|---|---|---|---|\n| Points | 4 | 2 | 6 |", 4),
        ("1.1 The melting point: 80 °C. Name 2 point groups.", "", None),
        ("1.1 Go. 3.0 pt", "", 3),
        ("1.1 How many does each give? (1½ points)", "", 1.5),
        ("1.1 Go on. (2\npoints)", "", 2),
        ("1.1 Go.", "5% of all\n1.1\n1.2\nTotal\n4\n2\n6", 4),
        ("1.1 Go.", "1.1 1.2 Total 4 2 7", None),
    ],
)
def test_where_points_are_found(question, opening, points):
    assert checked("", {"points": 99}, question=question, opening=opening).part.points == points


@pytest.mark.parametrize(
    ("scheme", "slot", "leak"),
    [
        ("CCO", {"ask": "a SMILES such as OCC"}, "OCC"),
        ("CCO", {"id": "OCC"}, "OCC"),
        ("44.05 g", {"kind": "number", "ask": "the mass (about 44.1)"}, "44.1"),
        ("CuSO4", {"kind": "formula", "ask": "the formula, CuO4S"}, "CuO4S"),
        ("2 H2 + O2 -> 2 H2O", {"kind": "equation", "ask": "like O2 + 2 H2 -> 2 H2O"}, "H2O"),
        ("B", {"kind": "choice", "options": OPTIONS, "ask": "the metal (the answer is zinc)"}, "zinc"),
        ("too much strain", {"kind": "text", "ask": "whether there is too much strain"}, "strain"),
    ],
)
def test_no_requirement_gives_its_key_away(scheme, slot, leak):
    result = checked(scheme, slot | {"answers": [scheme]})
    assert "gives away" in result.faults[0]
    assert leak not in result.part.slots[0].id + result.part.slots[0].ask


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Draw X, of mass 46.", "Give the SMILES of X, of mass 46.", None),
        ("Draw X, of mass 46.", "Give the SMILES of X.", "loses the number 46"),
        ("Draw X", "Say whether X is C(O)C", "gives away"),
        ("Sketch X", "Name X", "does not say"),
        ("mass", "molar mass", "still asks for a drawing"),
    ],
)
def test_rewrites(old, new, fault):
    question = "**1.1 Draw** **X**, of mass 46."
    result = checked("CCO", {"answers": ["CCO"]}, question=question, rewrites=[{"old": old, "new": new}])
    assert fault in result.faults[0] if fault else result.faults == []
    assert result.part.text.startswith("**Draw** **X**") if fault else result.part.text == new


@pytest.mark.parametrize(
    ("scheme", "points"),
    [
        ("1.1 (5 pt)\nRings: total 2 pt\nChains: total 3 pt", 5),
        ("1.1\nRings: total 2 pt\nChains: total 3 pt", None),
        ("1.1\n4 pt\n1 pt if reversed\n-1 pt for a slip (minimum 0 pt)", 4),
        ("1.1\n1 pt each = 5 pt total", 5),
    ],
)
def test_part_credit_and_subtotals_are_not_the_parts_points(scheme, points):
    assert checked(scheme, {}).part.points == points


def test_every_compound_asked_for_needs_a_slot():
    question = "1.1 Give the structures of compounds **X**, **Y**, and **i-Z**."
    assert checked("", {}, {"id": "Y"}, question=question).faults[0].endswith("no slot asks for i-Z.")
    assert "no slot" in checked("").faults[0]
    assert "Two slots" in checked("", {}, {}).faults[0]


def test_an_explanation_is_left_to_a_judge():
    part = checked("Ring strain (2 pt)", {"kind": "text", "answers": ["Ring strain"]}).part
    assert (part.scored, part.slots[0].no_key) == (True, "A judge compares it with: Ring strain")


WORDS = st.text("CO12.*=() pt-\\", max_size=12)


@given(WORDS, WORDS, WORDS, st.sampled_from(["number", "structure", "formula", "equation", "choice", "text"]))
def test_any_proposal_gives_a_part(scheme, ask, unit, kind):
    slot = {"kind": kind, "ask": f"a{ask}", "unit": unit, "answers": [scheme, ask], "options": OPTIONS, "points": 1}
    result = checked(scheme, slot, rewrites=[{"old": f"A{ask}", "new": f"B{unit}"}])
    assert result.part.original == "1.1 Answer."
