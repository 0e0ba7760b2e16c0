import json
import random
import shutil
from functools import cache

import pytest
from generated_release import make_questions, reasoning_on

from evalkit.msqa.alignment import realign
from evalkit.msqa.judge import LABELS, Judgment
from evalkit.msqa.marking import mark_long, new_item
from evalkit.msqa.questions import dataset_of, load_dataset
from evalkit.sheets import Row

GENERIC = (
    "The answer is correct.",
    "The answer captures the main mechanism, but omits details of the structure and temperature.",
    "It misses a core concept, and the energy is wrong.",
    "A clear account of the properties of the material, in line with the reference.",
    "The candidate explains the effect of the process on the surface.",
    "",
)


@cache
def scripted(size):
    return dataset_of([Row("scripted", question) for question in make_questions(size)], "scripted")


def recorded(dataset, owners, reasoning=reasoning_on):
    """Items whose record `i` holds the judgment of question `owners[i]`, or none."""
    draw = random.Random(0)
    return [
        mark_long(
            new_item(question, "msqa-long") | {"reply": "A scripted reply."},
            None if owner is None else Judgment(LABELS[owner % 3], reasoning(vars(dataset.questions[owner]), draw)),
        )
        for question, owner in zip(dataset.questions, owners, strict=False)
    ]


def drifting(size, start=0):
    """The upstream fault: from `start` on, every seventh question was dropped after judging."""
    owners = [at + max(0, at - start) // 6 for at in range(size)]
    return [owner if owner < size else None for owner in owners]


def found_on(alignment):
    return {int(item["id"]) - 1: int(item["judgment_from"]) - 1 for item in alignment.items if item["judgment_from"]}


def holders(owners):
    return {owner: at for at, owner in enumerate(owners) if owner is not None}


@pytest.mark.parametrize(
    "owners",
    [
        drifting(200),
        drifting(200, start=180),
        [*range(1, 200), None],
        [None, *range(199)],
        [*range(5, 200), *range(5)],
        [*range(90), *range(91, 100), None, *range(100, 200)],
        random.Random(1).sample(range(200), 200),
    ],
    ids=["drift", "late drift", "one up", "one down", "rotated", "one stretch", "shuffled"],
)
def test_moved_judgments_go_back_to_their_own_records(owners):
    items = recorded(scripted(200), owners)
    alignment = realign(items, scripted(200))
    assert alignment.summary["misaligned"] is True
    assert alignment.flags == ["misaligned"]
    assert found_on(alignment) == holders(owners)
    assert all(before.items() <= after.items() for before, after in zip(items, alignment.items, strict=True))


def test_the_repaired_accuracy_and_its_bounds():
    owners = drifting(200)
    kept = holders(owners)
    correct, lost = sum(owner % 3 != 2 for owner in kept), 200 - len(kept)
    repaired = realign(recorded(scripted(200), owners), scripted(200)).summary["repaired"]
    assert (repaired["lost"], repaired["n"], repaired["correct"]) == (lost, len(kept), correct)
    assert repaired["accuracy"] == pytest.approx(100 * correct / len(kept))
    assert (repaired["low"], repaired["high"]) == pytest.approx((correct / 2, (correct + lost) / 2))


def test_a_generic_judgment_is_placed_only_where_its_neighbours_leave_no_choice():
    def sometimes_generic(question, draw):
        return reasoning_on(question, draw) if draw.random() < 0.7 else draw.choice(GENERIC)

    owners = drifting(200)
    found = found_on(realign(recorded(scripted(200), owners, sometimes_generic), scripted(200)))
    assert found.items() < holders(owners).items()
    assert len(found) > 0.8 * len(holders(owners))


def test_judgments_of_absent_records_are_not_handed_to_others():
    alignment = realign(recorded(scripted(200), [0, 2, 3, 5, 6, 7]), scripted(200))
    assert found_on(alignment) == {0: 0, 2: 1, 3: 2, 5: 3}
    assert [item["repaired_outcome"] for item in alignment.items].count("unjudged") == 2


def test_an_empty_reply_without_a_judgment_is_unanswered_and_not_lost():
    items = recorded(scripted(200), [*range(1, 200), None])
    items[0]["reply"] = ""
    alignment = realign(items, scripted(200))
    assert (alignment.items[0]["repaired_outcome"], alignment.summary["repaired"]["lost"]) == ("unanswered", 0)


def test_a_judgment_that_sits_on_a_failed_call_is_put_back_too():
    items = recorded(scripted(200), [*range(1, 200), None])
    items[7] |= {"reply": None, "outcome": "failed"}
    alignment = realign(items, scripted(200))
    assert (alignment.items[7]["repaired_outcome"], alignment.items[8]["judgment_from"]) == ("failed", "8")
    assert alignment.summary["repaired"]["n"] == 198


def test_each_repeat_is_checked_by_itself():
    shifted = [item | {"repeat": 1} for item in recorded(scripted(200), drifting(200))]
    alignment = realign(recorded(scripted(200), range(200)) + shifted, scripted(200))
    assert alignment.summary["misaligned"]
    assert all(item["judgment_from"] == item["id"] for item in alignment.items[:200])


def test_a_few_stray_matches_are_no_shift():
    owners = list(range(200))
    owners[10], owners[11], owners[12], owners[90] = 150, 40, 77, 91
    items = recorded(scripted(200), owners)
    alignment = realign(items, scripted(200))
    assert (alignment.summary["misaligned"], alignment.items, alignment.flags) == (False, items, [])


@pytest.mark.parametrize("size", [3, 6, 20, 56])
def test_generic_reasoning_cannot_tell(size):
    sample = load_dataset("sample")
    for seed in range(15):
        draw = random.Random(seed)
        items = recorded(sample, range(size), lambda *_, draw=draw: " ".join(draw.sample(GENERIC, 2)))
        assert realign(items, sample).summary["misaligned"] is None


@pytest.mark.parametrize("owners", [[0, 1], [1, 2], [None, None]])
def test_two_records_are_too_few(owners):
    alignment = realign(recorded(scripted(200), owners), scripted(200))
    assert alignment.summary["misaligned"] is None
    assert ("Too few records" in "".join(alignment.notes)) == (owners[0] is not None)


@pytest.mark.parametrize("with_dataset", [True, False])
@pytest.mark.parametrize(
    ("file", "disguise", "misaligned"),
    [
        ("4o/CLAUDE-Eval.json", "honeybee-Eval.json", True),
        ("4o/Meta-Llama-3.1-8B-Instruct-Eval.json", "CLAUDE-Eval.json", False),
        ("4o-mini/Meta-Llama-3.1-8B-Instruct-Eval.json", "answers.json", False),
    ],
)
def test_the_real_excerpts_under_other_names(cli, shared, file, disguise, misaligned, with_dataset):
    shutil.copy(shared / "data/msqa/baselines/results/eval" / file, disguise)
    dataset = ["--dataset", shared / "data/msqa/data/MSQA_Dataset.json"] * with_dataset
    summary = json.loads(cli("score", "msqa-long", disguise, "--json", *dataset).stdout)
    assert summary["misaligned"] is misaligned
    if misaligned:
        assert (summary["repaired"]["moved"], summary["repaired"]["lost"]) == (3, 2)
