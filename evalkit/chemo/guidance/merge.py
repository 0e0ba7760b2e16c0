"""From readings to guidance, around a person's corrections.

The readings alone give a baseline. Whatever in a file differs from its baseline is a correction, so a new reading
changes only what still equals the old baseline, as in a three-way merge.
"""

import math
from collections.abc import Sequence
from typing import Any

from evalkit.chemo.guidance.content import PERSON, SECTIONS, Content, Drawn, Guidance, Molecule, Reading, Sighting
from evalkit.chemo.guidance.molecules import AGREE, STEREO_DIFFERS, compare

ONE_READING = "only one reading"
CORRECTED = "set by a person"

_NEAR = 0.12  # of the figure's longer side
_Seen = list[tuple[str, Sighting]]  # the sightings of one drawing, each with its reader


def baseline(readings: Sequence[Reading]) -> Content:
    """What the readings give with no correction. A further reading never renumbers the molecules."""
    drawings: list[_Seen] = []
    for reading in readings:
        # Among real molecules, a dropped reading marks a gap. Alone, it is most often a plot or a table.
        keep_gaps = reading.kind == "osra" and any(not sighting.dropped for sighting in reading.molecules)
        sightings = [sighting for sighting in reading.molecules if keep_gaps or not sighting.dropped]
        partners = pair(sightings, [[sighting for _, sighting in seen] for seen in drawings], reading.aspect)
        for number, sighting in enumerate(sightings):
            if number in partners:
                drawings[partners[number]].append((reading.reader, sighting))
            else:
                drawings.append([(reading.reader, sighting)])
    sections: dict[str, Any] = {
        name: next((getattr(r, name) for r in readings if getattr(r, name)), []) for name in SECTIONS
    }
    return Content(molecules=[_molecule(number, seen) for number, seen in enumerate(drawings, 1)], **sections)


def pair(new: Sequence[Drawn], known: Sequence[Sequence[Drawn]], aspect: float) -> dict[int, int]:
    """Which known drawing each new one is, by index: same structure first, then same label, then same place."""
    candidates = []
    for i, drawn in enumerate(new):
        for j, versions in enumerate(known):
            for other in versions:
                distance = _distance(drawn, other, aspect)
                structure = compare(drawn.smiles, other.smiles)
                same_label = bool(drawn.label) and drawn.label == other.label
                evidence = [structure == AGREE, same_label, distance < _NEAR, structure == STEREO_DIFFERS]
                if any(evidence):
                    candidates.append((evidence.index(True), distance, i, j))
    partners: dict[int, int] = {}
    for *_, i, j in sorted(candidates):
        if i not in partners and j not in partners.values():
            partners[i] = j
    return partners


def with_reading(guidance: Guidance, reading: Reading) -> Guidance:
    """The guidance with what is still empty filled in from a new reading."""
    readings = [*guidance.readings, reading]
    before, after = baseline(guidance.readings), baseline(readings)
    empty = [name for name in SECTIONS if not getattr(guidance, name) and not getattr(before, name)]
    filled = {name: getattr(after, name) for name in empty}
    molecules = _merged(guidance, before.molecules, after.molecules, reading.aspect)
    return attributed(guidance.model_copy(update={**filled, "molecules": molecules, "readings": readings}))


def attributed(guidance: Guidance) -> Guidance:
    """The guidance with each correction credited to a person, and rid of the doubts about what it replaced."""
    base = baseline(guidance.readings)
    read = {molecule.id: molecule for molecule in base.molecules}
    molecules = []
    for molecule in guidance.molecules:
        original = read.pop(molecule.id, None)  # a copied entry brings its id along
        if original is None:
            molecule = molecule.model_copy(update={"id": None, "source": PERSON, "agreement": CORRECTED})
        elif not _same(molecule.smiles, original.smiles):
            stale = [name for name in ("alternative", "flag") if getattr(molecule, name) == getattr(original, name)]
            molecule = molecule.model_copy(update={"source": PERSON, "agreement": CORRECTED} | dict.fromkeys(stale, ""))
        molecules.append(molecule)
    sections = {
        name: [
            entry if entry in getattr(base, name) else entry.model_copy(update={"source": PERSON})
            for entry in getattr(guidance, name)
        ]
        for name in SECTIONS
    }
    return guidance.model_copy(update={**sections, "molecules": molecules})


def is_corrected(guidance: Guidance) -> bool:
    base = baseline(guidance.readings)
    return guidance.checked or any(getattr(guidance, name) != getattr(base, name) for name in Content.model_fields)


def _merged(guidance: Guidance, before: list[Molecule], after: list[Molecule], aspect: float) -> list[Molecule]:
    mine = attributed(guidance).molecules
    if mine and not guidance.readings:
        return mine  # with no record of what was read, there is no telling what was deleted
    kept = [m if m.id is None else _updated(m, before[m.id - 1], after[m.id - 1]) for m in mine]
    new = after[len(before) :]
    deleted = {m.id for m in before} - {m.id for m in mine}
    by_a_person = [[m] for m in mine if m.source == PERSON]
    already_there = pair(new, by_a_person, aspect)
    return kept + [
        molecule
        for number, molecule in enumerate(new)
        if number not in already_there and not any(_may_be(molecule, before[i - 1], aspect) for i in deleted if i)
    ]


def _may_be(molecule: Molecule, deleted: Molecule, aspect: float) -> bool:
    """Whether a new molecule could be the deleted one. Without both places, it could."""
    return _distance(molecule, deleted, aspect) == math.inf or bool(pair([molecule], [[deleted]], aspect))


def _updated(mine: Molecule, before: Molecule, after: Molecule) -> Molecule:
    about_the_structure = ("smiles", "source", "agreement", "alternative", "flag")
    vouched_for = any(getattr(mine, name) != getattr(before, name) for name in about_the_structure)
    names = ("label", "x", "y", *(() if vouched_for else about_the_structure))
    return mine.model_copy(update={n: getattr(after, n) for n in names if getattr(mine, n) == getattr(before, n)})


def _molecule(number: int, seen: _Seen) -> Molecule:
    label = next((sighting.label for _, sighting in seen if sighting.label), "")
    x, y = next(((s.x, s.y) for _, s in seen if s.x is not None and s.y is not None), (None, None))
    molecule = Molecule(id=number, label=label, x=x, y=y, source=seen[0][0], agreement=ONE_READING)
    valid = [(reader, sighting) for reader, sighting in seen if not sighting.dropped]
    if not valid:
        return molecule.model_copy(update={"flag": f"the reading was dropped: {seen[0][1].dropped}"})
    best = min((sighting for _, sighting in valid), key=lambda sighting: bool(sighting.flag))
    verdicts = [(reader, s.smiles, compare(s.smiles, best.smiles)) for reader, s in valid]
    readers = [reader for reader, _, verdict in verdicts if verdict == AGREE]
    others = [(smiles, verdict) for _, smiles, verdict in verdicts if verdict != AGREE]
    alternative, agreement = others[0] if others else ("", AGREE if len(readers) > 1 else ONE_READING)
    facts = {"smiles": best.smiles, "flag": best.flag, "agreement": agreement, "alternative": alternative}
    return molecule.model_copy(update={**facts, "source": " and ".join(readers)})


def _same(first: str, second: str) -> bool:
    return first == second or compare(first, second) == AGREE


def _distance(first: Drawn, second: Drawn, aspect: float) -> float:
    if first.x is None or first.y is None or second.x is None or second.y is None:
        return math.inf
    return math.hypot((first.x - second.x) * aspect, first.y - second.y) / (100 * max(aspect, 1))
