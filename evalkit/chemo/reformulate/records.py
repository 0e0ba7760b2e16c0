"""JSON as material: cut into records by its shape alone, with no field's name assumed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evalkit import limits
from evalkit.errors import InputError
from evalkit.files import parse_json, read_data

Record = list[tuple[str, str]]
"""The path and the text of each value."""

_RECORD_CHARACTERS = 40_000  # a longer one is cut further, if its shape allows
_DATA_CHARACTERS = 2000  # a longer value without a space is an embedded file


def read_records(path: Path) -> list[Record]:
    text = read_data(path)
    if path.suffix.lower() == ".jsonl":
        rows = [(number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
        content = [parse_json(row, f"{path}, line {number}", parse_float=str) for number, row in rows]
    else:
        content = parse_json(text, str(path), parse_float=str)
    try:
        return [record for record in _records(content, "") if record]
    except RecursionError:
        raise InputError(f"{path}: nested deeper than the limit of {limits.NESTING} levels") from None


def _records(value: Any, path: str) -> Iterator[Record]:
    """A collection of objects is a collection of problems, unless it looks like the parts of one."""
    children = _children(value, path)
    if _is_collection(value):
        for own_path, child in children:
            yield from _records(child, own_path) if _is_long(child) else [list(_fields(child, own_path))]
        return
    for own_path, child in children:
        nested = _is_collection(child) and all(_has_parts(member) for _, member in _children(child, own_path))
        if _is_collection(child) and (nested or len(children) == 1 or _is_long(value)):
            around = [field for at, other in children if at != own_path for field in _fields(other, at)]
            yield from (around + record for record in _records(child, own_path))
            return
    yield list(_fields(value, path))


def _children(value: Any, path: str) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(f"{path}.{name}" if path else name, child) for name, child in value.items()]
    return [(f"{path}[{index}]", child) for index, child in enumerate(value)] if isinstance(value, list) else []


def _is_collection(value: Any) -> bool:
    members = [child for _, child in _children(value, "")]
    if not members or not all(isinstance(member, dict) for member in members):
        return False
    return isinstance(value, list) or bool(set.intersection(*map(set, members)))


def _has_parts(value: dict[str, Any]) -> bool:
    return any(isinstance(child, list) and _is_collection(child) for child in value.values())


def _is_long(value: Any) -> bool:
    return sum(len(text) for _, text in _fields(value, "")) > _RECORD_CHARACTERS


def _fields(value: Any, path: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    if depth > limits.NESTING:
        raise RecursionError
    if isinstance(value, dict | list):
        for own_path, child in _children(value, path):
            yield from _fields(child, own_path, depth + 1)
    elif value is not None and (text := str(value).strip()):
        yield path or "text", "[embedded data]" if len(text) > _DATA_CHARACTERS and " " not in text else text
