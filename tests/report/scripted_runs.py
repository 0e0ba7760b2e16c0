"""Runs with scripted replies, made through the package's own commands."""

import json
import re

from stub import completion, error, prompt_of

import evalkit
from evalkit.chemo.rubric import key_reply
from evalkit.paths import SAMPLE

QUESTIONS = json.loads((SAMPLE / "questions.json").read_text(encoding="utf-8"))
MARKUP = '<img src=x onerror="window.ran=1"></script><script>window.ran=1</script> <b id=bold>&amp; \u2028'
FORMULA = '=HYPERLINK("http://example.invalid","x"), "quoted"\nsecond line'
WRONG_MOLECULES = "ANSWER FORM\nA: C[C@@H]1CCCC[C@@H]1O\nB: CC1CCCCC1=O\nC: CC1CCCCOC1=O"


def binary_run(stub, out, model, reply, **options):
    """`reply(number, right, wrong)` answers the question with that number, counted from 1."""

    def answer(request):
        number, question = next(
            (n, q) for n, q in enumerate(QUESTIONS, 1) if q["true_false_question"] in prompt_of(request)
        )
        right = question["true_false_question_answer"]
        return reply(number, right, "NO" if right == "YES" else "YES")

    stub.reply = answer
    return evalkit.msqa.run("msqa-binary", model=model, **_calls(stub, out), **options)


def mixed(number, right, wrong):
    """36 correct, 2 wrong (1, 2), 3 unanswered (3, 4, 5), and a failed call (6)."""
    odd = {1: wrong, 2: wrong, 3: MARKUP, 4: FORMULA, 5: completion("Let me", "length"), 6: error(400, "no good")}
    return odd.get(number, right)


def exam_run(stub, out, model, replies, **options):
    """The key's own answers, except for the parts in `replies`. A list holds a first draft and its revision."""
    keys = {part.id: key_reply(part) for part in evalkit.chemo.load_exam(SAMPLE / "exam").parts}

    def answer(request):
        prompt = prompt_of(request)
        if "You audit" in prompt:
            return json.dumps({"reason": "It holds.", "verdict": "accept"})
        if not (asked := re.findall(r"Answer part (\S+) only", prompt)):
            return "Nothing to add."
        reply = replies.get(asked[-1], keys[asked[-1]])
        return reply["The audit rejected" in prompt] if isinstance(reply, list) else reply

    stub.reply = answer
    return evalkit.chemo.run(model=model, no_figures=True, **_calls(stub, out), **options)


def _calls(stub, out):
    return {"base_url": stub.url, "out": out, "cache": out / "calls", "retries": 0}
