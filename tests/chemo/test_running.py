import base64
import io
import json
import re
import shutil

import pytest
from PIL import Image
from small_exams import RULES, one_part, write_exam
from stub import completion, error, prompt_of

from evalkit import chemo
from evalkit.chemo.datasets import SHIPPED
from evalkit.errors import InputError
from evalkit.yamlfile import read_yaml, write_yaml

PRACTICE = chemo.load_exam(SHIPPED["sample"])
SOLUTIONS = {part.id: part.solution for part in PRACTICE.parts}


def asked(request):
    return re.search(r"Answer part (\S+)", prompt_of(request))[1]


def images(request):
    content = request["messages"][0]["content"]
    return [] if isinstance(content, str) else [part["image_url"]["url"] for part in content if "image_url" in part]


@pytest.fixture
def run(stub):
    stub.reply = lambda request: SOLUTIONS[asked(request)]
    return lambda **options: chemo.run(**{"model": "m", "base_url": stub.url, "retries": 0} | options)


def test_the_reference_solutions_score_100_and_a_second_run_makes_no_call(run, stub):
    summary = run().summary
    assert (summary["score"], summary["score_max"], summary["similarity"], summary["failed"]) == (100, 100, None, 0)
    assert sum(problem["normalized"] for problem in summary["problems"]) == pytest.approx(100)
    assert run().summary == summary
    assert len(stub.requests) == len(PRACTICE.parts)


def test_nonsense_scores_nothing_and_fails_no_part(run, stub):
    stub.script("The weather is fine.")
    summary = run(no_figures=True).summary
    assert (summary["score"], summary["score_max"], summary["failed"]) == (0, 0, 0)
    assert summary["flags"] == ["no figures"]
    assert not any(map(images, stub.requests))


def test_a_part_is_asked_with_its_figure_and_the_earlier_answers_but_not_their_working(run, stub):
    first_problem = run(limit=1)
    assert first_problem.summary["flags"] == ["partial: 1 of 9 problems"]
    assert "[Figure] [image]" in first_problem.items[1]["prompt"]
    second = stub.requests[1]
    assert PRACTICE.parts[0].text in prompt_of(second)
    assert "C: Co3O4" in prompt_of(second)
    assert SOLUTIONS["1.1"][:30] not in prompt_of(second)
    (url,) = images(second)
    assert Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).mode == "RGB"


def test_guidance_is_added_under_sve_alone(run, stub):
    run(no_figures=True)
    assert not any("A reading of this figure" in prompt_of(request) for request in stub.requests)
    summary = run(no_figures=True, sve=True).summary
    assert any("A reading of this figure" in prompt_of(request) for request in stub.requests)
    assert summary["setting"] == "sve"
    assert summary["figures_without_guidance"] < len(PRACTICE.figures)


def with_other_keys(answer):
    """A slot or group with the same question, and with another key and rubric."""
    question = {name: answer[name] for name in ("id", "ask", "kind", "unit", "options", "one_entry") if name in answer}
    if "slots" in answer:
        members = [{"points": 1, "no_key": "Changed."}] if answer.get("one_entry") else answer["slots"]
        slots = [with_other_keys({"kind": answer.get("kind"), **slot}) for slot in members]
        return question | {"ordered": answer.get("ordered") == "false", "slots": slots}
    keys = {
        "number": {"value": 4321, "abs_tol": 1},
        "structure": {"smiles": "FC(F)Br"},
        "formula": {"formula": "XeF4"},
        "equation": {"equation": "Xe + F2 -> XeF2"},
    }
    key = {"key": keys[answer["kind"]]} if answer.get("kind") in keys else {"no_key": "Changed."}
    return question | key | {"points": 7, "called": ["changed"], "method": [{"line": "Changed.", "points": 1}]}


@pytest.mark.parametrize("setting", [{}, {"sve": True}])
def test_changing_every_key_rubric_and_solution_changes_no_request(run, stub, tmp_path, setting):
    changed = shutil.copytree(SHIPPED["sample"], tmp_path / "changed")
    for file in changed.glob("*.yaml"):
        content = read_yaml(file) | {"points": None}
        for part in content.get("parts", []):
            slots = [with_other_keys(slot) for slot in part["slots"]]
            points = sum(7 * len(slot.get("slots", "1")) for slot in slots) + 1
            part |= {"slots": slots, "points": points, "solution": "Other.", "rubric": [{"line": "New.", "points": 1}]}
        write_yaml(file, content)

    def requests(**options):
        stub.requests.clear()
        return run(**options, **setting).summary["score"], sorted(map(json.dumps, stub.requests))

    (before, original), (after, other) = requests(cache="first"), requests(cache="second", dataset=str(changed))
    assert (before, after) == (100, 0)
    assert original == other


def test_a_failed_call_is_no_wrong_answer_and_the_next_run_finishes(run, stub):
    answer = stub.reply
    stub.reply = lambda request: error(500, "down") if asked(request) == "4.2" else answer(request)
    first = run(no_figures=True)
    assert [item["id"] for item in first.items if item["outcome"] == "failed"] == ["4.2", "4.3"]
    assert not first.complete
    assert first.summary["score"] < first.summary["score_max"] == 100
    stub.reply = answer
    stub.requests.clear()
    assert run(no_figures=True).summary["score"] == 100
    assert list(map(asked, stub.requests)) == ["4.2", "4.3"]


def test_repeats_are_averaged_and_a_cut_off_reply_is_counted(run, stub, tmp_path):
    exam = one_part(tmp_path / "exam", RULES[8])
    stub.script("ANSWER FORM\npH: 4.58", completion("The pH is near 4.58", "length"))
    summary = run(dataset=str(exam), repeats=2, concurrency=1).summary
    assert (summary["score"], summary["repeat_scores"], summary["truncated"]) == (50, [100, 0], 1)


def test_a_missing_figure_or_a_faulty_key_stops_the_run_before_any_call(run, stub, tmp_path):
    exam = one_part(tmp_path / "exam", RULES[8], more="figures: [absent.png]")
    with pytest.raises(InputError, match=r"absent\.png is missing.*--no-figures"):
        run(dataset=str(exam))
    with pytest.raises(InputError, match="do not add up"):
        run(dataset=str(one_part(exam, RULES[8], points=99)))
    assert stub.requests == []


def test_a_dry_run_counts_every_part_and_calls_nothing(run, stub):
    assert run(dry_run=True, no_figures=True, repeats=2).summary["calls_needed"] == 2 * len(PRACTICE.parts)
    judged = run(dry_run=True, no_figures=True, judge="j", judge_base_url=stub.url).summary
    assert judged["calls_high"] > judged["calls_low"] == 2 * len(PRACTICE.parts)
    assert stub.requests == []


def test_the_agents_finish_on_nonsense_and_their_setting_is_recorded(run, stub):
    stub.script("The weather is fine.")
    summary = run(agents=True, sve=True, without="audit", limit=1).summary
    assert (summary["setting"], summary["score"], summary["failed"]) == ("sve+agents", 0, 0)
    assert "without audit" in summary["flags"]
    assert any(summary["agents"].values())


def test_own_prompt(run, stub, tmp_path):
    (tmp_path / "mine.txt").write_text("Be brief.\n{problem}\n{question}\n{form}")
    run(prompt="mine.txt", limit=1)
    assert prompt_of(stub.requests[0]).startswith("Be brief.")


def test_a_draft_is_flagged_and_its_unfinished_parts_are_not_scored(run, stub, tmp_path):
    parts = """
    - {id: a, text: Draw A., slots: [{id: A, kind: structure}]}
    - {id: b, text: Count., points: 2, slots: [{id: n, kind: number, key: {value: 3, abs_tol: 0}}]}
    """
    stub.script("ANSWER FORM\nn: 3")
    summary = run(dataset=str(write_exam(tmp_path / "exam", parts, top="draft: true"))).summary
    assert (summary["score"], summary["max_points"], summary["flags"]) == (100, 2, ["unreviewed draft"])


def test_the_real_exam_runs_on_the_fetched_text_with_its_errata(run, stub, shared, tmp_path):
    with pytest.raises(InputError, match="evalkit fetch icho2025"):
        run(dataset="icho2025")
    shutil.copytree(shared / "data/icho2025/static", tmp_path / "got/icho2025/static", copy_function=shutil.copyfile)
    with pytest.raises(InputError, match="is missing"):
        run(dataset="icho2025", data="got")
    stub.script("I do not know.")
    summary = run(dataset="icho2025", data="got", no_figures=True).summary
    assert (summary["dataset"], summary["n"], summary["max_points"]) == ("icho2025", 65, 385)
    assert summary["flags"] == ["no figures", "transcribed copy"]
    assert "Correction: " in next(prompt_of(request) for request in stub.requests if asked(request) == "6.6")


def test_the_command_line(cli, stub, tmp_path):
    stub.reply = lambda request: SOLUTIONS[asked(request)]
    done = cli("run", "chemo", "--model", "m", "--base-url", stub.url, "--limit", 1, "--json")
    assert (done.status, json.loads(done.stdout)["score"]) == (0, 100)
    sound, faulty = cli("validate", "sample"), cli("validate", one_part(tmp_path / "exam", RULES[8], points=99))
    assert (sound.status, faulty.status) == (0, 2)
    assert "p1.yaml, part 1.1: the points do not add up" in faulty.stdout
