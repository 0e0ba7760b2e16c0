"""What stands around an answer in a real reply must not be taken for it."""

import pytest

from evalkit.chemo import check

HEAT = {"kind": "number", "value": 2.5, "unit": "kJ", "rel_tol": 0.01}
FOUR = {"kind": "number", "value": 4, "abs_tol": 0}
METALS = {"kind": "choice", "options": {"A": "Li", "B": "Na", "C": "Cs"}}
RANKING = {**METALS, "correct": ["A", "B", "C"], "order": "increasing"}


def structure(smiles):
    return {"kind": "structure", "smiles": smiles}


@pytest.mark.parametrize(
    ("reply", "key", "status"),
    [
        ("2.5 foobars", HEAT, "unreadable"),
        ("2.5 approximately", HEAT, "correct"),
        ("4 isomers", FOUR, "correct"),
        ("unknown (2.5 kJ is given)", HEAT, "unreadable"),
        ("The heat is unknown, so I find it from q = 2.5 kJ.", HEAT, "correct"),
        ("\\boxed{q = 5.0\\ \\text{kJ} \\times \\frac{1}{2}\n    \\approx 2.5\\ \\text{kJ}}", HEAT, "correct"),
        ("Answer: four isomers (2 racemates)", FOUR, "correct"),
        ("Answer: 4 peaks, 1:3:3:1", FOUR, "correct"),
        ("3.97 ≈ 4", FOUR, "correct"),
        ("3.97 ≈ 4", {"kind": "number", "value": 3.97}, "correct"),
        ("3.6 kJ ≈ 4 kJ", {**FOUR, "unit": "kJ"}, "wrong"),
        ("2.46e4 ≈ 2.5e4", {**FOUR, "value": 25000}, "wrong"),
        ("Heat drives off $\\text{CO}_2$.", structure("CO"), "unreadable"),
        ("$\\mathrm{CH_3{-}CO{-}CH_3}$", structure("CO"), "unreadable"),
        ("It is `CCC(C)=O`. There is a strong band, so a C=O is present.", structure("CCC(C)=O"), "correct"),
        ("It is the sugar phosphate, in which OP stands for the ester.", structure("OP"), "unreadable"),
        ("The product is C=C.", structure("C=C"), "correct"),
        ("Answer: C (A would not melt in the hand)", {**METALS, "correct": ["C"]}, "correct"),
        ("The radius grows down the group.\n\n**A (lithium) < B (sodium) < C (caesium)**", RANKING, "correct"),
        ("A < B ≪ C", RANKING, "correct"),
    ],
)
def test_only_the_answer_is_read(reply, key, status):
    assert check(reply, key).status == status
