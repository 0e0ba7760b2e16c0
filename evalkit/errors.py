"""The errors that users see, and the wording that they share."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class InputError(ValueError):
    """Bad input or usage. The command line exits with 2."""


class Incomplete(RuntimeError):
    """The work stopped early, and the same command will finish it. The command line exits with 3."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A hint to append to a message about an unknown name, or nothing."""
    nearest = get_close_matches(name, list(known), n=1, cutoff=0.5)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def describe(error: ValidationError) -> str:
    """Pydantic's complaints as `field: cause` clauses."""
    clauses = []
    for fault in error.errors():
        place, cause = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
        clauses.append(f"{place}: {cause}" if place else cause)
    return "; ".join(clauses)


def listed(values: Iterable[object], most: int = 5) -> str:
    """The first few values, and how many more there are."""
    texts = [str(value) for value in values]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most} more" if len(texts) > most else "")
