import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit.msqa import read_yes_no
from evalkit.msqa.yes_no import apply_rule

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/yes_no.jsonl").read_text().splitlines()]
YES = [
    "yes",
    "True",
    "Answer: **Yes**",
    "**Final Answer**\n\nYES",
    "### Conclusion\nYes, doping lowers the gap.",
    "The answer to the question is yes.",
    "The answer is most likely YES.",
    "Yes - the lattice expands.",
    "YES because the phase is metastable",
    "Yes it does.",
    "I would say yes.",
    "No wait, that ignores creep. Actually, yes.",
    "Yes. The products are:\n- NO\n- NO2",
    "Yes. The gases are N2O, NO2, NO.",
    "Yes. The adsorbed species: NO",
    "Yes, although the claim that it melts is false.",
    "NO is released on heating, so yes.",
    "No-slip conditions hold here. The statement is true.",
    "True strain exceeds engineering strain in compression, so the statement is correct.",
    "If the answer were no, the film would crack. It does not.\nYES",
    "YES\n\nQuestion: Is water dry?\nAnswer: NO",
    "Options:\nA) True\nB) False\n\nThe answer is A) True.",
    "[ANSWER]YES[/ANSWER]",
    '```json\n{"reasoning": "no cracks form", "answer": "yes"}\n```',
    "$\\boxed{\\textbf{Yes}}$",
    "The oxide is passivating. YES",
    "✅ YES",
    "__YES__",
    "\x1b[32mYes\x1b[0m",
    "The statement is not false.",
    "Answer: NO\n\nLet me check that again.\n\nFinal answer: YES",
]
NO = [
    "No.",
    "false",
    "No, it is not true that grains coarsen.",
    "Answer (YES or NO): NO",
    "YES/NO: NO",
    "The claim is incorrect.",
    "The statement is not true.",
    "The statement is not entirely correct.",
    "Some would say yes. However, the answer is no.",
    "The answer is no because diffusion is too slow.",
    "Is it stable? No, it decomposes.",
    "NO<|im_end|>",
    "'NO'",
    "The answer is not YES; it is NO.",
    "Therefore, the answer is:\n\n NO",
    "NO The alloy stays ductile.",
    "No it does not.",
    "Yes, it is a common belief. But the data refute it.\n\n**Answer: No**",
    "<answer>\nno\n</answer>",
]
NEITHER = [
    "Yes and no.",
    "Neither yes nor no.",
    "YES\nNO",
    "I cannot say whether the answer is yes.",
    "The answer is no longer clear.",
    "Answer: No single mechanism explains it.",
    "NO reacts with ozone.",
    "NO, NO2 and N2O are emitted.",
    "The catalyst reduces NO.",
    "No. 3 steel was used.",
    "Yesterday's sample, nominally pure",
    "There is no evidence either way.",
    "No idea.",
    "The true stress is higher.",
    "True or false?",
    "Yes, it might. Final answer: cannot be determined",
    "The answer is not yes.",
    "I cannot answer yes or no.",
    None,
]


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [(case["reply"], case["verdict"]) for case in CASES]
    + [(reply, verdict) for verdict, replies in (("YES", YES), ("NO", NO), (None, NEITHER)) for reply in replies],
)
def test_reading(reply, verdict):
    assert read_yes_no(reply) == verdict


def test_agreement_with_firm_rows(shared):
    rows = map(json.loads, (shared / "data/answers/yesno.jsonl").read_text().splitlines())
    firm = [row for row in rows if row["flag"] is None and row.get("clean_tag") is not False]
    agreeing = sum((read_yes_no(row["response"]) == row["gold"].upper()) == row["expected"] for row in firm)
    assert agreeing / len(firm) >= 0.99


@given(st.text().filter(lambda text: "<" not in text and "[" not in text), st.sampled_from(["YES", "NO"]))
def test_a_final_answer_wins_over_any_reasoning(reasoning, verdict):
    assert read_yes_no(f"{reasoning}.\n\nFinal answer: {verdict}") == verdict


@pytest.mark.parametrize("piece", ["answer to ", "the statement ", "if ", " ", "\n", "<smiles>", "_", "yes or "])
def test_a_huge_reply_is_read_by_its_ends(piece):
    assert read_yes_no(piece * 100_000 + ".\nFinal answer: NO") == "NO"


@pytest.mark.parametrize(
    ("rule", "reply", "label", "cot", "read"),
    [
        ("exact", " yes\n", "YES", False, "YES"),
        ("exact", "YES.", "YES", False, None),
        ("keyword", "NO2 adsorbs", "NO", False, "NO"),
        ("keyword", "YES or NO", "NO", False, "NO"),
        ("keyword", "YES or NO", "YES", False, "YES"),
        ("keyword", "Yes", "YES", False, None),
        ("keyword", "So: YES.\n", "YES", True, "YES"),
        ("keyword", "**YES**.", "YES", True, None),
    ],
)
def test_the_authors_rules_keep_their_quirks(rule, reply, label, cot, read):
    assert apply_rule(rule, reply, label, cot=cot)[0] == read
