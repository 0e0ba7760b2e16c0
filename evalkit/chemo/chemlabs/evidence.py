"""What code can establish about a draft without the key. A fault must be certain; anything less is a fact."""

import re
from dataclasses import dataclass, field

from rdkit import Chem, rdBase

from evalkit.chemo.checks.composition import PLACEHOLDERS, Composition, parse_formula
from evalkit.chemo.checks.markup import bare
from evalkit.chemo.checks.molecule import molecular_formula
from evalkit.chemo.checks.read_choice import read_choice
from evalkit.chemo.checks.read_equation import read_equation
from evalkit.chemo.checks.read_formula import read_formula
from evalkit.chemo.checks.read_number import read_number
from evalkit.chemo.checks.read_structure import read_structure
from evalkit.chemo.checks.result import Unreadable
from evalkit.chemo.checks.units import convert, exam_unit
from evalkit.chemo.chemlabs.sums import check_sums
from evalkit.chemo.form import HEADER, read_form, split_list
from evalkit.chemo.paper import Entry, Paper, Question

_MOST_FINDINGS = 20
# Hill order with a count of carbons, which tells a molecular formula from a reagent such as CH3OH or C2H5OH.
_MOLECULAR_FORMULA = r"C\d+H\d*(?:(?![CH](?![a-z]))[A-Z][a-z]?\d*)*(?![\w(=-])"
_INTRODUCES = r"(?:, | ?\(|: | = |,? (?:has|with|of) (?:the |a )?(?:molecular )?formula (?:of )?)"


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)
    """Each rejects the draft."""
    facts: list[str] = field(default_factory=list)
    """For the auditing model to weigh."""


def examine(paper: Paper, question: Question, reply: str, *, truncated: bool = False) -> dict[str, Findings]:
    """The findings for each stage of the audit."""
    chemistry, logic = Findings(), Findings()
    answers = read_form(reply, question.entries) or {}
    if not (any(answers.values()) if question.entries else reply.strip()):
        missing = f"It does not end with the {HEADER}, filled in." if question.entries else "It is empty."
        logic.faults.append(
            f"The reply was cut off at the length limit: be briefer. {missing}" if truncated else missing
        )
        answers = {}
    # Letters are reused within a problem, so a formula stated in another part proves nothing about this one.
    sources = {"the question": bare(f"{paper.text}\n{question.text}"), "the reply": bare(reply)} if answers else {}
    if question.erratum:
        sources.pop("the question", None)
    for entry in question.entries if answers else ():
        text = answers[entry.name]
        if not text:
            logic.facts.append(f"{entry.name} is left empty.")
        for item in split_list(text, equations=entry.kind == "equation") if entry.is_list else filter(None, [text]):
            with rdBase.BlockLogs():
                _examine_answer(entry, item, sources, chemistry, logic)
    right, wrong = check_sums(reply)
    logic.faults += wrong
    logic.facts += [f"{right} worked sums were recomputed, and hold."] if right else []
    return {
        stage: Findings(found.faults[:_MOST_FINDINGS], found.facts[:_MOST_FINDINGS])
        for stage, found in (("chemistry", chemistry), ("logic", logic))
    }


def _examine_answer(entry: Entry, text: str, sources: dict[str, str], chemistry: Findings, logic: Findings) -> None:
    try:
        match entry.kind:
            case "structure":
                _structure(entry, text, sources, chemistry)
            case "equation":
                _equation(entry, text, chemistry)
            case "formula":
                chemistry.facts.append(f"{entry.name} has the composition {read_formula(text)}.")
            case "number":
                _number(entry, text, logic)
            case "choice" if entry.options:
                options = dict(entry.options)
                if unknown := [label for label in read_choice(text, options) if label not in options]:
                    logic.faults.append(f"{entry.name}: {', '.join(unknown)} is not among the options.")
    except Unreadable as why:
        if entry.kind == "structure":
            reason = "Give a SMILES." if why.undecided else why
            (logic if why.undecided else chemistry).faults.append(f"{entry.name}: {reason}")
        elif entry.kind in ("equation", "formula"):  # the exam may name its species, or use letters for numbers
            chemistry.facts.append(f"{entry.name} could not be checked. {why}")
        else:
            logic.faults.append(f"{entry.name}: {why}")


def _structure(entry: Entry, text: str, sources: dict[str, str], found: Findings) -> None:
    mol = read_structure(text, r_groups=text.count("*") == 1)
    formula = molecular_formula(mol)
    found.facts.append(f"{entry.name} is a valid structure, {Chem.MolToSmiles(mol)}, with the formula {formula}.")
    if "R" in dict(formula.atoms):
        return
    own = {formula.atoms, *(molecular_formula(ion).atoms for ion in Chem.GetMolFrags(mol, asMols=True))}
    for source, words in sources.items():
        stated = stated_formulas(entry.name, words)
        if stated and not any(one.atoms in own for one in stated):
            found.faults.append(f"{entry.name}: the SMILES has the formula {formula}, but {source} says {stated[-1]}.")
            return


def stated_formulas(name: str, text: str) -> list[Composition]:
    """The molecular formulas that a plain text gives for a compound, as in "B (C7H12O)" or "B, C7H12O"."""
    pattern = rf"(?<![\w.'°-]){re.escape(name)}{_INTRODUCES}({_MOLECULAR_FORMULA})"
    return [formula for written in re.findall(pattern, text) if (formula := parse_formula(written))]


def _equation(entry: Entry, text: str, found: Findings) -> None:
    reaction = read_equation(text)
    unbalanced = reaction.unbalanced()
    if not unbalanced:
        found.facts.append(f"{entry.name} balances in atoms and charge.")
    elif PLACEHOLDERS.isdisjoint(unbalanced):
        found.faults.append(f"{entry.name}: the equation does not balance in {', '.join(unbalanced)}.")


def _number(entry: Entry, text: str, found: Findings) -> None:
    asked = exam_unit(entry.unit) if entry.unit else None
    quantity = read_number(text, asked)
    if asked and quantity.unit:
        if (value := convert(quantity.value, quantity.unit, asked)) is None:
            found.faults.append(f"{entry.name}: {quantity.unit.text} does not have the dimension of {entry.unit}.")
        else:
            found.facts.append(f"{entry.name} is {value:.6g} {entry.unit}, so its unit has the right dimension.")
    elif quantity.unit:
        found.facts.append(f"The unit of {entry.name} has the dimension {quantity.unit.dimension}.")
