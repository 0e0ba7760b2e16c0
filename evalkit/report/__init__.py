"""Static HTML pages that lead from each number to the items behind it."""

from evalkit.report.building import report

__all__ = ["report"]
