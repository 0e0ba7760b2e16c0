"""The practice exam's keys, worked out again from the data that its text and figures give."""

import json
import math
import re
import runpy
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from rdkit import Chem
from rdkit.Chem import AllChem, rdMolDescriptors

from evalkit.chemo import load_exam
from evalkit.paths import SAMPLE

EXAM = load_exam(SAMPLE / "exam")
PARTS = {part.id: part for part in EXAM.parts}
SLOTS = {f"{part.id}/{slot.id}": slot for part in EXAM.parts for slot in part.all_slots}
TEXTS = {item.id: item.text for item in (*EXAM.problems, *EXAM.parts)} | {"constants": EXAM.instructions}
SCRIPT = runpy.run_path(str(SAMPLE / "draw_figures.py"))
DRAWN = SCRIPT["MOLECULES"]


def given(place, pattern):
    """The number that the text has where `pattern` has #."""
    return float(re.search(re.escape(pattern).replace(r"\#", r"(\d+(?:\.\d+)?(?:e\d+)?)"), TEXTS[place])[1])


R, F, N_A, T = (given("constants", f"{name} = #") for name in ("R", "F", "N_A", "T"))


def mass(**atoms):
    return sum(Chem.GetPeriodicTable().GetAtomicWeight(element) * count for element, count in atoms.items())


def kinetics():
    times, molarities = np.array(list(SCRIPT["FADING"])), np.array(list(SCRIPT["FADING"].values())) / 1000
    k = np.polyfit(times, 1 / molarities, 1)[0]
    energy = R * math.log(given("2.3", "k is #") / k) / (1 / T - 1 / given("2.3", "At # K"))
    return {"2.2/k": [k, k / 2], "2.3/Ea": [energy / 1000]}


def phenols():
    pka = given("4", "pKa = #")
    acid = given("4.2", "# mL of") * given("4.2", "# mol/L HX")
    base = given("4.2", "with # mL") * given("4.2", "# mol/L NaOH")
    shift = math.log10(base / (acid - base))
    ratio = given("4.3", "water) of #") / (1 + 10 ** (given("4.3", "pH #") - pka))
    portion = ratio * given("4.3", "with # mL") / given("4.3", "# mL of a solution")
    left, left_by_one = 100 / (1 + portion) ** 2, 100 / (1 + 2 * portion)
    return {"4.2/pH": [pka + shift, pka - shift], "4.3/extracted": [100 - left, left, 100 - left_by_one]}


def uranium():
    six_five, five_four, four_three, three_zero = SCRIPT["URANIUM_POTENTIALS"]
    potential = (four_three + 3 * three_zero) / 4
    log_k = F * (five_four - six_five) / (R * T * math.log(10))
    return {"5.1/E": [potential, -potential], "5.2/logK": [log_k, 2 * log_k]}


def spins():
    octahedral, tetrahedral = (3, 2), (2, 3)
    complexes = {
        "a": ("Mn", 3, octahedral, "low"),
        "b": ("Co", 3, octahedral, "high"),
        "c": ("Ni", 2, tetrahedral, "high"),
    }
    counts = {}
    for name, (metal, charge, levels, spin) in complexes.items():
        electrons = remaining = Chem.GetPeriodicTable().GetAtomicNumber(metal) - 18 - charge
        unpaired = 0
        for orbitals in levels if spin == "low" else (5,):
            placed = min(remaining, 2 * orbitals)
            unpaired, remaining = unpaired + min(placed, 2 * orbitals - placed), remaining - placed
        counts |= {f"6.1/d({name})": [electrons], f"6.1/unpaired({name})": [unpaired]}
    return counts


def carbon_signals():
    counts = {}
    for name, smiles in DRAWN["rearrangement"].items():
        molecule = Chem.MolFromSmiles(smiles)
        ranks = Chem.CanonicalRankAtoms(molecule, breakTies=False)
        carbons = {ranks[atom.GetIdx()] for atom in molecule.GetAtoms() if atom.GetSymbol() == "C"}
        counts[f"8.2/signals of {name}"] = [len(carbons)]
    return counts


def crystal():
    edge = given("9", "# pm")
    cell = given("9", "density is #") * (edge * 1e-10) ** 3 * N_A
    return {"9.1/M": [cell / 4, cell], "9.2/distance": [edge * math.sqrt(3) / 4]}


# Per slot: the right value, then its listed wrong values.
WORKED_OUT = kinetics() | phenols() | uranium() | spins() | carbon_signals() | crystal()


@pytest.mark.parametrize("name", [name for name, slot in SLOTS.items() if slot.kind == "number"])
def test_numeric_keys_follow_from_the_data(name):
    values = dict.fromkeys(tier.key.value for tier in SLOTS[name].accepted)
    assert list(values) == pytest.approx(WORKED_OUT[name], rel=1e-3)


def test_the_thermogram_fits_cobalt_and_not_nickel():
    def plateaus(metal, third_oxygen):
        salt = mass(**{metal: 1}, C=2, O=4)
        stages = salt + mass(H=4, O=2), salt, mass(**{metal: 1}, O=third_oxygen), mass(**{metal: 1}, O=1)
        return [100 * stage / stages[0] for stage in stages]

    drawn = pytest.approx(list(SCRIPT["PLATEAUS"].values()), abs=0.06)
    assert plateaus("Co", 4 / 3) == drawn
    assert plateaus("Ni", 1) != drawn


def test_only_the_keyed_plot_is_straight():
    times, values = np.array(list(SCRIPT["FADING"])), np.array(list(SCRIPT["FADING"].values()))
    plots = {"A": values, "B": np.log(values), "C": 1 / values, "D": 1 / values**2}
    straight = [label for label, plot in plots.items() if abs(np.corrcoef(times, plot)[0, 1]) > 0.999]
    assert straight == list(SLOTS["2.1/plot"].key.correct)


def test_only_uranium_five_disproportionates():
    steps = pairwise(SCRIPT["URANIUM_POTENTIALS"])
    unstable = [name for name, (left, right) in zip(SCRIPT["URANIUM_SPECIES"][1:], steps, strict=False) if right > left]
    assert unstable == ["UO_2^{+}"]


def test_the_crystal_weighs_as_its_formula_does():
    assert SLOTS["9.1/M"].key.value == pytest.approx(mass(Mg=2, Ge=1), abs=0.05)


def key_molecule(name):
    return Chem.MolFromSmiles(SLOTS[name].key.smiles)


def test_the_amine_is_the_drawn_alcohol_inverted():
    substitution = AllChem.ReactionFromSmarts("[C@:1][OH]>>[C@@:1]N")
    (amine,) = substitution.RunReactants([Chem.MolFromSmiles(DRAWN["second-scheme"]["2"])])[0]
    assert Chem.CanonSmiles(Chem.MolToSmiles(amine)) == Chem.MolToSmiles(key_molecule("3.3/F"))


def test_structures_have_the_formulas_that_the_text_states():
    isomers = [*map(Chem.MolFromSmiles, DRAWN["isomers"].values()), *(key_molecule(f"7.3/acids {n}") for n in "1234")]
    assert {rdMolDescriptors.CalcMolFormula(isomer) for isomer in isomers} == {"C9H10O2"}
    assert len({Chem.MolToSmiles(isomer) for isomer in isomers}) == 8
    for name in ("3.3/F", "7.2/E"):
        assert f", {rdMolDescriptors.CalcMolFormula(key_molecule(name))}" in TEXTS[name[:3]]


def test_the_exam_has_every_kind_of_answer_and_unequal_points():
    assert {slot.kind for slot in SLOTS.values()} == {"number", "structure", "choice", "formula", "equation"}
    assert len(EXAM.problems) == 9
    assert max(Counter(problem.max_points for problem in EXAM.problems).values()) <= 2
    assert "Model-written" in EXAM.provenance


def test_parts_that_need_a_figure_are_shown_one():
    for problem in EXAM.problems:
        assert all(problem.figures or part.figures for part in problem.parts if part.needs_figure)
    assert 0 < sum(part.needs_figure for part in EXAM.parts) < len(EXAM.parts)


def test_the_script_draws_the_exam_s_figures_and_their_truth(tmp_path):
    SCRIPT["draw"](tmp_path)
    truth = json.loads((tmp_path / "drawn_molecules.json").read_text())
    assert truth == json.loads((SAMPLE / "drawn_molecules.json").read_text())
    assert set(truth["figures"]) == {figure.file for figure in EXAM.figures}
    for figure in EXAM.figures:  # pixels differ between versions of the drawing libraries
        with Image.open(tmp_path / "exam" / figure.file) as new, Image.open(EXAM.folder / figure.file) as shipped:
            assert new.size == shipped.size
            assert new.getextrema() == (0, 255)
