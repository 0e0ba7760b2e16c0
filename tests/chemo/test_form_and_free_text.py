import pytest
from small_exams import marked, one_part

from evalkit.chemo.form import blank_form, read_form, requirements, split_list
from evalkit.chemo.paper import Entry

ENTRIES = [Entry("A"), Entry("C"), Entry("T1")]


@pytest.mark.parametrize(
    "reply",
    [
        "ANSWER FORM\nA: *CC\nC: C=C\nT1: 5 K",
        "A: CCCC is my first guess.\n\n### **Answer form:**\n\n* **A:** *CC\n* **C**: C=C\n* **T₁**: 5 K\n\nGood luck!",
        "```\nANSWER FORM\nT1 = 5 K\nC: C=C\nA: *CC\n```",
        "ANSWER FORM\n| Entry | Answer |\n|---|---|\n| A | *CC |\n| C | C=C |\n| $T_1$ | 5 K |",
        "ANSWER FORM\n1. Compound A (the radical): *CC\n2. **C: C=C**\n3. t1: 5 K",
        "ANSWER FORM\nA:\n*CC\nC:\nC=C\n\nT1:\n5 K\n\nThat is all.",
        "ANSWER FORM: A: *CC, C: C=C; T1: 5 K",
        "ANSWER FORM\nA: O\nC: O\nT1: 1\n\nNo.\n\nANSWER FORM\nA: *CC\nC: C=C\nT1: 5 K\nSee the answer form.",
    ],
)
def test_the_form_is_read_as_models_write_it(reply):
    assert read_form(reply, ENTRIES) == {"A": "*CC", "C": "C=C", "T1": "5 K"}


def test_a_blank_form_is_empty_and_prose_is_no_form():
    assert read_form(blank_form(ENTRIES), ENTRIES) == {"A": "", "C": "", "T1": ""}
    assert read_form("ANSWER FORM\nA:\nC: CC", ENTRIES) == {"A": "", "C": "CC", "T1": ""}
    assert read_form("ANSWER FORM\n", ENTRIES) == {"A": "", "C": "", "T1": ""}
    assert read_form("A: CC", ENTRIES) is None


def test_a_lone_entry_needs_no_name():
    assert read_form("ANSWER FORM\n42 K", [Entry("T")]) == {"T": "42 K"}


def test_names_that_differ_in_case_or_by_a_suffix_stay_apart():
    entries = [Entry("m"), Entry("M"), Entry("1"), Entry("1'"), Entry("10")]
    answers = read_form("ANSWER FORM\nM: a\nm: b\n1': c\n10: d\n1: e", entries)
    assert answers == {"M": "a", "m": "b", "1'": "c", "10": "d", "1": "e"}


def test_a_sign_is_part_of_a_name():
    entries = [Entry("+2"), Entry("-2"), Entry("Cl-")]
    assert read_form("ANSWER FORM\n- −2: a\n+2: b\nCl-: c", entries) == {"-2": "a", "+2": "b", "Cl-": "c"}


def test_entries_that_ask_for_the_same_share_a_line():
    cells = [Entry(name, kind="choice", options=(("R", "R"), ("S", "S")), heading="the descriptor") for name in "ab"]
    assert requirements([*cells, Entry("V", "Give its volume.", "number", "L")]).splitlines() == [
        '- Under "a", "b" give the descriptor (by label, from: R; S)',
        '- Under "V" give its volume (a number, in L)',
    ]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("CO; CO2;", ["CO", "CO2"]),
        ("- CO\n- CO2", ["CO", "CO2"]),
        ("CO, H2 and CO2", ["CO", "H2", "CO2"]),
        ("2,2-dimethylpropane", ["2,2-dimethylpropane"]),
        ("CCBr -> CCO", ["CCBr", "CCO"]),
    ],
)
def test_lists(text, items):
    assert split_list(text) == items


TWO_SALTS = """
- {id: A, kind: formula, points: 1, key: {formula: KNO3}}
- {id: B, kind: formula, points: 2, key: {formula: CaCl2}, called: [the drying agent]}
"""


@pytest.mark.parametrize(
    ("reply", "points", "undecided"),
    [
        ("A = KNO3, B = CaCl2", 3, 0),
        ("So A is KNO3 and B is CaCl2.", 3, 0),
        ("**Compound A:** $\\mathrm{KNO_3}$\n\n**The drying agent:** CaCl₂", 3, 0),
        ("### Salt A\nKNO3\n\n### Salt B\nCaCl2", 3, 0),
        ("\\[\n\\boxed{\\text{A = KNO3}}\n\\]\n\n\\[\n\\boxed{B = \\ce{CaCl2}}\n\\]", 3, 0),
        ("| Salt | Formula |\n|---|---|\n| A | KNO3 |\n| B | CaCl2 |", 3, 0),
        ("A: NaNO3\nB: CaCl2\n\nOn second thought:\n\n**Final answer**\nA: KNO3", 3, 0),
        ("A: KNO3\nB: CaCl2\n\n**Final answer**\nA: NaNO3", 2, 0),
        ("A: KNO3\nB: CaCl2\n\n**Final answer**\nA: KNO3 or NaNO3", 2, 1),
        ("A: KNO3\nB: CaCl2\n\nIn words:\n- A is an oxidant.\n- B is hygroscopic.", 3, 0),
        ("\\[\nA=\\mathrm{KNO_3},\\qquad B=\\mathrm{CaCl_2}\n\\]\n\nBoth dissolve in H2O.", 3, 0),
        ("A = KNO3 and B is CaCl2", 3, 0),
        ("A: KNO3\nB: CaCl2\n\nA is known to give off O2 on heating.", 3, 0),
        ("**B:**\nA is not hygroscopic. So it must be\n\n$$\\ce{CaCl2}$$", 2, 1),
        ("<think>A: KNO3\nB: CaCl2</think>A: NaCl", 0, 2),
        ("They are KNO3 and CaCl2.", 0, 3),
        ("A: KNO3\nB: CaCl2\n\nAll told,\nA: KNO3 or NaNO3", 2, 1),
        ("A: KNO3\nB: CaCl2\n\nWait, the flame was yellow.\n\nA: the sodium one", 2, 1),
        ("A: KNO3\nHeated, it gives KNO2.\nB: CaCl2\nIt holds chloride, so silver forms AgCl.", 3, 0),
        ("| Salt | Formula | Test |\n|---|---|---|\n| A | KNO3 | gives O2 |\n| B | CaCl2 | gives AgCl |", 3, 0),
        ("\\begin{aligned}\nA &= \\ce{KNO3} \\\\\nB &= \\ce{CaCl2}\n\\end{aligned}", 3, 0),
        ("### Salt A\n\nA = saltpetre\n\nIts formula:\n\n\\boxed{KNO3}\n\n### Salt B\nCaCl2", 3, 0),
    ],
)
def test_answers_are_located_by_their_labels(tmp_path, reply, points, undecided):
    result = marked(one_part(tmp_path, TWO_SALTS), reply)
    assert (result.by_rule, result.undecided) == (points, undecided)


@pytest.mark.parametrize(
    ("reply", "points", "undecided"),
    [
        ("12.5 g", 2, 0),
        ("We have 0.25 mol of 50 g/mol.\n\n**Final Answer:**\nThe mass is **12.5** g.", 2, 0),
        (
            "We have 0.25 mol.\nIt weighs 50 g/mol.\n\nSo it weighs 12.5 g.\n\n*(Note: or 15 g.)*",
            2,
            0,
        ),
        ("Summary of the data:\n0.25 mol\n\nThe mass is 12.5 g.", 2, 0),
        ("At first I got 12.5 g.\n\nFinal answer: 25 g", 0, 0),
        ("Final answer: 12.5 g or 25 g", 0, 2),
        ("m = 12.5 g\n\nThe mass is 12.5 g or 25 g.", 0, 2),
        ("Final answer: 12.5 g\n\nWait, it is a hydrate.\n\n**25 g**", 0, 0),
        ("Final answer: 25 g\n\nHmm, that counts the flask.\n\n**12.5 g**", 2, 0),
    ],
)
def test_a_lone_answer_needs_no_label(tmp_path, reply, points, undecided):
    result = marked(one_part(tmp_path, "- {id: m, kind: number, unit: g, points: 2, key: {value: 12.5}}"), reply)
    assert (result.by_rule, result.undecided) == (points, undecided)


def test_the_last_number_of_a_cut_off_reply_is_not_its_answer(tmp_path):
    one_part(tmp_path, "- {id: m, kind: number, unit: g, points: 2, key: {value: 12.5}}")
    assert marked(tmp_path, "First we weigh 12.5 g", form_asked=True, truncated=["1.1"]).status == "unanswered"


def test_the_key_does_not_choose_among_passages(tmp_path):
    reply = "x = 1\ny = 7\n\nBetter:\n\nx = 2\ny = 7"
    slots = "- {id: x, points: 1, key: {kind: number, value: %s}}\n- {id: y, points: 1, key: {kind: number, value: 7}}"
    assert {marked(one_part(tmp_path, slots % value), reply).marks[0].read for value in (1, 2, 3)} == {"2"}


GRID = """
- id: grid
  kind: number
  slots:
    - {id: a x, points: 1, key: {value: 1}}
    - {id: a y, points: 1, key: {value: 2}}
    - {id: b x, points: 1, key: {value: 3}}
    - {id: b y, points: 1, key: {value: 4}}
"""


@pytest.mark.parametrize(
    "reply",
    [
        "| | x | y |\n|---|---|---|\n| b | 3 | 4 |\n| a | 1 | 2 |",
        "| | left | right |\n|---|---|---|\n| top | 1 | 2 |\n| low | 3 | 4 |\n\nDone.",
        "\\[\\boxed{\\begin{array}{c|cc} & x & y\\\\ \\hline\n\\text{b} & 3 & 4\\\\\n\\text{a} & 1 & 2\\end{array}}\\]",
        "Final answer:\nTop row: 1, 2\nLow row: 3, 4",
        "a x: 7 at a guess\n\nIn full:\n\n| | left | right |\n|---|---|---|\n| top | 1 | 2 |\n| low | 3 | 4 |",
    ],
)
def test_a_table_is_read_by_its_headings_or_else_row_by_row(tmp_path, reply):
    assert marked(one_part(tmp_path, GRID), reply).by_rule == 4


@pytest.mark.parametrize("last_line", ["**1, 2, 3, 4; 5, 6, 7, 8**", "$$\\boxed{1,2,3,4,\\;5,6,7,8}$$"])
def test_a_large_table_may_be_one_list(tmp_path, last_line):
    cells = ", ".join(f"{{points: 1, key: {{value: {value}}}}}" for value in range(1, 9))
    one_part(tmp_path, f"- {{id: grid, kind: number, slots: [{cells}]}}")
    assert marked(tmp_path, f"I count each kind.\n\n{last_line}").by_rule == 8


@pytest.mark.parametrize(
    ("name", "written"),
    [("φ", "\\varphi"), ("2'", "2′"), ("c(PO4^3-)", "c(PO₄³⁻)"), ("c(PO4^3-)", "c(\\mathrm{PO_4^{3-}})")],
)
def test_a_name_is_found_in_its_other_spellings(tmp_path, name, written):
    slots = f"""
    - {{id: "{name}", kind: number, points: 1, key: {{value: 4}}}}
    - {{id: y, kind: number, points: 1, key: {{value: 7}}}}
    """
    assert marked(one_part(tmp_path, slots), f"{written} = 4\ny = 7").by_rule == 2


def test_answers_may_share_a_lettered_item(tmp_path):
    slots = """
    - {id: gas, called: [(a)], kind: formula, points: 1, key: {formula: NO2}}
    - {id: colour, called: [(a)], kind: choice, options: [brown, green], points: 1, key: {correct: brown}}
    - {id: salt, called: [(b)], kind: formula, points: 1, key: {formula: PbO}}
    """
    assert marked(one_part(tmp_path, slots), "(a) NO2, a brown gas\n\n(b) PbO, never green").by_rule == 3


def test_a_name_that_ends_a_line_is_no_heading(tmp_path):
    slots = """
    - {id: centres, kind: choice, options: [C1, C2, C3], points: 1, key: {correct: [C1, C3]}}
    - {id: C3, kind: choice, options: [R, S], points: 1, key: {correct: S}}
    """
    assert marked(one_part(tmp_path, slots), "Centres: C1, C3\nC3: S").by_rule == 2


def test_a_concluding_name_gives_way_to_the_smiles_in_the_working(tmp_path, monkeypatch):
    monkeypatch.setenv("EVALKIT_OPSIN", "0")
    one_part(tmp_path, "- {id: A, kind: structure, points: 2, key: {smiles: CCCO}}")
    assert marked(tmp_path, "A: `CCCO`\n\nFinal answer: propan-1-ol").by_rule == 2
    assert marked(tmp_path, "Final answer: propan-1-ol").undecided == 2


def test_a_set_in_free_text(tmp_path):
    slots = """
    - {id: gases, kind: formula, ordered: false, one_entry: true,
       slots: [{points: 1, key: {formula: NO2}}, {points: 1, key: {formula: O2}}]}
    """
    assert marked(one_part(tmp_path, slots), "The nitrate decomposes.\n\nFinal answer:\n- O2\n- NO2").by_rule == 2
