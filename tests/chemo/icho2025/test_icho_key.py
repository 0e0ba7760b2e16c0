import csv

import pytest
from icho_key import FOLDER, exam, marked, sheet

from evalkit.chemo import mark, validate
from evalkit.chemo.arena import DETAILS, read_release
from evalkit.chemo.checks import model_answer
from evalkit.chemo.paper import entries

WITHOUT_A_KEY = {"2.1b": 4, "2.2a": 15}


@pytest.fixture(scope="module")
def recorded(shared):
    (file,) = (shared / "data" / "icho2025" / DETAILS).glob("*.json")
    return {turn.part: turn.candidate_answer for turn in read_release(file).turns}


def test_the_key_is_a_valid_exam():
    assert validate(FOLDER) == []


def test_there_are_65_parts_and_385_points():
    assert len(exam().parts) == 65
    assert [problem.max_points for problem in exam().problems] == [34, 67, 111, 40, 16, 22, 22, 35, 38]
    assert sum(part.points for part in exam().parts) == 385
    assert [problem.weight for problem in exam().problems] == [6, 6.5, 7.5, 6, 6.5, 6, 7, 7.5, 7]


def test_the_parts_are_those_of_the_copy(shared):
    with (shared / "data" / "icho2025" / "parts.csv").open(encoding="utf-8") as file:
        listed = [(row["label"].split()[1], float(row["max_score"])) for row in csv.DictReader(file)]
    assert [(part.id, part.points) for part in exam().parts] == listed


def test_the_key_holds_no_question_and_no_figure():
    assert not exam().figures
    assert not any(holder.text for holder in (*exam().problems, *exam().parts))


def test_every_part_has_a_source_a_solution_and_requirements():
    for part in exam().parts:
        assert "Scheme p" in part.source and part.solution, part.id
        assert all(entry.kind and (entry.ask or entry.heading) for entry in entries(part)), part.id


def test_faulty_questions_have_an_erratum():
    assert {"1.3", "2.4", "3.1", "6.3", "6.4", "6.6", "8.6"} <= {part.id for part in exam().parts if part.erratum}


def test_no_erratum_or_requirement_spells_out_a_structure_that_is_asked_for():
    for problem in exam().problems:
        shown = ""
        for part in problem.parts:
            shown += " ".join([part.erratum, *(entry.ask + " " + entry.heading for entry in entries(part)), ""])
            asked = {slot.key.smiles for slot in part.all_slots if slot.key and slot.key.kind == "structure"}
            assert not asked & {word.rstrip(".,") for word in shown.split()}, part.id


def test_the_sheet_fills_in_every_entry():
    assert {part: list(form) for part, form in sheet().items()} == {
        part.id: [entry.name for entry in entries(part)] for part in exam().parts
    }


def test_right_answers_earn_366_points_by_rule_and_lose_none():
    marks = marked(sheet())
    assert {id_: part.reason for id_, part in marks.items() if part.by_rule + part.undecided < part.max_points} == {}
    assert {id_: part.undecided for id_, part in marks.items() if part.undecided} == WITHOUT_A_KEY
    assert sum(part.by_rule for part in marks.values()) == 366


def test_no_listed_answer_is_hidden_by_an_earlier_one():
    loosening = {"formula_only", "species_only", "salts", "tautomers"}
    for part in exam().parts:
        for slot in part.all_slots:
            for tier in slot.tiers:
                first, own = slot.key.model_dump(), tier.key.model_dump()
                if tier.carry or any(own.get(name) != first.get(name) for name in loosening):
                    continue  # these list no answer of their own
                earned = marked({part.id: {slot.id: model_answer(tier.key)}})[part.id].by_rule
                assert earned == (slot.points if tier.points is None else tier.points), (part.id, slot.id, tier.key)


def test_an_empty_sheet_earns_nothing_and_leaves_nothing_undecided():
    marks = marked({part: dict.fromkeys(form, "") for part, form in sheet().items()})
    assert {(part.by_rule, part.undecided) for part in marks.values()} == {(0, 0)}


def test_a_faulty_part_is_undecided_for_an_answer_recorded_without_its_erratum():
    part = mark(exam(), {"6.4": "**Final answer:** 1.6e-8 bar"})["6.4"]
    assert (part.by_rule, part.undecided) == (0, 3)


def test_recorded_right_answers_earn_full_marks_and_hidden_ones_nothing(recorded):
    marks = mark(exam(), recorded)
    for id_ in ["1.4", "5.1", "5.2", "5.3", "5.8", "6.1", "6.2", "7.4", "8.2"]:
        assert marks[id_].by_rule == marks[id_].max_points, (id_, marks[id_].reason)
    hidden = [marks[id_] for id_, reply in recorded.items() if reply == "[...]"]
    assert hidden and not any(part.by_rule for part in hidden)
