"""When two molecules are the same compound.

The same atoms, joined in the same way, with the same hydrogens and total charge, differ only in where the electrons
are drawn. So resonance forms, and dative and covalent drawings of a complex, are one compound.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from rdkit import Chem, rdBase
from rdkit.Chem.MolStandardize import rdMolStandardize

_MOST_TAUTOMERS = 300
_MOST_MAPPINGS = 2_000
_SPECTATORS = (
    "O [OH-] [NH4+] F[B-](F)(F)F F[P-](F)(F)(F)(F)F [O-][Cl+3]([O-])([O-])[O-] [O-][N+](=O)[O-] [O-]S(=O)(=O)[O-] "
    "OS(=O)(=O)[O-] [O-]S(=O)(=O)C(F)(F)F CS(=O)(=O)[O-] Cc1ccc(cc1)S(=O)(=O)[O-] [O-]C(=O)C(F)(F)F"
)
_SALT_FORMERS = "F Cl Br I OS(=O)(=O)O O[N+](=O)[O-] OC(=O)C(F)(F)F"
_CIS = {
    Chem.BondStereo.STEREOZ: True,
    Chem.BondStereo.STEREOCIS: True,
    Chem.BondStereo.STEREOE: False,
    Chem.BondStereo.STEREOTRANS: False,
}

Configuration = dict[tuple[int, ...], bool]


def flat(mol: Chem.Mol) -> Chem.Mol:
    mol = Chem.Mol(mol)
    Chem.RemoveStereochemistry(mol)
    return mol


def mirrored(mol: Chem.Mol) -> Chem.Mol:
    return Chem.MolFromSmiles(re.sub("@@?", lambda tag: "@" * (3 - len(tag[0])), Chem.MolToSmiles(mol))) or mol


def without_counter_ions(mol: Chem.Mol, *, neutral: bool) -> Chem.Mol:
    """Drops lone ions, common anions and water, unless nothing else is there; if `neutral`, protonation too."""
    known = {Chem.CanonSmiles(smiles) for smiles in (_SPECTATORS + f" {_SALT_FORMERS}" * neutral).split()}
    parts = dict.fromkeys(Chem.MolToSmiles(mol).split("."))
    kept = [part for part in parts if part not in known and not re.fullmatch(r"\[[A-Z][a-z]?[-+]\d?\]", part)]
    mol = Chem.MolFromSmiles(".".join(kept or parts)) or mol
    with rdBase.BlockLogs():
        return rdMolStandardize.Uncharger().uncharge(mol) if neutral else mol


def forms_matching(given: Chem.Mol, right: Chem.Mol, *, tautomers: bool) -> list[Chem.Mol]:
    """The right molecule, or else its tautomers, that the given one is, stereochemistry apart."""
    wanted = _constitution(given)
    if _constitution(right) == wanted:
        return [right]
    return [form for constitution, form in _tautomers(right.ToBinary()) if constitution == wanted] if tautomers else []


def same_stereo(given: Chem.Mol, right: Chem.Mol, form: Chem.Mol, *, extra: bool) -> bool:
    """Whether `given` has the configuration of `right`, one of whose `forms_matching` it is.

    With `extra`, it may fix what `right` leaves open. A centre that only one of two tautomers has is not compared.
    """
    if Chem.MolToSmiles(given) == Chem.MolToSmiles(right):
        return True
    wanted = configuration(right, range(right.GetNumAtoms()))
    wanted = {place: sense for place, sense in wanted.items() if _drawn_alike(place, right, form)}
    for mapping in _skeleton(form).GetSubstructMatches(_skeleton(given), uniquify=False, maxMatches=_MOST_MAPPINGS):
        found = configuration(given, mapping)
        added = [place for place in found if place not in wanted and _drawn_alike(place, right, form)]
        if wanted.items() <= found.items() and (extra or not added):
            return True
    return False


def _skeleton(mol: Chem.Mol) -> Chem.Mol:
    """The bare graph, in the same atom order. Each atom's isotope carries its hydrogens and its molecule's charge."""
    skeleton = Chem.RWMol()
    charges: dict[int, int] = {}
    for part in Chem.GetMolFrags(mol):
        charges |= dict.fromkeys(part, sum(mol.GetAtomWithIdx(index).GetFormalCharge() for index in part))
    for atom in mol.GetAtoms():
        node = Chem.Atom(atom.GetAtomicNum())
        node.SetNoImplicit(True)
        node.SetIsotope(
            1 + atom.GetTotalNumHs() % 7 + 7 * (charges[atom.GetIdx()] % 13) + 91 * (atom.GetIsotope() % 700)
        )
        skeleton.AddAtom(node)
    for bond in mol.GetBonds():
        skeleton.AddBond(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx(), Chem.BondType.SINGLE)
    skeleton.UpdatePropertyCache(strict=False)
    Chem.FastFindRings(skeleton)
    return skeleton.GetMol()


def _constitution(mol: Chem.Mol) -> str:
    return str(Chem.MolToSmiles(_skeleton(mol)))


@lru_cache(maxsize=256)
def _tautomers(binary: bytes) -> list[tuple[str, Chem.Mol]]:
    """Only keys are enumerated, so a reply cannot make this slow."""
    enumerator = rdMolStandardize.TautomerEnumerator()
    enumerator.SetMaxTautomers(_MOST_TAUTOMERS)
    with rdBase.BlockLogs():
        return [(_constitution(form), form) for form in enumerator.Enumerate(flat(Chem.Mol(binary)))]


def _drawn_alike(place: tuple[int, ...], right: Chem.Mol, form: Chem.Mol) -> bool:
    if len(place) == 2:
        return bool(right.GetBondBetweenAtoms(*place).GetBondType() == form.GetBondBetweenAtoms(*place).GetBondType())
    return bool(right.GetAtomWithIdx(place[0]).GetTotalNumHs() == form.GetAtomWithIdx(place[0]).GetTotalNumHs())


def configuration(mol: Chem.Mol, numbering: Sequence[int]) -> Configuration:
    """The sense of each centre and double bond, as seen with the atoms numbered thus."""

    def neighbours(atom: Chem.Atom) -> Iterator[int]:
        return (numbering[bond.GetOtherAtomIdx(atom.GetIdx())] for bond in atom.GetBonds())

    senses: Configuration = {}
    for atom in mol.GetAtoms():
        tag = atom.GetChiralTag()
        if tag in (Chem.ChiralType.CHI_TETRAHEDRAL_CW, Chem.ChiralType.CHI_TETRAHEDRAL_CCW):
            swaps = sum(one > other for one, other in combinations(neighbours(atom), 2))
            senses[(numbering[atom.GetIdx()],)] = (tag == Chem.ChiralType.CHI_TETRAHEDRAL_CW) ^ bool(swaps % 2)
    for bond in mol.GetBonds():
        if bond.GetStereo() in _CIS:
            ends = (numbering[bond.GetBeginAtomIdx()], numbering[bond.GetEndAtomIdx()])
            cis = _CIS[bond.GetStereo()]
            for atom, reference in zip((bond.GetBeginAtom(), bond.GetEndAtom()), bond.GetStereoAtoms(), strict=True):
                cis ^= numbering[reference] != min(number for number in neighbours(atom) if number not in ends)
            senses[tuple(sorted(ends))] = cis
    return senses
