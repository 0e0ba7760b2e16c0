"""A SMILES or an InChI as an RDKit molecule, with R groups and abbreviations."""

import re
from collections.abc import Mapping

from rdkit import Chem, rdBase
from rdkit.Chem import rdMolDescriptors

from evalkit import limits
from evalkit.chemo.checks.composition import Composition, parse_formula
from evalkit.chemo.checks.result import Unreadable

_MOST_RINGS = 100  # ring perception is what takes the time
_ABBREVIATIONS = {
    "Me": "*C", "Et": "*CC", "iPr": "*C(C)C", "Bu": "*CCCC", "tBu": "*C(C)(C)C", "Ph": "*c1ccccc1",
    "Bn": "*Cc1ccccc1", "OMe": "*OC", "OEt": "*OCC", "OAc": "*OC(C)=O", "Boc": "*C(=O)OC(C)(C)C",
    "TMS": "*[Si](C)(C)C", "TBS": "*[Si](C)(C)C(C)(C)C", "Ts": "*S(=O)(=O)c1ccc(C)cc1",
}  # fmt: skip
_R_GROUP = re.compile(r"R_?(\d{0,2})('{0,3})|\*:(\d{1,2})")
_MOBILE_HYDROGEN = "mobile_hydrogen"
_FIRST_GROUP = 500  # marks the places of abbreviations until they are spelt out
_NON_METALS = frozenset({0, 1, 2, *range(5, 11), *range(14, 19), *range(32, 37), *range(51, 55), 85, 86})


def parse_structure(text: str, groups: Mapping[str, str] | None = None) -> Chem.Mol | None:
    """None if the text is no valid structure. An R group becomes a dummy atom, with its number as the isotope."""
    if not text or not text.isascii() or re.search(r"\s", text):
        return None
    with rdBase.BlockLogs():
        if text.startswith("InChI="):
            return _from_inchi(text)
        smiles, fragments = _with_dummies(text, _ABBREVIATIONS | dict(groups or {}))
        mol = Chem.MolFromSmiles(smiles, sanitize=False)
        if mol is None:
            return None
        _refuse_if_huge(mol.GetNumAtoms(), mol.GetNumBonds() - mol.GetNumAtoms())
        mol = _spell_out(mol, fragments)
        mol = mol and _with_usual_metal_bonds(mol)
        for drawing in (mol, _with_dative_rings(mol)) if mol else ():
            if not Chem.SanitizeMol(drawing, catchErrors=True):
                return Chem.MolFromSmiles(Chem.MolToSmiles(drawing, canonical=False))  # perceives stereo afresh
        return None


def molecular_formula(mol: Chem.Mol) -> Composition:
    """With R for each dummy atom."""
    atoms = re.sub(r"[-+]\d*$", "", rdMolDescriptors.CalcMolFormula(mol)).replace("*", "R")
    formula = parse_formula(atoms)
    return Composition(formula.atoms if formula else (), Chem.GetFormalCharge(mol))


def leaves_tautomer_open(mol: Chem.Mol) -> bool:
    """A standard InChI does not say where a mobile hydrogen sits: an amide may come back as its imidic acid."""
    return bool(mol.HasProp(_MOBILE_HYDROGEN))


def _from_inchi(inchi: str) -> Chem.Mol | None:
    atoms = 0
    for times, written in re.findall(r"(\d{0,9})([^.]*)", inchi.partition("/")[2].partition("/")[0]):
        formula = parse_formula(written)
        atoms += int(times or 1) * (int(sum(n for symbol, n in formula.atoms if symbol != "H")) or 1) if formula else 0
    _refuse_if_huge(atoms, rings=0)
    mol = Chem.MolFromInchi(inchi, logLevel=None)
    if mol and "(H" in inchi and "/f" not in inchi:
        mol.SetBoolProp(_MOBILE_HYDROGEN, True)
    return mol


def _refuse_if_huge(atoms: int, rings: int) -> None:
    if atoms > limits.MOLECULE_ATOMS or rings > _MOST_RINGS:
        raise Unreadable(f"The structure has more than {limits.MOLECULE_ATOMS:,} atoms or {_MOST_RINGS} rings.")


def _with_dummies(smiles: str, groups: Mapping[str, str]) -> tuple[str, list[str]]:
    fragments: list[str] = []

    def dummy(match: re.Match[str]) -> str:
        name = match[0].strip("[]")
        if name in groups:
            fragments.append(groups[name])
            return f"[{_FIRST_GROUP + len(fragments) - 1}*]"
        if group := _R_GROUP.fullmatch(name):
            return f"[{int(group[1] or group[3] or 0) + 100 * len(group[2] or '')}*]"
        return re.sub(r":\d+\]|@(?:OH|SP|TB)\d*", lambda part: "]" * part[0].endswith("]"), match[0])

    return re.sub(r"\[[^\[\]]*\]|R\d?'{0,3}|Me|Et|Ph", dummy, smiles), fragments


def _spell_out(mol: Chem.Mol, fragments: list[str]) -> Chem.Mol | None:
    if not fragments:
        return mol
    for atom in mol.GetAtoms():
        if atom.GetAtomicNum() == 0 and 0 <= atom.GetIsotope() - _FIRST_GROUP < len(fragments):
            neighbours = atom.GetNeighbors()
            if len(neighbours) != 1 or neighbours[0].GetAtomicNum() == 0:
                return None
            atom.SetAtomMapNum(atom.GetIsotope())
    for number, smiles in enumerate(fragments, _FIRST_GROUP):
        fragment = Chem.MolFromSmiles(re.sub(r"\[\*\]|\*", f"[*:{number}]", smiles, count=1), sanitize=False)
        if fragment is None or "*" not in smiles:
            return None
        mol = Chem.CombineMols(mol, fragment)
    try:
        Chem.SetBondStereoFromDirections(mol)
        return Chem.molzip(mol)
    except (ValueError, RuntimeError):
        return None


def _with_dative_rings(mol: Chem.Mol) -> Chem.Mol:
    """A pyridine bound to a metal is often written with a plain bond, which leaves its ring no Kekulé form."""
    edited = Chem.RWMol(mol)
    for donor in (atom for atom in mol.GetAtoms() if atom.GetIsAromatic() and atom.GetSymbol() == "N"):
        for metal in (atom for atom in donor.GetNeighbors() if atom.GetAtomicNum() not in _NON_METALS):
            edited.RemoveBond(donor.GetIdx(), metal.GetIdx())
            edited.AddBond(donor.GetIdx(), metal.GetIdx(), Chem.BondType.DATIVE)
    return edited.GetMol()


def _with_usual_metal_bonds(mol: Chem.Mol) -> Chem.Mol:
    """Makes O[Na] ionic, and redraws the carbonyl ligand of [Mn]C#O in a form that RDKit accepts."""
    edited = Chem.RWMol(mol)
    for metal in (atom for atom in mol.GetAtoms() if atom.GetAtomicNum() not in _NON_METALS):
        for ligand in (edited.GetAtomWithIdx(atom.GetIdx()) for atom in metal.GetNeighbors()):
            if metal.GetSymbol() in ("Li", "Na", "K", "Rb", "Cs") and ligand.GetAtomicNum() > 6:
                if metal.GetDegree() == 1 and not metal.GetFormalCharge() and ligand.GetAtomicNum() in _NON_METALS:
                    edited.RemoveBond(metal.GetIdx(), ligand.GetIdx())
                    edited.GetAtomWithIdx(metal.GetIdx()).SetFormalCharge(1)
                    ligand.SetFormalCharge(ligand.GetFormalCharge() - 1)
                continue
            for bond in ligand.GetBonds():
                oxygen = bond.GetOtherAtom(ligand)
                if (
                    bond.GetBondType() == Chem.BondType.TRIPLE
                    and oxygen.GetSymbol() == "O"
                    and not oxygen.GetFormalCharge()
                ):
                    bond.SetBondType(Chem.BondType.DOUBLE)
                    ligand.SetNoImplicit(True)
    return edited.GetMol()
