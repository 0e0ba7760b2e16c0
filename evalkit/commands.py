"""What a command's function gives back to the command line, or to a notebook."""

from dataclasses import dataclass
from typing import Any

COMPLETE, BAD_INPUT, INCOMPLETE = 0, 2, 3  # the exit statuses


@dataclass(frozen=True)
class Done:
    """`summary` is for programs, and `text` for people. A count of `failed` in the summary makes it incomplete."""

    summary: dict[str, Any]
    text: str
    bad_input: bool = False

    @property
    def complete(self) -> bool:
        return not self.summary.get("failed")

    @property
    def status(self) -> int:
        return BAD_INPUT if self.bad_input else COMPLETE if self.complete else INCOMPLETE

    def __repr__(self) -> str:
        return self.text
