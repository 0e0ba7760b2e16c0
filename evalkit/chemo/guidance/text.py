"""Guidance as the text that goes beside a figure in a prompt."""

from evalkit.chemo.exam import Exam
from evalkit.chemo.guidance.content import Arrow, Guidance, Molecule, Table
from evalkit.chemo.guidance.storage import guidance_path, image_digest, is_stale, read_guidance
from evalkit.errors import InputError


def guidance_texts(exam: Exam) -> dict[str, str]:
    """Each figure's guidance, by the figure's file. A figure that has none is left out."""
    texts = {}
    for figure in exam.figures:
        path = guidance_path(exam.folder, figure.file)
        guidance = read_guidance(path)
        if guidance and is_stale(guidance, image_digest(exam.folder, figure.file)):
            raise InputError(f"{path}: {figure.file} has changed since this was written. Run `evalkit guide` again.")
        if guidance and (text := as_text(guidance)):
            texts[figure.file] = text
    return texts


def as_text(guidance: Guidance) -> str:
    molecules = guidance.molecules if any(molecule.smiles for molecule in guidance.molecules) else []
    sections = {
        "Molecules, as SMILES": [f"- {_molecule(molecule, guidance.checked)}" for molecule in molecules],
        "Reactions": [f"- {_arrow(arrow)}" for arrow in guidance.schemes],
        "Mechanism": [f"{number}. {step.text}" for number, step in enumerate(guidance.mechanism, 1)],
        "Values": [line for table in guidance.tables for line in _table(table)],
        "Notes": [f"- {note.text}" for note in guidance.notes],
    }
    lines = [line for title, entries in sections.items() if entries for line in (f"{title}:", *entries)]
    return "\n".join([*lines, "A person has checked this reading."] if lines and guidance.checked else lines)


def _molecule(molecule: Molecule, checked: bool) -> str:
    placed = molecule.x is not None and molecule.y is not None
    place = f"{molecule.x}% from the left, {molecule.y}% from the top" if placed else "unlabelled"
    line = f"{molecule.label or place}: {molecule.smiles or 'could not be read'}"
    if molecule.smiles and not checked:
        line += f" (a second reading gives {molecule.alternative})" if molecule.alternative else ""
        line += f" (doubtful: {molecule.flag})" if molecule.flag else ""
    return line


def _arrow(arrow: Arrow) -> str:
    details = {"reagents": arrow.reagents, "conditions": arrow.conditions}
    reaction = f"{arrow.reactants or '?'} -> {arrow.products or '?'}"
    return "; ".join([reaction, *(f"{name}: {text}" for name, text in details.items() if text)])


def _table(table: Table) -> list[str]:
    return [line for line in (table.title, table.columns, *table.rows) if line]
