"""Run a notebook at each point of a grid. docs/sweeps.md is the manual."""

from evalkit.sweep.command import sweep

__all__ = ["sweep"]
