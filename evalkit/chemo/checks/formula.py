"""Compares a formula with its key, by atoms and charge."""

from evalkit.chemo.checks.composition import Composition, parse_formula
from evalkit.chemo.checks.keys import FormulaKey
from evalkit.chemo.checks.markup import bare
from evalkit.chemo.checks.molecule import molecular_formula
from evalkit.chemo.checks.read_formula import read_formula
from evalkit.chemo.checks.read_structure import read_structure
from evalkit.chemo.checks.result import Check, NothingFound
from evalkit.errors import InputError


def compare(reply: str, key: FormulaKey) -> Check:
    right = parse_formula(bare(key.formula))
    if right is None:
        raise InputError(f"Not a usable key: {faults(key)[0]}")
    given = _read(reply)
    read = str(given)
    if given == right:
        return Check("correct", read, key.formula, f"{read} has the atoms and charge of {key.formula}.", read)
    reason = f"The charge is {right.charge}, not {given.charge}." if given.atoms == right.atoms else None
    return Check("wrong", read, key.formula, reason or f"{read} does not have the atoms of {key.formula}.", read)


def faults(key: FormulaKey) -> list[str]:
    return [] if parse_formula(bare(key.formula)) else [f"{key.formula!r} is not a formula"]


def model_answer(key: FormulaKey) -> str:
    return key.formula


def _read(reply: str) -> Composition:
    """A structure or a name says what the formula is, too."""
    try:
        return read_formula(reply)
    except NothingFound as no_formula:
        try:
            return molecular_formula(read_structure(reply))
        except NothingFound:
            raise no_formula from None
