"""ChemO: olympiad exams, marked by chemistry."""

from evalkit.chemo.checks import check
from evalkit.chemo.load import load_exam

__all__ = ["check", "load_exam"]
