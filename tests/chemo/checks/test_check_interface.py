import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalkit import limits
from evalkit.chemo.checks import check, key_faults, model_answer
from evalkit.errors import InputError

ROOT = Path(__file__).parents[3]
CASES = [json.loads(line) for line in (ROOT / "tests/cases/answers.jsonl").read_text(encoding="utf-8").splitlines()]
OPTIONS = {"A": "HCl", "B": "NaOH", "C": "NaCl"}
KEYS = [
    {"kind": "number", "value": "2.5", "unit": "kJ/mol", "rel_tol": "0.01"},
    {"kind": "number", "value": "100", "unit": "degC", "abs_tol": "0"},
    {"kind": "structure", "smiles": "C[C@H](N)C(=O)O", "tautomers": "true", "salts": "parent", "stereo": "relative"},
    {"kind": "structure", "smiles": "[R]CO", "formula_only": "yes"},
    {"kind": "choice", "options": OPTIONS, "correct": "B"},
    {"kind": "choice", "options": OPTIONS, "correct": ["B", "A", "C"], "order": "decreasing"},
    {"kind": "formula", "formula": "SO4^2-"},
    {"kind": "equation", "equation": "2 H2 + O2 -> 2 H2O"},
    {"kind": "equation", "equation": "CnH(2n) + H2 -> CnH(2n+2)", "variables": ["n"]},
]
PIECES = re.findall(
    r"\S+|(?<=[,=]) |\n",
    r"Answer: \boxed{ { } } \frac \text{ \ce{ [ANSWER] [/ANSWER] $ ** * ` ( ) [ ] ^ _ \ / . , + - = < > → · × % # @ : |"
    "\n☑ ☐ 0 1 2 10 999 1e308 ² ₂ ½ ٣ A B C c N O H H2 O2 R Ph [Na] [Mn] [H] [R1] [O-] [500*] InChI=1S/ e n or not"
    "\nkJ mol K °C dB ± C1 CCO H2O HCl \ud800 \x00 İ",
)


@pytest.fixture(autouse=True)
def without_opsin(monkeypatch):
    monkeypatch.setenv("EVALKIT_OPSIN", "0")


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["reply"][:40]))
def test_cases(case):
    assert check(case["reply"], case["key"]).status == case["status"]


@pytest.mark.parametrize("key", KEYS + [case["key"] for case in CASES])
def test_a_sound_key_has_no_fault_and_earns_itself(key):
    assert key_faults(key) == []
    assert check(model_answer(key), key).status == "correct"


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        ({"kind": "number", "value": 1}, "no tolerance"),
        ({"kind": "number", "value": 1, "rel_tol": 2}, "200%"),
        ({"kind": "number", "value": 0, "rel_tol": 0.01}, "give abs_tol"),
        ({"kind": "number", "value": 1, "abs_tol": 0, "unit": "kJ/mool"}, "unknown unit 'kJ/mool'"),
        ({"kind": "number", "value": 1, "abs_tol": 0, "unit": "9**9**9"}, "unknown unit"),
        ({"kind": "number", "value": 1, "abs_tol": 0, "unit": "J/mol*K"}, "two ways"),
        ({"kind": "structure", "smiles": "C1CC"}, "does not parse"),
        ({"kind": "structure", "smiles": "CC O"}, "does not parse"),
        ({"kind": "structure", "smiles": "CCO", "groups": {"R": "CC"}}, "one *"),
        ({"kind": "structure", "smiles": "Cl[Pt@SP1](Cl)(N)N"}, "not compared"),
        ({"kind": "choice", "options": OPTIONS, "correct": ["E"]}, "'E' is not among the options"),
        ({"kind": "choice", "options": {"A": "x", "B": "x"}, "correct": ["A"]}, "two options read 'x'"),
        ({"kind": "formula", "formula": "NaXy"}, "not a formula"),
        ({"kind": "equation", "equation": "H2 + O2 -> H2O"}, "unbalanced in O"),
        ({"kind": "equation", "equation": "Fe^3+ -> Fe^2+"}, "unbalanced in charge"),
        ({"kind": "equation", "equation": "H2O(l) -> H2O(g)"}, "same formulas"),
        ({"kind": "equation", "equation": "hydrogen burns"}, "not an equation"),
    ],
)
def test_key_faults(key, fault):
    (found,) = key_faults(key)
    assert fault in found


@pytest.mark.parametrize(
    "key",
    [
        {"kind": "numbre", "value": 1},
        {"kind": "number", "value": "nan"},
        {"kind": "number", "value": 1, "tol": 1},
        {"kind": "number", "value": 1, "unit": "blorp"},
        {"kind": "structure", "smiles": "C1"},
        {"kind": "formula", "formula": "?"},
        {"kind": "equation", "equation": "?"},
    ],
)
def test_an_unusable_key_is_an_error_and_not_a_mark(key):
    with pytest.raises(InputError, match="Not a usable key"):
        check("1", key)


@settings(max_examples=250)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30))
def test_no_text_makes_check_raise(reply):
    for key in KEYS:
        result = check(reply, key)
        assert result.reason
        assert (result.read is None) == (result.status == "unreadable")


@pytest.mark.parametrize("piece", ["9**", "{", r"\boxed{", "[ANSWER]", "(", "C", "C1CC1", "9", " ", "=", "Answer:"])
def test_a_pathological_reply_is_not_marked(piece):
    for length in (5_000, 50_000, limits.REPLY_CHARACTERS + 10):
        assert {check(piece * (length // len(piece)), key).status for key in KEYS[::2]} == {"unreadable"}


def test_the_keys_load_without_rdkit_or_pint():
    code = (
        "import sys, types; sys.modules['evalkit.chemo'] = package = types.ModuleType('evalkit.chemo');"
        "package.__path__ = ['evalkit/chemo'];"  # what the rest of the package imports is not at issue here
        "import evalkit.chemo.checks.keys; sys.exit('rdkit' in sys.modules or 'pint' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("name", ["smiles", "numeric", "choice"])
def test_agreement_with_real_replies(shared, name):
    agreement = runpy.run_path(str(ROOT / "benchmarks/agreement.py"))
    rows = agreement["firm_rows"](shared / "data/answers" / f"{name}.jsonl")
    agree = sum(
        (check(row["response"], agreement["key_of"](row)).status == "correct") == row["expected"] for row in rows
    )
    assert agree / len(rows) >= 0.99
