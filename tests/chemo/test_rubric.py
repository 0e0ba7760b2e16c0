"""The nine marking rules, on the examples that docs/exam-format.md gives for them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_exams import RULES, marked, one_part, write_exam

from evalkit.chemo import load_exam, mark, validate
from evalkit.chemo.arithmetic import evaluate
from evalkit.chemo.form import write_form
from evalkit.chemo.rubric import key_reply

CATION, OXONIUM = "C[C+](C)C", "CC(C)(C)[OH2+]"


@pytest.mark.parametrize("rule", range(1, 10))
def test_each_documented_rule_is_sound_and_its_key_earns_full_marks(tmp_path, rule):
    assert validate(one_part(tmp_path, RULES[rule - 1])) == []
    part = load_exam(tmp_path).parts[0]
    assert marked(tmp_path, key_reply(part)).by_rule == part.points
    assert (marked(tmp_path, "").points, marked(tmp_path, "").undecided) == (0, 0)


@pytest.mark.parametrize(
    ("rule", "answers", "points", "undecided"),
    [
        (1, {"intermediate 1": "C[C](C)C", "intermediate 2": OXONIUM}, 3.5, 0),
        (1, {"intermediate 1": OXONIUM, "intermediate 2": CATION}, 0, 0),
        (2, {"X": "CC(C)(C)C(C)(C)C"}, 1, 0),
        (2, {"X": "CCCCC"}, 0.5, 0),
        (2, {"X": "C5H12"}, 0.5, 0),
        (2, {"X": "CCCC"}, 0, 0),
        (2, {"X": "C1CC("}, 0, 0),
        (3, {"B": "C[C@H](O)[C@@H](N)C(=O)O"}, 3, 0),
        (3, {"B": "C[C@H](O)[C@H](N)C(=O)O"}, 2, 0),
        (3, {"B": "CC(O)C(N)C(=O)O"}, 2, 0),
        (4, {"C": "Oc1ccccn1", "gases": "O2; NO2"}, 4, 0),
        (4, {"C": "Oc1ccncc1", "gases": "O2, NO2"}, 4, 0),
        (4, {"gases": "O2; O2"}, 1, 0),
        (4, {"gases": "N2; O2"}, 1, 0),
        (4, {"gases": "NO2; O2; N2"}, 1, 0),
        (4, {"gases": "NO; N2O; NO2; O2; N2"}, 0, 0),
        (5, {"n": "0.5 mol", "V": "12.2 L"}, 2, 0),
        (5, {"n": "500 mmol", "V": "12200 mL"}, 2, 0),
        (5, {"n": "0.5 mol", "V": "6.12 L"}, 2, 0),
        (5, {"n": "0.25 mol", "V": "12.2 L"}, 2, 0),
        (5, {"n": "", "V": "7.34 L"}, 2, 0),
        (5, {"n": "0.5 mol", "V": "9 L"}, 0, 0),
        (5, {"n": "0", "V": "0"}, 0, 0),
        (6, {"paramagnetic": "A"}, 0.25, 0),
        (6, {"paramagnetic": "A, B, C"}, 0, 0),
        (6, {"paramagnetic": "B, D"}, 0, 0),
        (7, {"C2": "R", "C3": "S", "C5": ""}, 2, 0),
        (7, {"C2": "R", "C3": "S", "C5": "R"}, 1, 0),
        (7, {"C2": "R", "C3": "R", "C5": "R"}, 0, 0),
        (7, {"D": "Fe2O3", "E": "FeO"}, 1, 0),
        (7, {"D": "Fe2O3", "E": "CuO"}, 0, 0),
        (8, {"combustion": "CH4 + O2 -> CO2 + H2O", "dH": "-890 J/mol"}, 2, 0),
        (8, {"combustion": "2 CH4 + 4 O2 -> 2 CO2 + 4 H2O", "dH": "890 kJ/mol"}, 1, 0),
        (9, {"pH": "4.59"}, 3, 0),
        (9, {"pH": "5.2"}, 0, 2),
        (9, {"pH": "..."}, 0, 0),
        (9, {"pH": "no idea"}, 0, 0),
    ],
)
def test_marks_worked_out_beforehand(tmp_path, rule, answers, points, undecided):
    result = marked(one_part(tmp_path, RULES[rule - 1]), answers)
    assert (result.by_rule, result.undecided) == (points, undecided)
    assert sum(deduction.points for own in result.marks for deduction in own.deductions) == result.max_points - points


def test_a_mark_says_what_was_read_and_expected_and_why_points_were_lost(tmp_path):
    (own,) = marked(one_part(tmp_path, RULES[1]), {"X": "C(C)CCC"}).marks
    assert (own.status, own.read, own.expected) == ("partial", "CCCCC", "CC(C)(C)C")
    assert [(d.points, d.reason) for d in own.deductions] == [(1.5, "Only the molecular formula is right.")]
    assert "Only the molecular formula is right." in own._repr_html_()


def test_method_marks_do_not_add_to_a_tier(tmp_path):
    slots = """
    - {id: x, points: 4, key: {kind: number, value: 1},
       tiers: [{key: {value: 2}, points: 1}, {key: {value: 3}, points: 3}],
       method: [{line: First step., points: 1}, {line: Second step., points: 1}]}
    """
    one_part(tmp_path, slots)
    low, high = marked(tmp_path, {"x": "2"}), marked(tmp_path, {"x": "3"})
    assert (low.by_rule, low.undecided, high.by_rule, high.undecided) == (1, 1, 3, 0)
    for line in low.open_lines():
        line.awarded = 0
    assert (low.by_rule, low.by_judge, low.undecided) == (1, 0, 0)


def test_what_no_rule_can_decide_is_undecided_unless_nothing_was_written(tmp_path):
    slots = "- {id: why, kind: text, points: 2, no_key: It is an explanation.}"
    one_part(tmp_path, slots, more="rubric: [{line: Mentions entropy., points: 1}]")
    assert marked(tmp_path, {"why": "More gas forms."}).undecided == 3
    assert marked(tmp_path, {"why": ""}).undecided == 1
    assert marked(tmp_path, "[...]").undecided == 0


def test_an_answer_that_cannot_be_located_is_undecided_only_in_text_made_elsewhere(tmp_path):
    one_part(tmp_path, RULES[4])
    reply = "It is hard to say without the pressure."
    assert marked(tmp_path, reply).undecided == 4
    assert marked(tmp_path, reply, form_asked=True).undecided == 0


def test_a_wrong_value_after_one_that_could_not_be_located_may_have_been_carried(tmp_path):
    result = marked(one_part(tmp_path, RULES[4]), "We found half a mole.\n\nV = 12.2 L")
    assert (result.by_rule, result.undecided) == (0, 4)


def test_a_name_without_opsin_is_undecided_and_in_a_tally_counts_only_at_best(tmp_path, monkeypatch):
    monkeypatch.setenv("EVALKIT_OPSIN", "0")
    slots = """
    - {id: g, kind: structure, points: 4, tally: {table: {2: 4, 1: 1}},
       slots: [{key: {smiles: CCO}}, {key: {smiles: CCCO}}]}
    """
    result = marked(one_part(tmp_path, slots), {"g 1": "CCO", "g 2": "propan-1-ol"})
    assert (result.by_rule, result.undecided) == (0, 4)


def test_a_part_with_an_erratum_is_undecided_for_answers_recorded_without_it(tmp_path):
    one_part(tmp_path, "- {id: x, points: 2, key: {kind: number, value: 5}}", more="erratum: Take 5 g.")
    assert (marked(tmp_path, "Answer: 5").by_rule, marked(tmp_path, "Answer: 5").undecided) == (0, 2)
    assert marked(tmp_path, "Answer: 5", form_asked=True).by_rule == marked(tmp_path, {"x": "5"}).by_rule == 2


def test_an_error_is_carried_from_an_earlier_part(tmp_path):
    parts = """
    - {id: 1.1, text: Find T., points: 1, slots: [{id: T, kind: number, unit: K, key: {value: 300, abs_tol: 1}}]}
    - id: 1.2
      text: Find k.
      points: 2
      slots:
        - {id: k, kind: number, key: {value: 0.368, rel_tol: 0.01}, tiers: [{carry: exp(-300 / T), using: {T: 1.1/T}}]}
    """
    exam = load_exam(write_exam(tmp_path, parts))
    marks = mark(exam, {"1.1": write_form({"T": "326.85 °C"}), "1.2": write_form({"k": "0.607"})})
    assert [marks["1.1"].by_rule, marks["1.2"].by_rule] == [0, 2]


def test_an_unordered_group_is_paired_for_the_most_points(tmp_path):
    slots = """
    - id: g
      kind: formula
      ordered: false
      slots:
        - {points: 2, key: {formula: CO}, tiers: [{key: {formula: CO2}}]}
        - {points: 2, key: {formula: CO}}
    """
    assert marked(one_part(tmp_path, slots), {"g 1": "CO", "g 2": "CO2"}).by_rule == 4


@pytest.fixture(scope="module")
def every_rule(tmp_path_factory):
    return load_exam(one_part(tmp_path_factory.mktemp("rules"), "".join(RULES)))


PIECES = ["ANSWER FORM\n", "X: ", "n = ", "gases: ", "**C2:** ", "R", "CCCCC", "0.3", "; ", "\n", "|", "$", "{", "O2"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=25).map("".join))
def test_any_reply_earns_between_nothing_and_everything(every_rule, reply):
    for own in mark(every_rule, {"1.1": reply})["1.1"].marks:
        assert 0 <= own.by_rule <= own.by_rule + own.undecided <= own.max_points
        assert own.reason


def test_arithmetic():
    assert evaluate("-a ^ 2 + sqrt(16) * ln(exp(1)) / log10(100)", {"a": 3}) == -7


@pytest.mark.parametrize(
    "expression",
    ["__import__('os')", "a.real", "[1]", "9 ** 9 ** 9", "1 / 0", "ln(-1)", "b", "1 +", "(" * 400, "'a' * 9", "1e999"],
)
def test_what_is_not_finite_arithmetic_is_refused(expression):
    with pytest.raises(ValueError, match=r"allowed|finite|domain|not named|not an arithmetic"):
        evaluate(expression, {"a": 1})
