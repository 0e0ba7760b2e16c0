"""Molecules as drawings, and an answer beside its key with the difference highlighted."""

import base64
import html
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from rdkit import Chem, rdBase
from rdkit.Chem import rdCIPLabeler, rdDepictor, rdFMCS
from rdkit.Chem.Draw import rdMolDraw2D

from evalkit.chemo.checks.identity import configuration
from evalkit.chemo.checks.molecule import parse_structure
from evalkit.chemo.checks.result import Unreadable

_JOINING, _STEREO = (1.0, 0.76, 0.42), (0.6, 0.81, 0.96)  # Okabe and Ito's orange and sky blue, paler
_MOST_ATOMS = 150  # a larger molecule is too slow to lay out, and too small to read
_MOST_MAPPINGS = 200
_SEARCH_SECONDS = 1
_CIP_STEPS = 100_000

AtomMap = dict[int, int]


@dataclass(frozen=True)
class Highlight:
    """Indexes of what one molecule has that the other lacks, and of what is arranged otherwise in space."""

    atoms: frozenset[int] = frozenset()
    bonds: frozenset[int] = frozenset()
    stereo_atoms: frozenset[int] = frozenset()
    stereo_bonds: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Drawing:
    """`svg` holds shapes only: no text of a reply can reach it."""

    smiles: str
    svg: str
    highlight: Highlight

    @property
    def data_url(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode()).decode()

    def _repr_html_(self) -> str:
        return f'<img src="{self.data_url}" alt="{html.escape(self.smiles)}">'


@dataclass(frozen=True)
class Pair:
    """A side is None if it is no structure, or too large to draw."""

    answer: Drawing | None
    key: Drawing | None

    @property
    def legend(self) -> str:
        shown = [side.highlight for side in (self.answer, self.key) if side]
        joining = any(own.atoms or own.bonds for own in shown)
        stereo = any(own.stereo_atoms or own.stereo_bonds for own in shown)
        texts = ["Orange: atoms, charges or bonds that differ."] * joining
        return " ".join(texts + ["Blue: stereochemistry that differs."] * stereo)

    def _repr_html_(self) -> str:
        cells = "".join(f"<td>{side._repr_html_() if side else 'not drawn'}</td>" for side in (self.answer, self.key))
        return f"<table><tr><th>Answer</th><th>Key</th></tr><tr>{cells}</tr></table><p>{self.legend}</p>"


@lru_cache(maxsize=1024)
def draw(smiles: str) -> Drawing | None:
    """The molecule, or None if the text is no structure or too large to draw."""
    with rdBase.BlockLogs():
        mol = _molecule(smiles)
        return _drawing(smiles, mol, Highlight()) if mol else None


@lru_cache(maxsize=1024)
def draw_pair(answer: str | None, key: str, *, highlight: bool = True) -> Pair:
    """Both molecules, turned the same way. Leave `highlight` off for an answer that was accepted."""
    with rdBase.BlockLogs():
        given, right = _molecule(answer or ""), _molecule(key)
        if answer is None or given is None or right is None:
            return Pair(draw(answer or ""), draw(key))
        mapping = min(_mappings(given, right), key=lambda one: _size(_differences(given, right, one)), default={})
        if len(mapping) > 2:
            _align(given, right, mapping)
        in_answer, in_key = _differences(given, right, mapping) if highlight else (Highlight(), Highlight())
        return Pair(_drawing(answer, given, in_answer), _drawing(key, right, in_key))


def _molecule(smiles: str) -> Chem.Mol | None:
    try:
        mol = parse_structure(smiles.strip())
    except Unreadable:
        return None
    if mol is None or not 0 < mol.GetNumAtoms() <= _MOST_ATOMS:
        return None
    rdDepictor.Compute2DCoords(mol, useRingTemplates=True)
    rdDepictor.StraightenDepiction(mol)
    return mol


def _mappings(given: Chem.Mol, right: Chem.Mol) -> Iterator[AtomMap]:
    """The ways to lay the largest shared skeleton on both. A symmetric molecule has several."""
    search = rdFMCS.MCSParameters()
    search.BondTyper = rdFMCS.BondCompare.CompareAny
    search.BondCompareParameters.RingMatchesRingOnly = True
    search.BondCompareParameters.CompleteRingsOnly = True
    search.Timeout = _SEARCH_SECONDS
    # With the same skeleton, an exchanged atom is the whole difference, not the ring or the chain that it is in.
    skeleton = _skeleton(right)
    if Chem.MolToSmiles(_skeleton(given)) == Chem.MolToSmiles(skeleton):
        matches = skeleton.GetSubstructMatches(_skeleton(given), uniquify=False, maxMatches=_MOST_MAPPINGS)
        yield from (dict(enumerate(match)) for match in matches)
    elif (shared := rdFMCS.FindMCS([given, right], search).queryMol) is not None:
        ours = given.GetSubstructMatches(shared, maxMatches=_MOST_MAPPINGS)
        theirs = right.GetSubstructMatches(shared, uniquify=False, maxMatches=_MOST_MAPPINGS)
        yield from (dict(zip(*pair, strict=True)) for pair in islice(product(ours, theirs), _MOST_MAPPINGS))


def _skeleton(mol: Chem.Mol) -> Chem.Mol:
    """The graph alone, in the same order of atoms."""
    skeleton = Chem.RWMol()
    for _ in mol.GetAtoms():
        skeleton.AddAtom(Chem.Atom(0))
    for bond in mol.GetBonds():
        skeleton.AddBond(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx(), Chem.BondType.SINGLE)
    return skeleton.GetMol()


def _align(given: Chem.Mol, right: Chem.Mol, mapping: AtomMap) -> None:
    layout = rdDepictor.ConstrainedDepictionParams()
    # Taking over the key's very coordinates could draw an E bond as Z, so such an answer is only turned.
    layout.alignOnly = any(bond.GetStereo() != Chem.BondStereo.STEREONONE for bond in given.GetBonds())
    with suppress(ValueError, RuntimeError):  # it then keeps its own layout
        rdDepictor.GenerateDepictionMatching2DStructure(given, right, [(b, a) for a, b in mapping.items()], -1, layout)


def _differences(given: Chem.Mol, right: Chem.Mol, mapping: AtomMap) -> tuple[Highlight, Highlight]:
    return _unshared(given, right, mapping), _unshared(right, given, {b: a for a, b in mapping.items()})


def _size(highlights: tuple[Highlight, Highlight]) -> tuple[int, int]:
    joining = sum(2 * len(own.atoms) + len(own.bonds) for own in highlights)
    return joining, sum(len(own.stereo_atoms) + len(own.stereo_bonds) for own in highlights)


def _unshared(mol: Chem.Mol, other: Chem.Mol, mapping: AtomMap) -> Highlight:
    """What `mol` has that `other` has not, where `mapping` leads from the atoms of the one to those of the other."""

    def has_twin(bond: Chem.Bond) -> bool:
        ends = [mapping.get(bond.GetBeginAtomIdx()), mapping.get(bond.GetEndAtomIdx())]
        twin = None if None in ends else other.GetBondBetweenAtoms(*ends)
        return twin is not None and twin.GetBondType() == bond.GetBondType()

    atoms: set[int] = set()
    settled: set[int] = set()  # the same atom with the same surroundings
    for atom in mol.GetAtoms():
        twin = other.GetAtomWithIdx(mapping[atom.GetIdx()]) if atom.GetIdx() in mapping else None
        if twin is None or _label(atom) != _label(twin):
            atoms.add(atom.GetIdx())
        elif atom.GetDegree() == twin.GetDegree() and all(map(has_twin, atom.GetBonds())):
            (settled if atom.GetTotalNumHs() == twin.GetTotalNumHs() else atoms).add(atom.GetIdx())
    bonds = {bond.GetIdx() for bond in mol.GetBonds() if not has_twin(bond)}

    # Senses are compared, not R and S, which a distant substituent can swap. That needs the same neighbours.
    numbering = [mapping.get(index, -1 - index) for index in range(mol.GetNumAtoms())]
    ours, theirs = configuration(mol, numbering), configuration(other, range(other.GetNumAtoms()))
    back = {mapping[index]: index for index in settled}
    places = [[back[n] for n in place] for place, _ in ours.items() ^ theirs.items() if back.keys() >= set(place)]
    return Highlight(
        frozenset(atoms),
        frozenset(bonds),
        frozenset(place[0] for place in places if len(place) == 1),
        frozenset(mol.GetBondBetweenAtoms(*place).GetIdx() for place in places if len(place) == 2),
    )


def _label(atom: Chem.Atom) -> tuple[int, ...]:
    return atom.GetAtomicNum(), atom.GetFormalCharge(), atom.GetIsotope(), atom.GetNumRadicalElectrons()


def _drawing(smiles: str, mol: Chem.Mol, highlight: Highlight) -> Drawing:
    mol = Chem.Mol(mol)
    with suppress(RuntimeError):  # a highly symmetric cage keeps RDKit's quick labels
        rdCIPLabeler.AssignCIPLabels(mol, maxRecursiveIterations=_CIP_STEPS)
    canvas = rdMolDraw2D.MolDraw2DSVG(-1, -1)  # as large as the molecule, so that all have the same bond length
    options = canvas.drawOptions()
    options.scalingFactor = 28
    options.padding = 0.08
    options.additionalAtomLabelPadding = 0.12  # or a double bond can hide a charge
    options.highlightRadius = 0.42
    options.annotationFontScale = 0.7
    options.addStereoAnnotation = True
    options.useBWAtomPalette()  # colour is kept for the difference
    for atom in mol.GetAtoms():
        if atom.GetAtomicNum() == 0:
            options.atomLabels[atom.GetIdx()] = f"R{atom.GetIsotope() % 100 or ''}" + "'" * (atom.GetIsotope() // 100)
            atom.SetIsotope(0)
    atoms = dict.fromkeys(highlight.atoms, _JOINING) | dict.fromkeys(highlight.stereo_atoms, _STEREO)
    bonds = dict.fromkeys(highlight.bonds, _JOINING) | dict.fromkeys(highlight.stereo_bonds, _STEREO)
    canvas.DrawMolecule(mol, sorted(atoms), sorted(bonds), atoms, bonds)
    canvas.FinishDrawing()
    return Drawing(smiles, canvas.GetDrawingText(), highlight)
