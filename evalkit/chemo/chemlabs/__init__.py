"""ChemLabs: a manager and three labs that solve a problem together. docs/chemlabs.md is the manual."""

from evalkit.chemo.chemlabs.labs import ChemLabs
from evalkit.chemo.chemlabs.trace import count_events, tokens_by_role

__all__ = ["ChemLabs", "count_events", "tokens_by_role"]
