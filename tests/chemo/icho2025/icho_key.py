"""The shipped key to IChO 2025, and the sheet of right answers."""

from functools import cache
from pathlib import Path

from evalkit.chemo import load_exam, mark
from evalkit.chemo.form import HEADER
from evalkit.paths import REFERENCE
from evalkit.yamlfile import read_yaml

FOLDER = REFERENCE / "icho2025"


@cache
def exam():
    return load_exam(FOLDER)


@cache
def sheet():
    """Part id -> entry -> its right answer."""
    forms = read_yaml(Path(__file__).with_name("right_answers.yaml"))
    return {part: dict(line.split(": ", 1) for line in form.splitlines()) for part, form in forms.items()}


def part_of(part):
    return next(found for found in exam().parts if found.id == part)


def key_of(part, slot):
    return next(found for found in part_of(part).all_slots if found.id == slot).best_key


def marked(answers):
    """The marks for part id -> entry -> answer, given in the fixed form."""
    forms = {
        part: "\n".join([HEADER, *(f"{name}: {answer}" for name, answer in entries.items())])
        for part, entries in answers.items()
    }
    asked = [problem for problem in exam().problems if any(part.id in forms for part in problem.parts)]
    return mark(exam().model_copy(update={"problems": asked}), forms)
