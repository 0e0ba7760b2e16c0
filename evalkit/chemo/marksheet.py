"""A part's marks as HTML, for the report and for Jupyter: what was read, the key, and each deduction."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Template

from evalkit.chemo.marks import Deduction, Mark
from evalkit.pages import html_templates

_FOLDER = Path(__file__).parent / "templates"


def marks_html(marks: Sequence[Mark], *, styled: bool = True) -> str:
    """Every text in it is escaped. Without `styled`, the page must bring `marks_style()` itself."""
    return (f"<style>{marks_style()}</style>" if styled else "") + _template().render(marks=marks)


@cache
def marks_style() -> str:
    return (_FOLDER / "marks.css").read_text(encoding="utf-8")


@cache
def _template() -> Template:
    templates = html_templates(_FOLDER)
    templates.filters["points"] = lambda points: f"{round(points, 3):g}"
    templates.globals |= {"drawn": _drawn, "own_deductions": _own_deductions}
    return templates.get_template("marks.html")


def _drawn(mark: Mark) -> object:
    from evalkit.chemo.drawing import draw_pair

    return draw_pair(mark.read, mark.expected, highlight=mark.status != "correct")


def _own_deductions(group: Mark) -> list[Deduction]:
    """A group repeats its members' deductions, which are shown beside the members."""
    repeated = {f"{member.name}: {one.reason}" for member in group.members for one in member.deductions}
    return [deduction for deduction in group.deductions if deduction.reason not in repeated]
