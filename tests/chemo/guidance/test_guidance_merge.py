"""Readings, here scripted, are combined, and a person's corrections outlast them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit.chemo.guidance.content import Arrow, Guidance, Molecule, Reading, Remark, Sighting
from evalkit.chemo.guidance.merge import attributed, is_corrected, with_reading
from evalkit.chemo.guidance.text import as_text

PHENOL, ANILINE, TOLUENE, PYRIDINE = "Oc1ccccc1", "Nc1ccccc1", "Cc1ccccc1", "c1ccncc1"


def at(x, smiles, label="", **fields):
    return Sighting(smiles=smiles, label=label, x=x, y=None if x is None else 50, **fields)


def osra(*sightings):
    return Reading(reader="OSRA", kind="osra", aspect=4, molecules=list(sightings))


def model(*sightings, reader="vlm", **sections):
    return Reading(reader=reader, kind="model", aspect=4, molecules=list(sightings), **sections)


def read(*readings, into=None):
    guidance = into or Guidance(format=1)
    for reading in readings:
        guidance = with_reading(guidance, reading)
    return guidance


def shown(guidance, *fields):
    return [tuple(getattr(molecule, field) for field in fields) for molecule in guidance.molecules]


def test_each_entry_says_who_read_it_and_whether_they_agree():
    guidance = read(
        osra(at(10, PHENOL), at(35, TOLUENE), at(60, "CC(N)O"), at(85, PYRIDINE)),
        model(at(12, "c1ccccc1O", "A"), at(38, ANILINE, "B"), at(58, "C[C@H](N)O", "C")),
    )
    assert shown(guidance, "label", "smiles", "source", "agreement", "alternative") == [
        ("A", PHENOL, "OSRA and vlm", "agree", ""),
        ("B", TOLUENE, "OSRA", "disagree", ANILINE),
        ("C", "CC(N)O", "OSRA", "differ in stereochemistry", "C[C@H](N)O"),
        ("", PYRIDINE, "OSRA", "only one reading", ""),
    ]
    assert f"- B: {TOLUENE} (a second reading gives {ANILINE})" in as_text(guidance)
    assert not is_corrected(guidance)


def test_the_same_structure_outweighs_a_misjudged_place():
    guidance = read(osra(at(10, PHENOL), at(50, ANILINE)), model(at(50, PHENOL, "A"), at(90, ANILINE, "B")))
    assert shown(guidance, "label", "agreement") == [("A", "agree"), ("B", "agree")]


def test_a_molecule_drawn_twice_stays_two():
    guidance = read(osra(at(10, PHENOL), at(90, PHENOL)), model(at(85, PHENOL, "B"), at(15, PHENOL, "A")))
    assert shown(guidance, "label", "x") == [("A", 10), ("B", 90)]


def test_a_model_fills_a_gap_and_adds_what_osra_missed():
    first = read(osra(at(10, PHENOL), at(50, "C(C)(C)(C)(C)C", dropped="nonsense")))
    assert "50% from the left, 50% from the top: could not be read" in as_text(first)
    second = read(model(at(52, ANILINE, "B"), at(90, "NCCN", "C")), into=first)
    assert shown(second, "smiles", "source", "flag") == [
        (PHENOL, "OSRA", ""),
        (ANILINE, "vlm", ""),
        ("NCCN", "vlm", ""),
    ]


def test_nonsense_alone_gives_no_guidance():
    assert as_text(read(osra(at(50, "C(C)(C)(C)(C)C", dropped="nonsense")))) == ""


def test_a_clean_reading_goes_before_a_flagged_one():
    first = read(osra(at(10, "*c1ccccc1", flag="unread label")))
    assert "(doubtful: unread label)" in as_text(first)
    second = read(model(at(10, PHENOL)), into=first)
    assert shown(second, "smiles", "source", "alternative", "flag") == [(PHENOL, "vlm", "*c1ccccc1", "")]


@pytest.mark.parametrize("second_reading", [TOLUENE, ANILINE, PYRIDINE])
def test_a_corrected_structure_stays_and_loses_its_doubts(second_reading):
    guidance = read(osra(at(10, TOLUENE, flag="odd")))
    guidance.molecules[0].smiles = ANILINE
    guidance = read(model(at(12, second_reading, "A")), into=guidance)
    assert shown(guidance, "label", "smiles", "source") == [("A", ANILINE, "person")]
    assert as_text(guidance) == f"Molecules, as SMILES:\n- A: {ANILINE}"


def test_settling_a_dispute_by_deleting_the_alternative_is_a_correction():
    guidance = read(osra(at(10, TOLUENE)), model(at(10, ANILINE)))
    guidance.molecules[0].alternative = ""
    assert shown(read(model(at(10, PHENOL), reader="other"), into=guidance), "smiles", "alternative") == [(TOLUENE, "")]


@pytest.mark.parametrize(
    "again", [at(10, TOLUENE), at(90, TOLUENE), at(None, TOLUENE), at(12, ANILINE), at(None, ANILINE)], ids=str
)
def test_a_deleted_molecule_does_not_come_back(again):
    guidance = read(osra(at(10, TOLUENE), at(50, PHENOL)))
    del guidance.molecules[0]
    assert shown(read(model(again, at(70, PYRIDINE)), into=guidance), "smiles") == [(PHENOL,), (PYRIDINE,)]


def test_a_molecule_that_a_person_added_is_not_added_twice():
    guidance = read(osra(at(10, PHENOL)))
    guidance.molecules += [Molecule(smiles="NCCN"), Molecule(label="C", smiles=ANILINE)]
    guidance = read(model(at(50, "C(N)CN", "B"), at(90, TOLUENE, "C")), into=guidance)
    assert shown(guidance, "smiles", "source") == [(PHENOL, "OSRA"), ("NCCN", "person"), (ANILINE, "person")]


def test_a_copied_entry_is_a_person_s():
    guidance = read(osra(at(10, PHENOL)))
    guidance.molecules.append(guidance.molecules[0].model_copy(update={"smiles": ANILINE}))
    assert shown(attributed(guidance), "id", "source") == [(1, "OSRA"), (None, "person")]


def test_molecules_written_before_any_reading_are_the_whole_list():
    guidance = Guidance(format=1, molecules=[Molecule(smiles=PHENOL)])
    assert shown(read(osra(at(10, TOLUENE)), model(at(10, TOLUENE)), into=guidance), "smiles") == [(PHENOL,)]


def test_only_sections_that_were_never_filled_are_filled():
    def says(reader, *names):
        entries = {"schemes": Arrow(reagents=reader, source=reader)}
        return {name: [entries.get(name, Remark(text=reader, source=reader))] for name in names}

    guidance = read(model(reader="one", **says("one", "schemes", "notes")))
    guidance.schemes = [Arrow(reagents="PCC", source="one")]
    guidance.notes = []
    guidance = read(model(reader="two", **says("two", "schemes", "notes", "mechanism")), into=guidance)
    assert guidance.schemes == [Arrow(reagents="PCC", source="person")]
    assert guidance.notes == []
    assert guidance.mechanism == [Remark(text="two", source="two")]


SIGHTINGS = st.lists(
    st.builds(
        at,
        st.sampled_from([None, 10, 15, 50, 90]),
        st.sampled_from([PHENOL, ANILINE, TOLUENE]),
        st.sampled_from(["", "A", "B"]),
        flag=st.sampled_from(["", "odd"]),
    ),
    max_size=4,
)


@given(SIGHTINGS, SIGHTINGS, SIGHTINGS, st.lists(st.sampled_from(["keep", "correct", "delete"]), min_size=4))
def test_no_later_reading_undoes_an_edit(first, second, third, edits):
    guidance = read(osra(*first))
    assert not is_corrected(read(model(*second), model(*third, reader="other"), into=guidance))
    fate = {molecule.id: edit for molecule, edit in zip(guidance.molecules, edits, strict=False)}
    guidance.molecules = [
        molecule.model_copy(update={"smiles": PYRIDINE, "label": "mine"} if fate[molecule.id] == "correct" else {})
        for molecule in guidance.molecules
        if fate[molecule.id] != "delete"
    ]
    final = {m.id: m for m in read(model(*second), model(*third, reader="other"), into=guidance).molecules}
    for number, edit in fate.items():
        assert (number in final) == (edit != "delete")
        assert edit != "correct" or (final[number].smiles, final[number].label) == (PYRIDINE, "mine")
