"""RDKit's verdict on a reading: usable, doubtful, or no molecule at all."""

from functools import lru_cache
from typing import Any

from rdkit import Chem, rdBase

from evalkit import limits

AGREE = "agree"
STEREO_DIFFERS = "differ in stereochemistry"
DISAGREE = "disagree"

_FEWEST_ATOMS = 3  # OSRA reads strokes of letters and arrows as smaller ones
_MOST_UNREAD = 0.2  # the share of atoms that may be `*`, which is OSRA's sign for text that it cannot read
_BOX_SLACK = 4  # bond lengths that labels may add to a drawing's extent


def parse(smiles: str) -> Any:
    """The molecule, or None. RDKit alone would take the first word of a sentence for one."""
    if len(smiles.split()) != 1 or not smiles.isascii() or len(smiles) > 10 * limits.MOLECULE_ATOMS:
        return None
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(smiles.strip(), sanitize=False)
        if molecule is None or molecule.GetNumAtoms() > limits.MOLECULE_ATOMS:
            return None
        return Chem.MolFromSmiles(smiles.strip())


def compare(first: str, second: str) -> str:
    one, other = _canonical(first), _canonical(second)
    if one is None or other is None or one[0] != other[0]:
        return DISAGREE
    return AGREE if one == other else STEREO_DIFFERS


@lru_cache(maxsize=1024)
def _canonical(smiles: str) -> tuple[str, str] | None:
    """The canonical SMILES without its stereochemistry, and with it."""
    if (molecule := parse(smiles)) is None:
        return None
    full = Chem.MolToSmiles(molecule)
    Chem.RemoveStereochemistry(molecule)
    return Chem.MolToSmiles(molecule), full


def invalidity(smiles: str) -> str:
    return "" if parse(smiles) is not None else "RDKit cannot read it as a molecule"


def nonsense(smiles: str, confidence: float) -> str:
    """Why a reading by OSRA, which also finds molecules in plots and text, is to be dropped."""
    molecule = parse(smiles)
    if molecule is None:
        return invalidity(smiles)
    if molecule.GetNumHeavyAtoms() < _FEWEST_ATOMS:
        return "a fragment"
    if _unread(molecule) > max(2, _MOST_UNREAD * molecule.GetNumAtoms()):
        return "too many atoms are unread"
    return "OSRA has no confidence in it" if confidence < 0 else ""


def doubts(smiles: str, extent: float = 0) -> str:
    """What is unusual about a valid reading. `extent` is the longer side of its drawing, in bond lengths."""
    molecule = parse(smiles)
    atoms = list(molecule.GetAtoms())
    distances = Chem.GetDistanceMatrix(molecule)
    signs = {
        "* is an R group or an unread label": _unread(molecule),
        "an atom has an unpaired electron": any(a.GetNumRadicalElectrons() for a in atoms if a.GetAtomicNum() < 10),
        "an atom has an unusual valence": any(map(_has_odd_valence, atoms)),
        "the drawing is wider than this molecule": extent > distances.max() + _BOX_SLACK,
    }
    return "; ".join(doubt for doubt, found in signs.items() if found)


def _unread(molecule: Any) -> int:
    return sum(atom.GetAtomicNum() == 0 for atom in molecule.GetAtoms())


def _has_odd_valence(atom: Any) -> bool:
    if atom.GetSymbol() in ("F", "Cl", "Br", "I"):
        return bool(atom.GetDegree() > 1)
    return atom.GetSymbol() in ("S", "P") and atom.GetTotalValence() > 3 and atom.GetTotalNumHs() > 0
