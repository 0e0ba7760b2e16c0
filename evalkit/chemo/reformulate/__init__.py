"""AER: from an exam as people have it to a draft exam folder. docs/reformulate.md is the manual."""

from evalkit.chemo.reformulate.command import reformulate

__all__ = ["reformulate"]
