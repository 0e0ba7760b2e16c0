"""The key, worked out again from the exam's data."""

from collections import Counter
from itertools import product
from math import exp, log, pi, sqrt

import pytest
from icho_key import key_of, part_of
from rdkit import Chem
from rdkit.Chem import Descriptors, rdCIPLabeler
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

R, ATM, AVOGADRO, PLANCK_TIMES_C = 8.314, 101325, 6.022e23, 6.626e-34 * 2.998e8
RAPAMYCIN = (
    "C[C@@H]1CC[C@H]2C[C@@H](/C(=C/C=C/C=C/[C@H](C[C@H](C(=O)[C@@H]([C@@H](/C(=C/[C@H](C(=O)C[C@H](OC(=O)[C@@H]3CCCCN3"
    "C(=O)C(=O)[C@@]1(O2)O)[C@H](C)C[C@@H]4CC[C@H]([C@@H](C4)OC)O)C)/C)O)OC)C)C)/C)OC"
)


def molecule(part, slot):
    smiles = key_of(part, slot).smiles
    for group in ("[R1]", "[R2]", "[R]"):
        smiles = smiles.replace(group, "*")
    return Chem.MolFromSmiles(smiles)


def content(*molecules):
    """The atoms and the charge of some molecules together."""
    total = Counter()
    for one in molecules:
        one = Chem.AddHs(Chem.MolFromSmiles(one) if isinstance(one, str) else one)
        total.update(atom.GetSymbol() for atom in one.GetAtoms())
        total["charge"] += Chem.GetFormalCharge(one)
    return total


@pytest.mark.parametrize(
    ("part", "slot", "formula"),
    [
        ("1.1", "i-Cy", "C15H24"),
        ("1.1", "A", "C15H26O"),
        ("1.1", "B", "C15H28"),
        ("1.3", "E", "C12H16O2"),
        ("1.7", "X", "C15H24"),
        ("1.8", "Y", "C15H25+"),
        ("3.5", "H", "C18H19FN2O8"),
        ("3.5", "I", "C16H11FN2O6"),
        ("3.5", "J", "C24H27FN2O6"),
    ],
)
def test_structures_have_the_formula_that_the_exam_states(part, slot, formula):
    assert CalcMolFormula(molecule(part, slot)) == formula


def test_hydrocarbons_and_fragments_have_the_masses_of_their_peaks():
    peaks = {"1": 112, "2": 114, "3": 112, "4": 106, "1'": 83, "2'": 43, "3'": 70, "4'": 91}
    assert {name: round(Descriptors.ExactMolWt(molecule("7.1", name))) for name in peaks} == peaks
    assert [round(Descriptors.ExactMolWt(molecule("7.2", name))) for name in "56"] == [72, 72]


def test_the_other_structures_balance_the_steps_that_make_them():
    def sugar(head, hydroxyls):
        return head + "C(O)" * hydroxyls + "COP(=O)([O-])[O-]"

    k7, k6, a5, a4, a3 = sugar("OCC(=O)", 4), sugar("OCC(=O)", 3), sugar("O=C", 3), sugar("O=C", 2), sugar("O=C", 1)
    hydrogen, proton, benzaldehyde, ylide = "[H][H]", "[H+]", "O=Cc1ccccc1", "*[n+]1[c-]sc(*)c1C"
    acid_h, enone = "OC(=O)CC12CCCC(C)(C=CC1=O)C2", "CC1=C2CCC3(C)CCCC2(CC1=O)C3"
    steps = [
        (["1.3/E", hydrogen, hydrogen], ["1.3/F"]),
        ([acid_h, hydrogen, "CO"], ["1.6/I", "O"]),
        (["1.6/I", "OCCO"], ["1.6/J", "CO"]),
        (["1.6/K"], [enone, "O"]),
        (["3.5/J", "O", "O"], ["3.5/K", "CO", "CO"]),
        (["3.5/K", "Nc1cccnc1", "Nc1cccnc1"], ["3.5/L", "O", "O"]),
        (["N=[N+]=[N-]", "COC(=O)C#CC(=O)OC"], ["8.9/G"]),
        (["C[n+]1cscc1C"], ["9.2/3", proton]),
        (["9.2/3", benzaldehyde, proton], ["9.2/6"]),
        (["9.2/6", benzaldehyde], ["9.2/8"]),
        ([k7, a3], [a5, "9.3/13"]),
        ([ylide, k7, proton], ["9.4/15"]),
        (["9.4/15"], ["9.4/16", a5, proton]),
        (["9.4/16", a3, proton], ["9.4/17"]),
        (["9.5/21", k7], ["9.5/22", "O"]),
        (["9.5/22", proton], ["9.5/23"]),
        (["9.5/23"], ["9.5/24", a4, proton]),
        (["9.5/24", a3, proton], ["9.5/25"]),
        (["9.5/25", "O"], ["9.5/21", k6, proton]),
    ]
    for step in steps:
        left, right = (content(*(molecule(*s.split("/")) if "/" in s else s for s in side)) for side in step)
        assert left == right, step


def test_the_manganese_complexes_have_the_stated_manganese_content():
    masses = {"Mn": 54.938, "(CO)5": 140.05, "(CO)3": 84.03, "(CO)2": 56.02, "Br": 79.904, "(N3)": 42.02}
    masses["(C15H11N3)"] = 233.27
    for name, percent in {"A": 19.98, "B": 12.15, "C": 13.26, "D": 12.95}.items():
        formula = key_of("8.8", f"formula of {name}").formula
        mass = sum(mass for piece, mass in masses.items() if piece in formula)
        assert 100 * masses["Mn"] / mass == pytest.approx(percent, abs=0.01)


def test_the_stereocentres_of_problem_2_are_rapamycins():
    rapamycin = Chem.MolFromSmiles(RAPAMYCIN)
    assert Chem.MolToInchiKey(rapamycin) == "QFJCIRLUMZQUOT-HPLJOQBZSA-N"

    def is_piece(piece):
        return rapamycin.HasSubstructMatch(Chem.MolFromSmiles(piece), useChirality=True)

    for number in "123":
        chain = key_of("2.3c", f"Rectangle {number}").smiles.replace("*SC(=O)", "C")
        assert is_piece(chain), number
    adduct = key_of("2.2b", "F").smiles
    for protecting, bare in {"[R2]": "", "[Si](C)(C)C(C)(C)C": "", "C(=O)N1C(=O)O[C@@H](c2ccccc2)[C@H]1C": "C"}.items():
        adduct = adduct.replace(protecting, bare)
    assert is_piece(adduct)
    assert not is_piece(adduct.replace("[C@H](O)", "[C@@H](O)", 1))


def test_the_aldehyde_of_the_erratum_has_the_configuration_of_rapamycins_c27():
    def descriptor(smiles):
        aldehyde = Chem.MolFromSmiles(smiles)
        rdCIPLabeler.AssignCIPLabels(aldehyde)
        return aldehyde.GetAtomWithIdx(aldehyde.GetSubstructMatch(Chem.MolFromSmarts("C(OC)C=O"))[0]).GetProp(
            "_CIPCode"
        )

    assert Chem.MolFromSmiles(RAPAMYCIN).HasSubstructMatch(Chem.MolFromSmiles("CC(=O)[C@H](OC)CO"), useChirality=True)
    assert f"the {descriptor('CC(OCc1ccccc1)[C@H](OC)C=O')} configuration" in part_of("2.1a").erratum


def test_the_aldol_reactant_of_the_erratum_is_the_one_that_gives_f():
    (written,) = (word.rstrip(",") for word in part_of("2.2b").erratum.split() if "[Si]" in word)
    adduct = molecule("2.2b", "F")
    assert adduct.HasSubstructMatch(Chem.MolFromSmiles(written), useChirality=True)
    assert content(written, "O=CC*") == content(adduct)
    rdCIPLabeler.AssignCIPLabels(adduct)
    beta, _, alpha = adduct.GetSubstructMatch(Chem.MolFromSmarts("C([OH])CC=O"))[:3]
    c4, _, c5 = adduct.GetSubstructMatch(Chem.MolFromSmarts("[CH]([CH3])[CH]c"))[:3]
    assert [adduct.GetAtomWithIdx(i).GetProp("_CIPCode") for i in (alpha, beta, c4, c5)] == list("RSRS")


def test_the_labelled_carbons_are_the_two_carbon_units_of_the_chain():
    branched = {11, 17, 23, 25, 29, 31, 35}
    acetates = [first for first in range(8, 36, 2) if first + 1 not in branched]
    assert set(key_of("2.4", "a").correct) == {f"{kind}{n}" for n in branched for kind in ("C", "Me")}
    assert key_of("2.4", "b").correct == tuple(f"C{n}" for n in acetates)
    assert key_of("2.4", "c").correct == tuple(f"C{n + 1}" for n in acetates)


@pytest.mark.parametrize(("part", "q"), [("3.3", 2), ("3.4", 4)])
def test_the_polyhedra_obey_the_exams_rules(part, q):
    vertices, edges, faces, squares = (key_of(part, name).value for name in ("V", "E", "F", "F4"))
    assert (vertices, faces - vertices, vertices - edges + faces, faces - squares) == (6 * q, 2, 2, 8)


def test_the_lantern_tables_follow_from_symmetry():
    def pattern(four):
        """0 if all are alike, 1 if one differs, 2 for cis pairs and 3 for trans pairs."""
        fewer = min(four.count(True), four.count(False))
        return fewer + (fewer == 2 and four[0] == four[2])

    def isomer(ligands):
        """The least of a lantern's eight rotations. A ligand is (is R, points up)."""
        upside_down = tuple((hand, not up) for hand, up in reversed(ligands))
        return min(ring[turn:] + ring[:turn] for ring in (ligands, upside_down) for turn in range(4))

    cells = {}
    for ligands in product(product([True, False], repeat=2), repeat=4):
        hands, ups = zip(*ligands, strict=True)
        cell = f"({['i', 'ii', 'iii', 'iv'][pattern(hands)]})({pattern(ups) + 1})"
        cells.setdefault(cell, set()).add(isomer(ligands))
    assert len(cells) == 16
    for cell, isomers in cells.items():
        achiral = {isomer(tuple((not hand, not up) for hand, up in one)) == one for one in isomers}
        assert achiral == {key_of("3.6", cell).correct == ("A",)}, cell
        assert key_of("3.7", cell).value == len(isomers), cell


def test_the_sugar_route_is_the_only_shortest_one():
    steps = [({"K3", f"A{m}"}, {f"K{m + 3}"}, "TA") for m in (3, 4)]
    for enzyme, moved in (("TK", 2), ("TA", 3)):
        for n, m in product(range(3 + moved, 8), range(3, 8 - moved)):
            steps.append(({f"K{n}", f"A{m}"}, {f"A{n - moved}", f"K{m + moved}"}, enzyme))

    def makes_three_pentoses(route):
        stock = Counter()
        for substrates, products, _ in route:
            if any(stock[sugar] < 1 for sugar in substrates - {"A3", "K3"}):
                return False
            stock.subtract(substrates)
            stock.update(products)
        by_length = Counter()
        for sugar, amount in stock.items():
            by_length[sugar[1]] += amount
        return by_length == Counter({"3": -5, "5": 3})

    routes = [route for length in range(1, 5) for route in product(steps, repeat=length) if makes_three_pentoses(route)]
    keyed = [
        [key_of("9.6", f"step {n} {name}").correct for name in ("substrates", "products", "enzyme")] for n in "1234"
    ]
    assert routes == [tuple((set(substrates), set(products), enzyme) for substrates, products, (enzyme,) in keyed)]


def numeric_answers():
    found = {"4.1/m": ATM * 4 / 3 * pi * 0.03**3 * (0.8 * 28.02 + 0.2 * 32.00) / R / 298.15}
    k = found["4.4a/k"] = log(0.8 / 0.4) / 241
    found["4.4b/k"] = (1.1 - 0.8) / 0.2 * k
    warm_k = k * exp(50e3 / R * (1 / 298.15 - 1 / 303.15))
    found["4.4c/p"] = 1 + (1.8 * 303.15 / 298.15 - 1) * exp(-12 * warm_k)

    boiling = found["5.1/T"] = 100 + 2 * 0.512 * 3.45 / 58.44 / 0.09655
    salt = 58.44 * (378 - 373.15) / 2 / 0.512
    found["5.2/w"] = 100 * salt / (1000 + salt)
    found["5.3/T"] = 1 / (1 / (boiling + 273.15) - R * log(2.5) / 40716) - 273.15
    steam = found["5.4/n"] = 2 * 3850 * 3 / (40716 + 0.018016 * 3850 * 3)
    found["5.5/p"] = (0.69 * ATM * 0.099 / R / 363.15 + steam) * R * 370.15 / 0.098 / ATM
    energy = found["5.6/E"] = 3.85 * 85 / 3600
    seawater = found["5.7/m"] = 5e7 / 0.85 / 0.9655
    found["5.8/N"] = energy * seawater / 0.67 / (2 * 12)

    found["6.1/T"] = (393.5 - 110.5) * 1e3 / (197.7 + 205.1 / 2 - 213.8 - R * log(sqrt(0.2)))
    gibbs = (-350.5 - 110.5 - 6.5 + 393.5) * 1e3 - 1073 * (43.7 + 197.7 - 50.8 - 213.8)
    constant = found["6.3/K"] = exp(-gibbs / R / 1073)
    found["6.3/x"] = constant / (1 + constant)
    gibbs = (130.4 + 350.5) * 1e3 - 2000 * (161.0 + 205.1 / 2 - 43.7)
    found["6.4/p"] = (exp(-gibbs / R / 2000) / 2) ** (2 / 3)
    found["6.6/limit"] = PLANCK_TIMES_C / 400e-9 / 1.602e-19
    found["6.7/eta"] = 0.1 * (1.0e-3 + 5.4e-3) / (ATM * 3e-3 * 420 / R / 298.15)
    found["6.7/phi"] = 0.1 * (4 * 1.0e-3 + 6 * 5.4e-3) / (500 * 7 * 3600 * 365e-9 / PLANCK_TIMES_C / AVOGADRO)

    found["7.3/w"] = 100 * 1.395 * (1 - 0.9895) / 233.39 * 32.06 / (115e-6 * 871)
    in_hcl, in_hbr = (0.825 / (1.21 * ratio + 0.825 / 15) * 10 / 9.5 for ratio in (0.523, 0.368))
    found["7.5/selenite"], found["7.5/selenate"] = in_hcl, in_hbr - in_hcl

    found["8.2/v"] = 10 / 2 / 0.2
    found["8.3/N"] = 0.7 * ATM * 600e-6 / R / 273.15 / (0.1 * 0.1 * 0.1 / 106.42)
    adsorbed = 5e-9 * sum(1 - left for left in (0.04, 0.1, 0.2, 0.5, 0.8))
    found["8.7/dispersion"] = 100 * 1e5 * adsorbed / R / 298.15 / (0.0015 / 58.69)
    return found


@pytest.mark.parametrize(("slot", "value"), numeric_answers().items())
def test_numbers_follow_from_the_exams_data(slot, value):
    key = key_of(*slot.split("/"))
    assert value == pytest.approx(key.value, abs=(key.abs_tol or key.rel_tol * key.value) / 3)
