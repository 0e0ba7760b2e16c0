"""Marks one answer against one key, by chemistry.

Each kind has a module with `compare(reply, key)`, `faults(key)` and `model_answer(key)`, imported when first used.
"""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from evalkit.chemo.checks.keys import ChoiceKey, EquationKey, FormulaKey, Key, NumberKey, StructureKey, as_key
from evalkit.chemo.checks.opsin import opsin_available
from evalkit.chemo.checks.result import Check, Unreadable

__all__ = [
    "Check",
    "ChoiceKey",
    "EquationKey",
    "FormulaKey",
    "Key",
    "NumberKey",
    "StructureKey",
    "check",
    "key_faults",
    "model_answer",
    "opsin_available",
]


def check(reply: str, key: Key | Mapping[str, Any]) -> Check:
    """Reads the reply's final answer and compares it with the key."""
    key = as_key(key)
    try:
        result: Check = _kind(key).compare(reply, key)
    except Unreadable as why:
        return Check("unreadable", None, model_answer(key), str(why), undecided=why.undecided)
    return result


def key_faults(key: Key | Mapping[str, Any]) -> list[str]:
    """Why the key cannot be marked against; empty if it can."""
    key = as_key(key)
    return list(_kind(key).faults(key))


def model_answer(key: Key | Mapping[str, Any]) -> str:
    """A reply that earns the key."""
    key = as_key(key)
    return str(_kind(key).model_answer(key))


def _kind(key: Key) -> ModuleType:
    return import_module(f"{__name__}.{key.kind}")
