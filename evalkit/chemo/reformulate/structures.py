"""Exact structures from CDXML, MOL and SDF files."""

from pathlib import Path

from rdkit import Chem, rdBase

from evalkit import limits
from evalkit.errors import InputError
from evalkit.files import read_text

SUFFIXES = (".cdxml", ".mol", ".sdf")


def read_structures(path: Path) -> list[tuple[str, str | None]]:
    """Each molecule's name and SMILES, with None for one that RDKit cannot read."""
    text = read_text(path, limits.IMAGE_BYTES)
    with rdBase.BlockLogs():
        try:
            if path.suffix.lower() == ".cdxml":
                mols = list(Chem.MolsFromCDXML(text))
            else:
                supplier = Chem.SDMolSupplier()
                supplier.SetData(text)
                mols = list(supplier)
        except (RuntimeError, ValueError, OSError):
            mols = []
        if not mols:
            raise InputError(f"{path}: RDKit finds no molecule in it")
        return [
            (_name(mol, path.stem if len(mols) == 1 else f"{path.stem} {n}"), _smiles(mol))
            for n, mol in enumerate(mols, 1)
        ]


def _name(mol: Chem.Mol | None, default: str) -> str:
    return (mol is not None and mol.HasProp("_Name") and mol.GetProp("_Name").strip()) or default


def _smiles(mol: Chem.Mol | None) -> str | None:
    return str(Chem.MolToSmiles(mol)) if mol is not None and 0 < mol.GetNumAtoms() <= limits.MOLECULE_ATOMS else None
