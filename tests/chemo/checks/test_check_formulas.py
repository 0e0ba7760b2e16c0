import pytest

from evalkit.chemo.checks import check
from evalkit.chemo.checks.equation import parse_equation

WATER = "2 H2 + O2 -> 2 H2O"
PERMANGANATE = "MnO4^- + 8 H^+ + 5 e^- -> Mn^2+ + 4 H2O"


@pytest.mark.parametrize(
    ("reply", "read"),
    [
        ("CuSO4.5H2O", "CuH10O9S"),
        (r"$\mathrm{CuSO_4 \cdot 5\,H_2O}$", "CuH10O9S"),
        ("CuSO₄ • 5 H₂O", "CuH10O9S"),
        (r"\ce{CuSO4*5H2O}", "CuH10O9S"),
        ("Na2CO3.10H2O", "CH20Na2O13"),
        ("CaSO4.0.5H2O", "CaHO4.5S"),
        ("CaSO4·½H2O", "CaHO4.5S"),
        ("K2SO4.Al2(SO4)3.24H2O", "Al2H48K2O40S4"),
        ("YBa2Cu3O6.5", "Ba2Cu3O6.5Y"),
        (r"Fe_{0.95}O", "Fe0.95O"),
        ("K4[Fe(CN)6]", "C6FeK4N6"),
        ("(NH4)2SO4", "H8N2O4S"),
        ("(NH4)(NO3)", "H4N2O3"),
        ("[Fe(CN)6]3-", "C6FeN6^3-"),
        (r"$[\text{Ag}(\text{NH}_3)_2]^+$", "AgH6N2^+"),
        ("Ag(NH3)2+", "AgH6N2^+"),
        ("[Co(en)3]^3+", "C6H24CoN6^3+"),
        ("Fe3+", "Fe^3+"),
        ("Fe+3", "Fe^3+"),
        ("Fe+++", "Fe^3+"),
        ("NH4+", "H4N^+"),
        ("I3-", "I3^-"),
        ("O₂⁻", "O2^-"),
        ("C5H12+", "C5H12^+"),
        ("C₅H₁₂⁺•", "C5H12^+"),
        ("SO42-", "O4S^2-"),
        ("SO4 2-", "O4S^2-"),
        ("SO4(2-)", "O4S^2-"),
        ("SO4^{-2}", "O4S^2-"),
        ("SO<sub>4</sub><sup>2−</sup>", "O4S^2-"),
        ("CH3-CH=CH2", "C3H6"),
        ("EtOH", "C2H6O"),
        ("NaCl(aq)", "ClNa"),
        ("NO", "NO"),
        ("D = NO (nitric oxide)", "NO"),
        ("NO2 - nitrogen dioxide", "NO2"),
        ("NO2 ^-", "NO2^-"),
        ("B (NaCl)", "ClNa"),
        ("B=NaCl", "ClNa"),
        ("Compound C: **NaCl**", "ClNa"),
        ("B is copper(II) sulfate, CuSO4.", "CuO4S"),
        ("iron (III) oxide (Fe2O3)", "Fe2O3"),
        ("The element is S.", "S"),
        ("I think it is NaNO2, not NaNO3.", "NNaO2"),
        ("In short, As is oxidised to As2O3.", "As2O3"),
        ("Answer: AgCl, which dissolves in NH3", "AgCl"),
        ("Answer: C2H6O (CH3CH2OH)", "C2H6O"),
        ("C[C+](C)C", "C4H9^+"),
        ("c1ccccc1", "C6H6"),
        ("C1CCCCC1", "C6H12"),
        ("CCC(C)C", "C5H12"),
        ("CC(=O)O", "C2H4O2"),
    ],
)
def test_reads_a_formula(reply, read):
    assert check(reply, {"kind": "formula", "formula": read}).read == read


@pytest.mark.parametrize(
    "reply",
    ["NaCl or KCl", "KCl, NaCl", "KCl/NaCl", "NaCl or S", "not NaCl", "NaCl·xH2O", "NaCl · n H2O", "No idea",
     "I do not know", "Na2Xy3", "NaCl)(", "It is made from NaCl.", "N/A", "the NaCl anion", "NaCl or potash"],
)  # fmt: skip
def test_unreadable_formula(reply):
    assert check(reply, {"kind": "formula", "formula": "NaCl"}).status == "unreadable"


def test_a_name_for_a_formula_is_undecided(monkeypatch):
    monkeypatch.setenv("EVALKIT_OPSIN", "0")
    assert check("sodium chloride", {"kind": "formula", "formula": "NaCl"}).undecided


@pytest.mark.parametrize(
    ("reply", "equation", "expected"),
    [
        ("H2 + 0,5 O2 → H2O", WATER, "correct"),
        ("2H2 (A) + O2 →\n2H2O (B)", WATER, "correct"),
        ("Answer: 2H2 + O2 → 2H2O\n+ O3", WATER, "wrong"),
        ("2 × H2 + 1/2 O2 → H2O", WATER, "unreadable"),
        ("2H2+O2=2H2O", WATER, "correct"),
        ("H2 + 0.5 O2 --> H2O", WATER, "correct"),
        ("H₂ + ½O₂ ⟶ H₂O", WATER, "correct"),
        ("H2 + (1/2) O2 => H2O.", WATER, "correct"),
        ("2 H2O <- 2 H2 + O2", WATER, "correct"),
        (r"2H_2 + O_2 \xrightarrow[\Delta]{\text{Pt}} 2H_2O", WATER, "correct"),
        (r"2H_2 + O_2 \overset{\Delta}{\longrightarrow} 2H_2O", WATER, "correct"),
        (r"\ce{2H2 + O2 ->[Pt][500 K] 2H2O ^}", WATER, "correct"),
        (r"\begin{align} 2H_{2(g)} + O_{2(g)} &\to 2H_2O_{(l)} \end{align}", WATER, "correct"),
        ("2H2 + O2 --Pt--> 2H2O", WATER, "correct"),
        ("2H2 + O2 → 2H2O + heat", WATER, "correct"),
        ("2H2 + O2 → 2H2O, ΔH = -572 kJ", WATER, "correct"),
        ("2H2 + O2 → 2H2O (1)", WATER, "correct"),
        ("(1) 2H2 + O2 → 2H2O", WATER, "correct"),
        ("1) H2 + 1/2 O2 → H2O", WATER, "correct"),
        ("**Reaction 1:** `2H2 + O2 → 2H2O` (fast)", WATER, "correct"),
        ("The equation is 2H2 + O2 → 2H2O and it is exothermic.", WATER, "correct"),
        ("Unbalanced: H2 + O2 → H2O\nBalanced: 2H2 + O2 → 2H2O", WATER, "correct"),
        ("2H2 + O2 → 2H2O + O3", WATER, "wrong"),
        ("2H2 + O2 → 2H2O2", WATER, "wrong"),
        ("2H2 + O2 → 2H2O + stuff", WATER, "unreadable"),
        ("stuff + 2H2 + O2 → 2H2O", WATER, "unreadable"),
        ("x H2 + 1/2 O2 → H2O", WATER, "unreadable"),
        ("H2 + O2 → H2O2 or 2H2 + O2 → 2H2O", WATER, "unreadable"),
        ("H2 + O2 → H2O2\n2H2 + O2 → 2H2O", WATER, "unreadable"),
        ("2H2 + O2 → 2H2O or H2O2", WATER, "unreadable"),
        ("Water forms.", WATER, "unreadable"),
        ("MnO₄⁻ + 8H⁺ + 5e⁻ → Mn²⁺ + 4H₂O", PERMANGANATE, "correct"),
        ("MnO4-(aq) + 8H+(aq) + 5e- = Mn2+(aq) + 4H2O(l)", PERMANGANATE, "correct"),
        (r"MnO_4^-+8H^++5e^-\to Mn^{2+}+4H_2O", PERMANGANATE, "correct"),
        ("MnO4- + 8 H+ + 5 e → Mn+2 + 4 H2O", PERMANGANATE, "correct"),
        ("MnO4- + 8H+ + 4e- → Mn2+ + 4H2O", PERMANGANATE, "wrong"),
        ("Fe2+ - e- → Fe3+", "Fe^2+ -> Fe^3+ + e^-", "correct"),
        ("Ag+ + NO3- + Cl- → AgCl↓ + NO3-", "Ag+ + Cl- -> AgCl", "correct"),
        ("AgCl + 2NH3 ⇌ [Ag(NH3)2]+ + Cl-", "AgCl + 2 NH3 <=> Ag(NH3)2^+ + Cl^-", "correct"),
        ("2Al(OH)3 → Al2O3 + 3H2O", "Al(OH)3 -> 1/2 Al2O3 + 3/2 H2O", "correct"),
        ("(NH4)2Cr2O7 → Cr2O3 + N2 + 4H2O", "(NH4)2Cr2O7 -> N2 + Cr2O3 + 4 H2O", "correct"),
        ("CuSO4 · 5 H2O → CuSO4 + 5H2O", "CuSO4.5H2O -> CuSO4 + 5 H2O", "correct"),
        ("CH2=CH2 + H2 → CH3CH3", "C2H4 + H2 -> C2H6", "correct"),
    ],
)
def test_equations(reply, equation, expected):
    assert check(reply, {"kind": "equation", "equation": equation}).status == expected


def test_an_unbalanced_equation_can_earn_part_credit():
    key = {"kind": "equation", "equation": PERMANGANATE, "species_only": True}
    result = check("MnO4- + H+ → Mn2+ + H2O", key)
    assert (result.status, result.reason) == ("correct", "The species are right, but it is unbalanced in H, O, charge.")
    assert check("MnO4- + H+ → MnO2 + H2O", key).status == "wrong"


@pytest.mark.parametrize(
    ("reply", "expected"), [("K3 + A₃ → K6", "correct"), ("A3 + K3 → A6", "wrong"), ("2 K3 → K6", "wrong")]
)
def test_named_species(reply, expected):
    key = {"kind": "equation", "equation": "A3 + K3 -> K6", "names": ["A3", "K3", "K6", "A6"]}
    assert check(reply, key).status == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (r"\mathrm{C}_x\mathrm{H}_y + \left(x + \frac{y}{4}\right)O_2 \to x\,CO_2 + \frac{y}{2}H_2O", "correct"),
        ("4 CxHy + (4x+y) O2 → 4x CO2 + 2y H2O", "correct"),
        ("CxHy + (4x + y)/4 O2 → xCO2 + (y/2)H2O", "correct"),
        ("CxHy + (x + 0.25y) O2 → x CO2 + 0.5y H2O", "correct"),
        ("CxHy + (x + y/2) O2 → x CO2 + y/2 H2O", "wrong"),
    ],
)
def test_symbolic_coefficients(reply, expected):
    key = {"kind": "equation", "equation": "CxHy + (x + y/4) O2 -> x CO2 + y/2 H2O", "variables": ["x", "y"]}
    assert check(reply, key).status == expected


def test_balance_without_a_key():
    assert parse_equation(PERMANGANATE).unbalanced() == []
    assert parse_equation("Fe^3+ -> Fe^2+").unbalanced() == ["charge"]
    assert parse_equation("It burns.") is None
