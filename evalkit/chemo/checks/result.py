"""The outcome of checking one answer."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["correct", "wrong", "unreadable"]


@dataclass(frozen=True)
class Check:
    status: Status
    read: str | None
    """What was read, in canonical form; None if nothing was."""
    expected: str
    reason: str
    value: float | str | tuple[str, ...] | None = None
    """A number in the key's unit (None if it does not convert), a choice's labels, or the text of `read`."""
    undecided: bool = False
    """The reply looks like a real answer that no rule can read, such as a name without OPSIN."""


class Unreadable(Exception):
    """Raised by a reader, with the reason as a sentence."""

    def __init__(self, reason: str, *, undecided: bool = False) -> None:
        super().__init__(reason)
        self.undecided = undecided


class NothingFound(Unreadable):
    """The answer holds nothing of the kind sought, so another reader may try it."""
