"""A small exam, and a scripted model that plays every role."""

import json
import re
from pathlib import Path

from PIL import Image
from stub import prompt_of

import evalkit
from evalkit.chemo.form import write_form

PROBLEM = """
id: 1
text: Ethanol and acetic acid give the ester A (C4H8O2).
figures: [scheme.png]
parts:
  - id: 1.1
    points: 4
    needs_figure: true
    text: Identify A.
    slots: [{id: A, kind: structure, key: {smiles: "CCOC(C)=O"}}]
    solution: Fischer esterification.
  - id: 1.2
    points: 3
    text: Write the equation for burning ethanol.
    slots: [{id: burning, kind: equation, key: {equation: C2H6O + 3 O2 -> 2 CO2 + 3 H2O}}]
  - id: 1.3
    points: 3
    relies_on: [1.1]
    text: Find the mass of 0.50 mol of the ester.
    slots: [{id: m, kind: number, unit: g, key: {value: 44.05, rel_tol: 0.01}}]
"""
RIGHT = {
    "1.1": write_form({"A": "CCOC(C)=O"}),
    "1.2": write_form({"burning": "C2H6O + 3 O2 -> 2 CO2 + 3 H2O"}),
    "1.3": write_form({"m": "44.1 g"}),
}
ACCEPT = json.dumps({"reason": "It holds.", "verdict": "accept"})
_ROLES = {
    "You are the Perception Lab": "perception",
    "You are the manager": "manager",
    "You audit the chemistry": "chemistry",
    "You audit the logic": "logic",
    "Do only this groundwork": "groundwork",
}


def reject(reason):
    return json.dumps({"reason": reason, "verdict": "reject"})


def task(name, solver="general", needs=(), goal=""):
    return {"id": name, "solver": solver, "needs": list(needs), "goal": goal}


def plan(*tasks):
    return json.dumps({"tasks": tasks})


PLAN = plan(task("1.1", "structure"), task("1.2", "equation"), task("1.3", "calculation", ["1.1"]))


def who(request):
    """Such as "manager", "solver 1.1" or "logic 1.1"."""
    prompt = prompt_of(request)
    role = next((role for words, role in _ROLES.items() if words in prompt), "solver")
    return " ".join([role, *re.findall(r"Answer part (\d\.\d)", prompt)])


def write_exam(problem=PROBLEM, name="exam"):
    folder = Path(name)
    folder.mkdir(exist_ok=True)
    (folder / "exam.yaml").write_text("format: 1\nid: ester\nproblems: [p1.yaml]\n")
    (folder / "p1.yaml").write_text(problem)
    Image.new("RGB", (20, 20), "white").save(folder / "scheme.png")
    return name


def script(stub, replies=None):
    """Every role does its work well, but for `replies`: from `who` to a reply, or to replies given in turn."""
    queues = {name: list(own) if isinstance(own, list) else [own] for name, own in (replies or {}).items()}
    usual = {"perception": "Molecules: CCO", "manager": PLAN, "groundwork": "M = 88.1 g/mol"}

    def reply(request):
        role, _, part = who(request).partition(" ")
        if queue := queues.get(who(request)) or queues.get(role):
            return queue.pop(0) if len(queue) > 1 else queue[0]
        return RIGHT[part] if role == "solver" else usual.get(role, ACCEPT)

    stub.reply = reply


def sit(stub, replies=None, **options):
    script(stub, replies)
    dataset = options.pop("dataset", None) or write_exam()
    return evalkit.chemo.run(**{"model": "m", "base_url": stub.url, "agents": True, "dataset": dataset} | options)


def asked(stub, name):
    """The prompts that went to one role."""
    return [prompt_of(request) for request in stub.requests if who(request) == name]
