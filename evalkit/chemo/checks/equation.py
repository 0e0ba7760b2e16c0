"""Compares an equation with its key."""

from collections.abc import Sequence

from evalkit.chemo.checks.composition import ELECTRON
from evalkit.chemo.checks.keys import EquationKey
from evalkit.chemo.checks.reaction import Reaction, Species, equation_text, find_reactions
from evalkit.chemo.checks.read_equation import read_equation
from evalkit.chemo.checks.result import Check, Status
from evalkit.errors import InputError


def compare(reply: str, key: EquationKey) -> Check:
    right = parse_equation(key.equation, key.names, key.variables)
    if right is None:
        raise InputError(f"Not a usable key: {faults(key)[0]}")
    given = read_equation(reply, key.names, key.variables)
    same_species = _species(given) == _species(right)
    correct = given.is_multiple_of(right)
    if correct:
        reason = "The equation is the key's, or a multiple of it."
    elif same_species:
        unbalanced = ", ".join(given.unbalanced())
        reason = "The species are right, but " + (
            f"it is unbalanced in {unbalanced}." if unbalanced else "not their ratios."
        )
    elif _species(Reaction(given.products, given.reactants)) == _species(right):
        reason = "The equation runs the wrong way."
    else:
        reason = "The reactants or products differ: " + _differences(_species(given), _species(right))
    status: Status = "correct" if correct or (key.species_only and same_species) else "wrong"
    return Check(status, str(given), key.equation, reason, str(given))


def faults(key: EquationKey) -> list[str]:
    if len(key.variables) > 6 or any(len(letter) != 1 or not letter.islower() for letter in key.variables):
        return ["variables must be at most six single lower-case letters"]
    reaction = parse_equation(key.equation, key.names, key.variables)
    if reaction is None:
        return [f"{key.equation!r} is not an equation between formulas"]
    if not reaction.net:
        return [f"both sides of {key.equation!r} have the same formulas: tell them apart with `names`"]
    unbalanced = reaction.unbalanced()
    return [f"{key.equation!r} is unbalanced in {', '.join(unbalanced)}"] if unbalanced else []


def model_answer(key: EquationKey) -> str:
    return key.equation


def parse_equation(text: str, names: Sequence[str] = (), variables: Sequence[str] = ()) -> Reaction | None:
    """A text that is one equation and nothing else, or None. Its `unbalanced()` tests atoms and charge."""
    text = equation_text(text, variables).strip()
    found = list(find_reactions(text, names))
    return found[0][2] if len(found) == 1 and found[0][:2] == (0, len(text)) else None


def _species(reaction: Reaction) -> set[tuple[Species, bool]]:
    """Each species, and whether it is made. Electrons are a matter of balancing."""
    return {(species, amount > 0) for species, amount in reaction.net.items() if species != ELECTRON}


def _differences(given: set[tuple[Species, bool]], right: set[tuple[Species, bool]]) -> str:
    clauses = [
        f"{species} {verb} a {'product' if made else 'reactant'}"
        for group, verb in ((right - given, "is missing as"), (given - right, "is not"))
        for species, made in group
    ]
    return "; ".join(sorted(clauses)) + "."
