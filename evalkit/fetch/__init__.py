"""`fetch`: bring other people's data from pinned commits. The project ships none of it."""

from evalkit.fetch.sources import fetch

__all__ = ["fetch"]
