"""What rounding, likely mistakes and the scheme's named errors earn by rule."""

import pytest
from icho_key import marked, sheet


def points(part, changes, earlier=None):
    """The points of a part whose answers are right but for `changes`."""
    return marked({**(earlier or {}), part: sheet()[part] | changes})[part].by_rule


def earns(part, slot, answer):
    return marked({part: {slot: answer}})[part].by_rule


@pytest.mark.parametrize(
    ("part", "slot", "answer", "worth"),
    [
        ("4.1", "m", "0.13 g", 3),
        ("4.1", "m", "0.134 g", 3),
        ("4.4a", "k", "0.00288", 4),
        ("4.4a", "k", "2.9e-3", 4),
        ("4.4b", "k", "4.3e-3", 5),
        ("4.4c", "p", "1.79 atm", 7),
        ("5.1", "T", "100.63 °C", 2),
        ("5.1", "T", "100.6 °C", 2),
        ("5.1", "T", "373.8 K", 2),
        ("5.3", "T", "129 °C", 3),
        ("5.3", "T", "402 K", 3),
        ("5.4", "n", "0.567 mol", 2),
        ("5.4", "n", "0.57 mol", 2),
        ("5.5", "p", "0.89 atm", 2),
        ("5.6", "E", "0.091 kWh", 2),
        ("5.7", "m", "6.1e7 kg", 1),
        ("5.8", "N", "3.4e5", 2),
        ("6.1", "T", "3040 K", 5),
        ("6.7", "eta", "1.2e-5", 2),
        ("7.5", "selenite", "1.3 µM", 4),
        ("8.3", "N", "2.0e3", 6),
        ("8.7", "dispersion", "2.7%", 4),
    ],
)
def test_honest_rounding_passes(part, slot, answer, worth):
    assert earns(part, slot, answer) == worth


@pytest.mark.parametrize(
    ("part", "slot", "answer", "mistake"),
    [
        ("4.1", "m", "0.1295 g", "pure nitrogen"),
        ("4.1", "m", "0.145 g", "0 °C"),
        ("4.4a", "k", "1.04e-3", "the whole pressure decays"),
        ("4.4a", "k", "1e-3", "the substitute value"),
        ("4.4b", "k", "3.16e-3", "k is 10% greater"),
        ("4.4c", "p", "1.74 atm", "decay towards zero, as the scheme prints"),
        ("4.4c", "p", "1.76 atm", "no rise on warming"),
        ("4.4c", "p", "1.80 atm", "no Arrhenius correction"),
        ("5.1", "T", "100.00 °C", "pure water"),
        ("5.1", "T", "100.31 °C", "i = 1"),
        ("5.1", "T", "100.604 °C", "per kilogram of solution"),
        ("5.1", "T", "373.50 K", "the substitute value"),
        ("5.2", "w", "27.7%", "per mass of water"),
        ("5.2", "w", "22.2%", "water boils at 373 K"),
        ("5.3", "T", "128.0 °C", "pure water"),
        ("5.4", "n", "1.23 mol", "the cooler water is not warmed"),
        ("5.4", "n", "0.56 mol", "the substitute value"),
        ("5.5", "p", "0.875 atm", "the liquid takes no room"),
        ("5.5", "p", "0.88 atm", "the liquid takes no room, rounded"),
        ("5.6", "E", "0.0987 kWh", "the heat capacity of pure water"),
        ("5.7", "m", "5.88e7 kg", "no salt"),
        ("5.7", "m", "6.24e7 kg", "the density of seawater"),
        ("5.8", "N", "230,760", "no losses"),
        ("6.1", "T", "3274 K", "K = 1"),
        ("6.1", "T", "3069 K", "amounts for pressures"),
        ("6.3", "K", "358", "solid zinc"),
        ("6.3", "x", "0.997", "solid zinc"),
        ("6.4", "p", "0.192 bar", "as much zinc as oxygen"),
        ("6.4", "p", "0.00704 bar", "zinc left out of K"),
        ("6.6", "limit", "1.77 eV", "the red end"),
        ("6.7", "eta", "1.14e-5", "22.4 L/mol"),
        ("6.7", "phi", "1.66e-5", "one electron a molecule"),
        ("7.3", "w", "14.6%", "the mass of the sulfate"),
        ("7.5", "selenate", "1.74 µM", "all the selenium"),
        ("8.2", "v", "5 mL/min", "pure oxygen"),
        ("8.2", "v", "23.8 mL/min", "21% oxygen"),
        ("8.3", "N", "1827", "25 °C"),
        ("8.3", "N", "2849", "full conversion"),
        ("8.7", "dispersion", "2.69%", "1 atm"),
        ("8.7", "dispersion", "2.87%", "the unadsorbed gas"),
        ("1.3", "E", "O=C1CC23CCCC(C)(C=CC(O1)C2)C3", "a carbon too many"),
        ("1.6", "K", "CC(=O)CC12CCCC(C)(CCC1=O)C2", "the methyl ketone"),
        ("1.7", "X", "CC1(C)C=CCC(C)=CCCC(C)=CC1", "humulene itself"),
        ("1.8", "Y", "CC1(C)CC2C(C1)C1(C)CCCC2(C)[CH+]1", "the cation after the shift"),
        ("2.3c", "Rectangle 1", "*SC(=O)[C@@H](C)C[C@@H]1CC[C@@H](O)[C@H](O)C1", "an epimer"),
        ("9.2", "3", "C[N+]1=C([CH2-])SC=C1C", "a carbon too many"),
        ("9.5", "21", "[R][NH3+]", "still protonated"),
        ("9.5", "24", "OCC(=N[R])CO", "the imine tautomer"),
    ],
)
def test_likely_mistakes_earn_nothing_by_rule(part, slot, answer, mistake):
    assert earns(part, slot, answer) == 0, mistake


@pytest.mark.parametrize(
    ("part", "changes", "expected"),
    [
        ("1.1", {"i-Cy": "C1CC(C)=CCC(=C)C2CC(C)(C)C12"}, 6),
        ("1.2", {"C4": "R"}, 2.5),
        ("1.2", {"stereocentres": "C1, C2, C4, C_alpha"}, 2),
        ("1.3", {"F": "CC12C=CC(O)C(CC=O)(CCC1)C2"}, 4),
        ("1.4", {"reagents": "A, C"}, 0),
        ("1.6", {"J": "CC12CCC(=O)C(CC(=O)OCCO)(CCC1)C2"}, 6.5),
        ("1.9", {"atoms": "L2, R2, L3, R3"}, 1),
        ("1.9", {"atoms": "L2, R2, L3, R3, R4"}, 1),
        ("1.9", {"atoms": "L2, R2, L3"}, 0),
        ("1.9", {"atoms": "L2, R2, L3, R3, R4, L4"}, 0),
        ("1.9", {"atoms": "L2, R2, L3, R3, C_OH, B1"}, 0),
        ("2.1a", {"projection": "P8"}, 4),
        ("2.1a", {"approach": "R1"}, 6),
        ("2.2b", {"F": "CC1C(c2ccccc2)OC(=O)N1C(=O)[C@H](CC1CC(OC)C(O[Si](C)(C)C(C)(C)C)CC1)[C@@H](O)C[R2]"}, 2),
        ("2.3b", {"Module 1": "KR, DH"}, 6),
        ("2.4", {"a": "Me11, Me17, Me23, Me25, Me29, Me31, Me35"}, 14),
        ("2.4", {"b": "C8, C12, C14, C18, C20, C26, C33"}, 16),
        ("2.4", {"b": sheet()["2.4"]["c"], "c": sheet()["2.4"]["b"]}, 12),
        ("2.4", {"b": sheet()["2.4"]["c"], "c": ""}, 6),
        ("3.2", {"ranking": "E < D < F"}, 2),
        ("3.2", {"ranking": "F < E < D"}, 0),
        ("3.5", {"H": "Fc1c(N=C(CC(=O)OC)C(=O)OC)cccc1N=C(CC(=O)OC)C(=O)OC"}, 40),
        ("3.5", {"I": "Fc1c(N2C(=O)C=C2C(=O)OC)cccc1N1C(=O)C=C1C(=O)OC"}, 34),
        ("3.5", {"J": "Fc1c2N(CC(C)C)C(C(=O)OC)=CC(=O)c2cc2C(=O)C=C(C(=O)OC)N(CC(C)C)c12"}, 40),
        ("3.6", {"(iv)(4)": "C"}, 19.05),
        ("3.6", {"(iv)(4)": ""}, 19.41),
        ("3.7", {"(ii)(2)": "4", "(iv)(4)": "2"}, 25),
        ("4.3", {"Reaction 5": "I2 + S2O3^2- -> I^- + S4O6^2-"}, 4.5),
        ("4.3", {"Reaction 5": "I3^- + 2 S2O3^2- -> 3 I^- + S4O6^2-"}, 5),
        ("4.4a", {"k": "2.85e-3"}, 3.5),
        ("4.4a", {"k": "2.864e-3"}, 3.5),
        ("6.3", {"K": "358", "x": "0.997"}, 1),
        ("6.6", {"semiconductors": "CdS, Ge, Si, SiC, WO3"}, 1.5),
        ("6.6", {"semiconductors": "CdS, SiC, ZrO2"}, 1),
        ("7.1", {"4": "Cc1ccc(C)cc1"}, 7.25),
        ("7.1", {"1'": "C[C+]1CCCC1"}, 7.5),
        ("7.1", {"3'": "C=CCCC"}, 7.25),
        ("7.2", {"5": "CC(C)(C)C", "6": "CCC(C)C"}, 1),
        ("7.2", {"5": "C5H12"}, 1.5),
        ("7.2", {"6": "CC(C)(C)C(C)(C)C"}, 1.5),
        ("7.5", {"selenite": "1.20 µM", "selenate": "0.45 µM"}, 7),
        ("8.8", {"shape of B": "T1, T2, T6"}, 5.5),
        ("8.9", {"new ligand in E": sheet()["8.9"]["new ligand in F"]}, 4),
        ("8.9", {"G": "COC(=O)c1nn[nH]c1C(=O)OC"}, 4.5),
        ("9.2", {"3": "CC1=CS[C]N1C"}, 6),
        ("9.3", {"13": "OCC(=O)C(O)C(O)COP(=O)(O)[O-]"}, 1.5),
        ("9.5", {"23": sheet()["9.5"]["22"]}, 9.5),
        ("9.6", {"step 2 enzyme": "TA"}, 11.4),
    ],
)
def test_part_credit_is_the_schemes(part, changes, expected):
    assert points(part, changes) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("earlier", "part", "changes", "expected"),
    [
        ({}, "4.4b", {"k": "1.5e-3"}, 5),
        ({}, "4.4c", {"p": "1.816 atm"}, 7),
        ({"4.4a": {"k": "1.04e-3"}}, "4.4b", {"k": "1.56e-3"}, 5),
        ({}, "4.4b", {"k": "1.56e-3"}, 0),
        ({}, "5.3", {"T": "401.56 K"}, 3),
        ({"5.4": {"n": "1.23 mol"}}, "5.5", {"p": "1.091 atm"}, 2),
        ({}, "5.8", {"N": "373,134"}, 2),
        ({"5.7": {"m": "5.88e7 kg"}}, "5.8", {"N": "332,400"}, 2),
    ],
)
def test_substitute_values_and_earlier_errors_are_carried_forward(earlier, part, changes, expected):
    assert points(part, changes, earlier) == expected


def test_complexes_that_follow_from_a_wrong_azide_are_left_to_a_judge():
    dicarbonyl = "Mn(CO)2(C15H11N3)(C6H6N3O4)"
    part = marked({"8.9": sheet()["8.9"] | {"formula of E": dicarbonyl, "formula of F": dicarbonyl}})["8.9"]
    assert (part.by_rule, part.undecided) == (3, 2)
