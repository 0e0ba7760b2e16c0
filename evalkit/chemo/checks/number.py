"""Compares a quantity with its key."""

import re

from evalkit.chemo.checks.keys import NumberKey
from evalkit.chemo.checks.read_number import read_number
from evalkit.chemo.checks.result import Check, Status
from evalkit.chemo.checks.units import PLAIN, Unit, convert, exam_unit
from evalkit.errors import InputError


def compare(reply: str, key: NumberKey) -> Check:
    unit, expected = _unit(key), model_answer(key)
    tolerance = max(key.abs_tol or 0, (key.rel_tol or 0) * abs(key.value))
    quantity = read_number(reply, unit, count=key.abs_tol == 0 and not (tolerance or unit))
    read = f"{quantity.value:.12g} {quantity.unit.text if quantity.unit else ''}".strip()

    def is_right(value: float) -> bool:
        return abs(value - key.value) <= tolerance + 1e-12 * abs(key.value)  # floating point must not move the edge

    value: float | None = quantity.value
    if quantity.unit and unit:
        value = convert(quantity.value, quantity.unit, unit)
    elif quantity.unit and abs(key.value) <= 1 and quantity.unit.text in ("%", "percent", "‰", "ppm"):
        value = convert(quantity.value, quantity.unit, PLAIN)
    within = f"within {tolerance:.3g} {key.unit or ''}".strip() + " of" if tolerance else "equal to"
    shown = read if value in (None, quantity.value) else f"{read}, or {value:.6g} {key.unit or ''}".strip() + ","
    if value is not None and is_right(value):
        return Check("correct", read, expected, f"{shown} is {within} {expected}.", value)
    if is_right(quantity.value):
        status: Status = "correct" if key.ignore_unit else "wrong"
        return Check(status, read, expected, f"{read} has the right figure, but the wrong unit.", value)
    if value is None:
        return Check("wrong", read, expected, f"{read} does not convert to {key.unit}.")
    reason = f"{read} has the wrong sign." if is_right(-value) else f"{shown} is not {within} {expected}."
    return Check("wrong", read, expected, reason, value)


def faults(key: NumberKey) -> list[str]:
    found = []
    if key.rel_tol is None and key.abs_tol is None:
        found.append("no tolerance: give rel_tol or abs_tol (abs_tol: 0 for a count)")
    if key.rel_tol and key.rel_tol >= 1:
        found.append(f"rel_tol is a fraction, so {key.rel_tol:g} means {key.rel_tol:.0%}")
    if key.rel_tol and key.abs_tol is None and key.value == 0:
        found.append("rel_tol allows nothing around 0: give abs_tol")
    if key.unit and dimension(key.unit) is None:
        found.append(f"unknown unit {key.unit!r}")
    elif key.unit and re.search(r"/[^(/*]+\*(?!\*)", key.unit):
        found.append(f"the unit {key.unit!r} can be read in two ways: put brackets round what divides")
    return found


def model_answer(key: NumberKey) -> str:
    return f"{key.value:.15g} {key.unit or ''}".strip()


def dimension(unit: str) -> str | None:
    """What a unit measures, such as `[mass] [substance]^-1`; None if it is unknown."""
    parsed = exam_unit(unit)
    return parsed.dimension if parsed else None


def _unit(key: NumberKey) -> Unit | None:
    unit = exam_unit(key.unit or "")
    if unit is None:
        raise InputError(f"Not a usable key: unknown unit {key.unit!r}")
    return unit if key.unit else None
