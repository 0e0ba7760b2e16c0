"""From what a grid says to what its user meant. A value stays text until its parameter's type says otherwise."""

import json
import math
import re
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,99})(\.\d+)?([eE][-+]?\d+)?")


class Unquoted(str):
    """Text without quotes, which may stand for a number or a truth value."""


def convert(value: Any, kind: TypeAdapter[Any]) -> Any:
    """The value as a literal of its parameter's type. Raises `ValidationError`."""
    typed = kind.validate_python(value)
    return _guess(typed) if isinstance(typed, Unquoted) else _literal(typed)


def _literal(value: Any) -> Any:
    """What no type has settled, such as the fields of `extra`, is read as JSON would read it."""
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if isinstance(value, dict):
        return {name: _literal(entry) for name, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_literal(entry) for entry in value]
    if isinstance(value, Unquoted):
        if value.lower() in ("true", "false"):
            return value.lower() == "true"
        return json.loads(value) if _NUMBER.fullmatch(value) and math.isfinite(float(value)) else str(value)
    return str(value) if isinstance(value, Path) else value


def _guess(text: Unquoted) -> Any:
    """For a parameter of unknown type, a number is one only if it keeps its digits: 3.10 may be a version."""
    return str(text) if re.fullmatch(r"-?\d+\.\d+0", text) else _literal(text)


def shown(value: Any) -> str:
    """The value as a grid would write it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)
