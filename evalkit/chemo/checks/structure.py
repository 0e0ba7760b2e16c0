"""Compares a structure with its key."""

import re
from contextlib import suppress

from rdkit import Chem, rdBase

from evalkit.chemo.checks.identity import flat, forms_matching, mirrored, same_stereo, without_counter_ions
from evalkit.chemo.checks.keys import StructureKey
from evalkit.chemo.checks.molecule import leaves_tautomer_open, molecular_formula, parse_structure
from evalkit.chemo.checks.read_formula import read_formula
from evalkit.chemo.checks.read_structure import read_structure
from evalkit.chemo.checks.result import Check, Status, Unreadable
from evalkit.errors import InputError


def compare(reply: str, key: StructureKey) -> Check:
    with rdBase.BlockLogs():
        return _compare(reply, key)


def _compare(reply: str, key: StructureKey) -> Check:
    right = _key_molecule(key)
    if right is None:
        raise InputError(f"Not a usable key: {faults(key)[0]}")
    r_groups = {atom.GetIsotope() for atom in right.GetAtoms() if atom.GetAtomicNum() == 0}
    expected, right = Chem.MolToSmiles(right), _as_marked(right, key, r_groups)
    try:
        given = read_structure(reply, key.groups, r_groups=bool(r_groups))
    except Unreadable:
        if key.formula_only:
            with suppress(Unreadable):
                formula, wanted = read_formula(reply), molecular_formula(right)
                status: Status = "correct" if formula == wanted else "wrong"
                return Check(
                    status, str(formula), expected, f"Only a formula is given; it should be {wanted}.", str(formula)
                )
        raise
    if leaves_tautomer_open(given) and Chem.MolToInchi(flat(given)) == Chem.MolToInchi(flat(right)):
        given = right if Chem.MolToInchi(given) == Chem.MolToInchi(right) else given
        key = key.model_copy(update={"tautomers": True})
    read = Chem.MolToSmiles(given)
    status, reason = _verdict(_as_marked(given, key, r_groups), right, key)
    return Check(status, read, expected, reason, read)


def faults(key: StructureKey) -> list[str]:
    found = [
        f"the group {name} must be a SMILES with one *, not {smiles!r}"
        for name, smiles in key.groups.items()
        if smiles.count("*") != 1 or parse_structure("C[X]", {"X": smiles}) is None
    ]
    if _key_molecule(key) is None:
        found.append(f"the SMILES {key.smiles!r} does not parse")
    if re.search("@(?:OH|SP|TB)", key.smiles) and key.stereo != "ignore":
        found.append("the arrangement of ligands (@OH, @SP, @TB) is not compared: ask for it as a choice")
    return found


def model_answer(key: StructureKey) -> str:
    return key.smiles


def _key_molecule(key: StructureKey) -> Chem.Mol | None:
    try:
        return parse_structure(key.smiles.strip(), key.groups)
    except Unreadable:
        return None


def _as_marked(mol: Chem.Mol, key: StructureKey, r_groups: set[int]) -> Chem.Mol:
    """Without what the key does not mark: the number of a lone R group, counter-ions, the other half of a racemate."""
    smiles = Chem.MolToSmiles(mol)
    if len(r_groups) == 1:
        mol = Chem.MolFromSmiles(re.sub(r"\[\d+\*\]", "*", smiles)) or mol
    one, *others = Chem.GetMolFrags(mol, asMols=True, sanitizeFrags=False)
    racemate = len(others) == 1 and "@" in smiles and Chem.MolToSmiles(mirrored(one)) == Chem.MolToSmiles(others[0])
    mol = one if racemate and key.stereo != "absolute" else mol
    return mol if key.salts == "exact" else without_counter_ions(mol, neutral=key.salts == "parent")


def _verdict(given: Chem.Mol, right: Chem.Mol, key: StructureKey) -> tuple[Status, str]:
    formula, wanted = molecular_formula(given), molecular_formula(right)
    if formula != wanted:
        return "wrong", f"The structure is {formula}, not {wanted}."
    if key.formula_only:
        return "correct", f"The structure has the right molecular formula, {wanted}."
    forms = forms_matching(given, right, tautomers=key.tautomers)
    if not forms:
        return "wrong", f"The structure is another isomer of {wanted}."
    what = "the key's structure" if forms[0] is right else "a tautomer of the key's structure"
    if key.stereo == "ignore":
        return "correct", f"It is {what}; stereochemistry is not marked."
    if any(same_stereo(given, right, form, extra=key.extra_stereo) for form in forms):
        return "correct", f"It is {what}."
    if any(same_stereo(mirrored(given), right, form, extra=key.extra_stereo) for form in forms):
        return "correct" if key.stereo == "relative" else "wrong", f"It is the mirror image of {what}."
    if not re.search(r"[@/\\]", Chem.MolToSmiles(given)):
        return "wrong", "The atoms are joined rightly, but no stereochemistry is given."
    return "wrong", "The atoms are joined rightly, but the stereochemistry differs."
