"""Small runs on scripted questions, made by `score`."""

import json
from pathlib import Path

from generated_release import make_questions

from evalkit import msqa


def write_questions(count, *, name="questions.json", papers=None):
    questions = make_questions(count)
    for number, question in enumerate(questions):
        question["source"] = f"paper {number % (papers or count)}"
    Path(name).write_text(json.dumps(questions))
    return questions


def scored(task, model, rows, dataset="questions.json", **options):
    Path("answers.json").write_text(json.dumps(rows))
    return msqa.score(task, "answers.json", model=model, dataset=dataset, **options)


def binary_run(model, questions, right, **options):
    """`right` holds, per question, True, False, None for a failed call, or a list of those for repeats."""
    rows = []
    for question, marks in zip(questions, right, strict=False):
        label = question["true_false_question_answer"]
        replies = {True: label, False: {"YES": "NO", "NO": "YES"}[label], None: None}
        for repeat, mark in enumerate(marks if isinstance(marks, list) else [marks]):
            rows.append({"question": question["question"], "repeat": repeat, "response": replies[mark]})
    return scored("msqa-binary", model, rows, **options)


def long_run(model, judgments, reply="Scripted reply {}"):
    rows = [{"id": at, "response": reply.format(at), "judgment": label} for at, label in enumerate(judgments, 1)]
    return scored("msqa-long", model, rows)
