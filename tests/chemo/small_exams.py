"""Small exams for tests, written as a teacher would write them."""

import re
import textwrap
from pathlib import Path

from evalkit.chemo import load_exam, mark
from evalkit.chemo.form import write_form

DOCS = Path(__file__).parents[2] / "docs"
EXAM_FILE, PROBLEM_FILE, *RULES = re.findall(r"```yaml\n(.*?)```", (DOCS / "exam-format.md").read_text(), re.DOTALL)


def write_exam(folder, parts, *, top="", problem=""):
    """An exam of one problem, whose `parts` are given as YAML."""
    folder.mkdir(exist_ok=True)
    (folder / "exam.yaml").write_text(f"format: 1\nid: small\nproblems: [p1.yaml]\n{top}")
    (folder / "p1.yaml").write_text(f"id: 1\n{problem}\nparts:\n{textwrap.dedent(parts)}")
    return folder


def one_part(folder, slots, points=None, more=""):
    """An exam of one part, whose points are those of its slots unless they are given."""

    def write(stated):
        head = f"- id: 1.1\n  text: Answer.\n  points: {stated}\n{textwrap.indent(more, '  ')}\n  slots:\n"
        return write_exam(folder, head + textwrap.indent(textwrap.dedent(slots), "    "))

    return write(load_exam(write("")).parts[0].worth if points is None else points)


def marked(folder, reply, **options):
    """The marks of part 1.1, for free text or for a form given as a dict."""
    text = write_form(reply) if isinstance(reply, dict) else reply
    return mark(load_exam(folder), {"1.1": text}, **options)["1.1"]
