"""ChemO: olympiad exams, marked by chemistry."""

from evalkit.chemo.checks import check
from evalkit.chemo.load import load_exam
from evalkit.chemo.rubric import mark
from evalkit.chemo.running import run
from evalkit.chemo.scoring import score
from evalkit.chemo.validation import validate

__all__ = ["check", "load_exam", "mark", "run", "score", "validate"]
