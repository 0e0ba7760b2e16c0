import json
import threading
from collections import Counter

import pytest
from scripted_team import ACCEPT, PROBLEM, RIGHT, asked, plan, reject, script, sit, task, who, write_exam
from stub import Stub, completion, error, prompt_of

import evalkit
from evalkit.chemo.chemlabs import tokens_by_role
from evalkit.chemo.form import write_form
from evalkit.errors import InputError


def events(run, part, step):
    return [event for item in run.items if item["id"] == part for event in item["trace"] if event["step"] == step]


def has_image(request):
    return "image_url" in json.dumps(request["messages"])


def test_a_sound_team_scores_100_with_one_call_per_step(stub):
    run = sit(stub)
    assert run.summary["score"] == 100
    steps = [f"{role} {part}" for role in ("solver", "chemistry", "logic") for part in RIGHT]
    assert Counter(map(who, stub.requests)) == Counter(["perception", "manager", *steps])
    assert "You are the structure solver" in asked(stub, "solver 1.1")[0]
    assert "Molecules: CCO" in asked(stub, "solver 1.1")[0]
    assert "with the formula C4H8O2" in asked(stub, "chemistry 1.1")[0]
    assert all(prompt_of(request).startswith("Problem 1\n\nEthanol and acetic") for request in stub.requests)
    assert [event["outcome"] for part in RIGHT for event in events(run, part, "finish")] == ["accepted"] * 3


@pytest.mark.parametrize(
    ("part", "wrong", "stage", "reason"),
    [
        ("1.1", write_form({"A": "CCOC(C=O"}), "chemistry", "not a valid SMILES"),
        ("1.1", write_form({"A": "COC(C)=O"}), "chemistry", "C3H6O2, but the question says C4H8O2"),
        ("1.2", write_form({"burning": "C2H6O + O2 -> 2 CO2 + 3 H2O"}), "chemistry", "does not balance in O"),
        ("1.3", write_form({"m": "44.1 mol"}), "logic", "dimension of g"),
        ("1.3", "0.50 × 88.1 = 54.1 g\n" + write_form({"m": "54.1 g"}), "logic", "is 44.05, not 54.1"),
        ("1.3", "It is hard to say.", "logic", "ANSWER FORM"),
    ],
)
def test_code_catches_an_error_and_the_solver_repairs_it(stub, part, wrong, stage, reason):
    run = sit(stub, {f"solver {part}": [wrong, RIGHT[part]]})
    assert run.summary["score"] == 100
    (rejection,) = [event for event in events(run, part, "audit") if event["verdict"] == "reject"]
    assert (rejection["stage"], rejection["by"]) == (stage, "code")
    assert reason in rejection["reasons"][0]
    assert rejection["reasons"][0] in asked(stub, f"solver {part}")[1]
    assert len(asked(stub, f"chemistry {part}")) == 1  # the rejected draft cost no verdict
    assert [event["points"] > 0 for event in events(run, part, "solve")] == [False, True]


@pytest.mark.parametrize("stage", ["chemistry", "logic"])
def test_each_auditor_catches_what_code_cannot(stub, stage):
    isomer = write_form({"A": "CCC(=O)OC"})
    run = sit(stub, {"solver 1.1": [isomer, RIGHT["1.1"]], f"{stage} 1.1": [reject("Ethanol gives an ethyl."), ACCEPT]})
    assert run.summary["score"] == 100
    assert run.summary["agents"]["rejected_by_model"] == run.summary["agents"]["revisions"] == 1
    assert isomer in asked(stub, "solver 1.1")[1]
    assert "Ethanol gives an ethyl." in asked(stub, "solver 1.1")[1]
    assert len(asked(stub, "logic 1.1")) == (2 if stage == "logic" else 1)
    assert "A: CCOC(C)=O" in asked(stub, "solver 1.3")[0]  # the later part gets the repaired result


@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_the_loop_is_bounded(stub, rounds):
    guesses = [write_form({"m": f"{grams} g"}) for grams in range(1, 20)]
    run = sit(stub, {"solver 1.3": guesses, "logic 1.3": reject("No.")}, audit_rounds=rounds)
    assert len(asked(stub, "solver 1.3")) == rounds + 1
    assert len(asked(stub, "logic 1.3")) == rounds
    assert run.items[2]["reply"] == guesses[rounds]
    assert run.complete


def test_a_solver_that_stands_by_its_answer_is_not_asked_again(stub):
    run = sit(stub, {"chemistry 1.1": reject("No.")}, audit_rounds=5)
    assert len(asked(stub, "solver 1.1")) == 2
    assert (run.summary["score"], run.summary["agents"]["unresolved"]) == (100, 1)


def test_a_revision_that_answers_nothing_does_not_replace_the_draft(stub):
    run = sit(stub, {"solver 1.1": [RIGHT["1.1"], "Sorry.", completion("", "length")], "logic 1.1": reject("No.")})
    assert run.summary["score"] == 100
    assert not run.items[0]["truncated"]
    assert events(run, "1.1", "finish")[0]["kept"] == 0


@pytest.mark.parametrize("verdict", ["Looks wrong to me", '{"verdict": "accept or reject"}', '{"reason": "cut o', ""])
def test_an_unreadable_audit_keeps_the_answer(stub, verdict):
    run = sit(stub, {"chemistry": verdict})
    assert (run.summary["score"], run.summary["failed"]) == (100, 0)
    assert (run.summary["agents"]["unreadable_audits"], run.summary["agents"]["revisions"]) == (3, 0)


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("First do 1.1.", "no JSON"),
        ('{"tasks": "all"}', "malformed"),
        (plan(task("1.1"), task("1.2")), "no task for part 1.3"),
        (plan(task("1.1"), task("1.1"), task("1.2"), task("1.3")), "two tasks"),
        (plan(task("1.1", "wizard"), task("1.2"), task("1.3")), "no solver"),
        (plan(task("1.1", needs=["9"]), task("1.2"), task("1.3")), "no task"),
        (plan(task("1.1", needs=["1.2"]), task("1.2", needs=["1.1"]), task("1.3")), "cycle"),
        (plan(task("1.1", needs=["1.3"]), task("1.2"), task("1.3")), "cycle"),  # with the exam's own relies_on
        (plan(*map(task, RIGHT), task("step 1")), "no goal"),
        (plan(*map(task, RIGHT), *(task(f"step {n}", goal="Think.") for n in range(9))), "more than 3"),
    ],
)
def test_a_bad_plan_falls_back_to_the_exams_order(stub, reply, why):
    run = sit(stub, {"manager": reply}, without="audit perception")
    assert (run.summary["score"], run.summary["agents"]["plan_fallbacks"]) == (100, 1)
    assert why in events(run, "1.1", "plan")[0]["fallback"]
    assert list(map(who, stub.requests)) == ["manager", "solver 1.1", "solver 1.2", "solver 1.3"]
    assert "You are the calculation solver" in asked(stub, "solver 1.3")[0]


def test_independent_tasks_run_together_and_later_ones_get_only_what_they_need(stub):
    script(stub)
    usual, both_arrived = stub.reply, threading.Barrier(2, timeout=30)

    def reply(request):
        if who(request) in ("solver 1.1", "solver 1.2"):
            both_arrived.wait()
        return usual(request)

    stub.reply = reply
    run = evalkit.chemo.run(model="m", base_url=stub.url, agents=True, dataset=write_exam(), retries=0)
    assert run.summary["score"] == 100
    assert "result for part 1.1" in asked(stub, "solver 1.3")[0]
    assert "result for part 1.2" not in asked(stub, "solver 1.3")[0]


def test_groundwork_is_done_once_and_only_if_a_part_needs_it(stub):
    steps = task("step 1", goal="Find the molar mass."), task("step 2", goal="Write a poem.")
    run = sit(stub, {"manager": plan(*steps, task("1.1", needs=["step 1"]), task("1.2"), task("1.3"))})
    (request,) = asked(stub, "groundwork")
    assert "Find the molar mass." in request
    assert "M = 88.1 g/mol" in asked(stub, "solver 1.3")[0]
    assert [len(events(run, part, "groundwork")) for part in RIGHT] == [1, 0, 1]
    spent = tokens_by_role(item["trace"] for item in run.items)
    used = {role: own for role, own in run.summary["usage"].items() if own["calls"]}
    assert spent == {role: {name: own[name] for name in spent[role]} for role, own in used.items()}


def test_nonsense_finishes_the_practice_exam_with_no_failed_part(stub):
    stub.reply = lambda request: f'the {{"of": [ the = 3 /// ANSWER \ue0000\ue001 {len(prompt_of(request))} wibble ('
    run = evalkit.chemo.run(model="m", base_url=stub.url, agents=True, sve=True, no_figures=True)
    assert run.summary["failed"] == 0
    assert run.summary["score"] < 3
    assert run.summary["agents"]["plan_fallbacks"] == run.summary["agents"]["plans"] == 9


def test_changing_the_keys_changes_no_request(stub):
    def requests(problem, name):
        stub.requests.clear()
        replies = {"solver 1.1": [write_form({"A": "CCO"}), RIGHT["1.1"]]}
        run = sit(stub, replies, dataset=write_exam(problem, name), cache=f"{name}-calls")
        return sorted(map(json.dumps, stub.requests)), run.summary["score"]

    other = PROBLEM.replace('"CCOC(C)=O"', "CCN").replace("44.05", "7").replace("points: 4", "points: 9")
    other = other.replace("C2H6O + 3 O2 -> 2 CO2 + 3 H2O", "2 H2 + O2 -> 2 H2O").replace("Fischer", "No")
    (first, right), (second, wrong) = requests(PROBLEM, "one"), requests(other, "two")
    assert first == second
    assert (right, wrong) == (100, 0)


@pytest.mark.parametrize(("broken", "failed"), [("perception", 3), ("manager", 3), ("logic 1.1", 2), ("solver 1.2", 1)])
def test_a_failed_call_fails_only_what_needs_it_and_nothing_is_paid_twice(stub, broken, failed):
    run = sit(stub, {broken: error(500, "down")}, retries=0)
    assert run.summary["failed"] == failed
    assert "wrong" not in [item["outcome"] for item in run.items]
    assert sit(stub).summary["score"] == 100
    assert len(stub.requests) == 11 + 1


@pytest.mark.parametrize(
    ("lab", "gone"),
    [("manager", "You are the manager"), ("perception", "Perception"), ("solving", "solver."), ("audit", "You audit")],
)
def test_each_lab_can_be_switched_off(stub, lab, gone):
    run = sit(stub, without=lab)
    assert run.summary["score"] == 100
    assert f"without {lab}" in run.summary["flags"]
    assert not any(gone in prompt_of(request) for request in stub.requests)
    stub.requests.clear()
    sit(stub, cache="other")
    assert any(gone in prompt_of(request) for request in stub.requests)


def test_a_figure_is_read_only_if_it_has_an_image_or_guidance(stub):
    sit(stub, no_figures=True)
    assert not asked(stub, "perception")
    options = {"dataset": "sample", "limit": 3, "no_figures": True, "without": "audit", "sve": True}
    sit(stub, {"solver": "Hm."}, **options)
    assert len(asked(stub, "perception")) == 2
    assert all("CC1=CCCCC1" in prompt for prompt in asked(stub, "perception"))


def test_roles_have_their_own_models_and_a_key_stays_with_its_server(stub, monkeypatch):
    monkeypatch.setenv("OWN_KEY", "sk-own")
    eyes = Stub(lambda request: "Molecules: CCO")
    roles = {"audit": "critic", "logic_audit": "pedant", "perception": {"model": "eyes", "base_url": eyes.url}}
    try:
        run = sit(stub, roles=roles, api_key_env="OWN_KEY")
    finally:
        eyes.close()
    models = {who(request).split()[0]: request["model"] for request in stub.requests}
    assert models == {"manager": "m", "solver": "m", "chemistry": "critic", "logic": "pedant"}
    assert list(map(has_image, eyes.requests)) == [True]
    assert not any(map(has_image, stub.requests))
    assert "sk-own" not in str(eyes.headers[0])
    assert run.summary["usage"]["perception"]["model"] == "eyes"


def test_with_one_model_all_but_the_manager_see_the_image(stub):
    sit(stub)
    assert [who(request) for request in stub.requests if not has_image(request)] == ["manager"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"roles": {"auditor": "x"}}, "Did you mean 'audit'"),
        ({"roles": {"audit": {"url": "x"}}}, "'url' is none of"),
        ({"roles": {"audit": ""}}, "roles: audit: model"),
        ({"prompt": "own.txt"}, "agents do not use"),
    ],
)
def test_bad_options_are_refused_before_any_call(stub, options, message):
    with pytest.raises(InputError, match=message):
        sit(stub, **options)
    assert not stub.requests


def test_a_dry_run_gives_the_least_and_the_most_calls(stub):
    estimate = sit(stub, dry_run=True).summary
    least, most = estimate["calls_low"], estimate["calls_high"]
    assert (least, most) == (1 + 1 + 3, 1 + 1 + 3 + 3 * (3 + 2 * 2))
    assert not stub.requests

    steps = [task(f"step {n}", goal=f"Think {n}.") for n in (1, 2, 3)]
    worst = {
        "manager": plan(*steps, *(task(part, needs=[step["id"] for step in steps]) for part in RIGHT)),
        "solver 1.1": [write_form({"A": smiles}) for smiles in ("CCC(=O)OC", "CCCC(=O)O", "CCCOC=O")],
        "solver 1.2": [write_form({"burning": f"{n} C + {n} O2 -> {n} CO2"}) for n in (2, 3, 4)],
        "solver 1.3": [write_form({"m": f"{n} g"}) for n in (1, 2, 3)],
        "logic": reject("No."),
    }
    sit(stub, worst)
    assert len(stub.requests) == most
    assert sit(stub, dry_run=True).summary["calls_high"] == 0
