"""Prompt templates, in which only the named placeholders are special."""

import re
from collections.abc import Collection
from pathlib import Path

from evalkit.errors import InputError
from evalkit.files import read_text


def fill(template: str, **values: object) -> str:
    """Replace each `{name}` given in `values`, in one pass. Other braces, in JSON or LaTeX, stay as they are."""
    return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), template)


def read_template(path: Path, needs: Collection[str] = ()) -> str:
    """The text of a prompt file that holds each placeholder in `needs`."""
    template = read_text(path).strip()
    if missing := [f"{{{name}}}" for name in needs if f"{{{name}}}" not in template]:
        raise InputError(f"{path}: the prompt must hold {' and '.join(missing)}")
    return template
