"""Units as chemists write them. pint knows each name and converts; it never parses a reply, so it evaluates none."""

import math
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import pint

from evalkit.chemo.checks.markup import bare

_SPELLINGS = {
    spelling: name
    for name, spellings in {
        "percent": "% pct",
        "permille": "‰",
        "degC": "°C °c oC Celsius celsius",
        "degF": "°F Fahrenheit",
        "kelvin": "°K Kelvin Kelvins",
        "degree": "° deg",
        "angstrom": "Å Angstrom Angstroms ångström",
        "bohr_magneton": "μB μ_B BM",
        "torr": "Torr",
        "dalton": "Dalton Daltons",
        "debye": "Debye",
        "joule": "j Joule Joules",
        "kJ": "KJ kj Kj",
        "kcal": "Kcal",
        "kPa": "KPa kpa",
        "kg": "Kg KG",
        "kWh": "KWh kwh KWH",
        "liter": "Liter Liters Litre Litres",
        "mole": "Mol",
        "year": "y yr yrs",
        "hour": "hrs",
        "minute": "mins",
        "tonne": "ton tons",
        "kilotonne": "kt",
    }.items()
    for spelling in spellings.split()
}
# Short names that a chemist means otherwise than pint does, when an answer of this dimension is expected.
_IN_CONTEXT = {"C": "degC", "degrees": "degC", "F": "degF", "m": "molal", "A": "angstrom", "a": "year"}
# English that pint would take for a unit: `as` is an attosecond, and `pH` a picohenry.
_NOT_A_UNIT = re.compile(
    "[abcekxπI]|am|are|as|at|in|us|has|mas|pH|pi|ln|dam|fat|cup|pin|gas"
    "|(?:point|turn|cycle|count|bit|unit|molecule|particle|link|chain)s?"
)
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"(?:°|\bdeg(?:rees?)?) ?(?:C|Celsius|centigrade)\b", "°C"),
        (r"(?:°|\bdeg(?:rees?)?) ?(?:F|Fahrenheit)\b", "°F"),
        (r"\bdegrees kelvin\b", "K"),
        (r"\b(?:wt|mass|mol|at|vol|w/w|v/v)\.? ?-?%|\bper cent\b", "%"),
        (r"\bparts per million\b", "ppm"),
        (r"\bmetric ton(?:ne)?s?\b", "t"),
        (r"\bmm Hg\b", "mmHg"),
        (r"\bB\. ?M\b\.?|\bBohr magnetons?\b|μ ?_? ?B\b", "BM"),
        (r"\b(kilowatt|liter|litre|L)-(hour|atm)", r"\1·\2"),
        (r"\belectron[- ]?volts?\b", "eV"),
        (r"\bcubic (\w+)", r"\1^3"),
        (r"\bsquare (\w+)", r"\1^2"),
        (r"(?<=\w) squared\b", "^2"),
        (r"(?<=\w) cubed\b", "^3"),
        (r"\bper\b", "/"),
        (r"(?<=[\w)])\*\*(?=\(?-?\d)", "^"),
        (r"(μ|\b(?:kilo|mega|milli|micro|nano))[- ](?=\w)", r"\1"),
    ]
]
_NAME = r"(?:°?[^\W\d]{1,30}|[%‰°])"
_EXPONENT = r"[-+]?\d{1,2}(?:\.\d{1,3})?"
_POWER = re.compile(rf"\^ ?(?:\(({_EXPONENT})(?:/([1-9]))?\)|({_EXPONENT})(?![\d^]))|(-[1-6]|[2-6])(?!\w|\.\d)")
_FACTOR = re.compile(
    rf"(?P<join> ?/ ?| ?[*·×] ?|\.(?=[A-Za-z])| ?)(?:(?P<open>\()|(?P<size>10{{0,6}} ?)?(?P<name>{_NAME}))"
)
# After a unit, H2 is hydrogen and not a square henry, and Mg is no megagram.
_SUBSTANCE = re.compile(
    r" (?:of [\w()]+|water|solution|solvent|sample"
    r"|(?![MG]?(?:[AJKLMTVW]|Pa|Hz|Da|Wh|Bq)\d?\b(?!\^?\+))(?:[A-Z][a-z]?\d*){1,9}(?:\^?\d?[-+](?!\d))?(?![\w^-]))"
)
_MOST_FACTORS = 10


@dataclass(frozen=True)
class Unit:
    powers: tuple[tuple[str, float], ...]
    """pint's names with their exponents."""
    size: float = 1.0
    """The 1/100 of g/100 mL."""
    text: str = ""

    def quantity(self, value: float, *, difference: bool = False) -> Any:
        """A temperature is a difference if asked for, or if it is part of a compound unit."""
        difference = difference or len(self.powers) > 1 or any(power != 1 for _, power in self.powers)
        powers: dict[str, float] = {}
        for name, power in self.powers:
            name = f"delta_{name}" if difference and name in ("degree_Celsius", "degree_Fahrenheit") else name
            powers[name] = powers.get(name, 0) + power
        powers = {name: power for name, power in powers.items() if power}
        return _registry().Quantity(value * self.size, _registry().UnitsContainer(powers))

    @property
    def dimension(self) -> str:
        """Such as `[length]^3 [time]^-1`."""
        powers = sorted(self.quantity(1).dimensionality.items())
        return " ".join(f"{name}^{power:g}".removesuffix("^1") for name, power in powers) or "dimensionless"

    @property
    def is_difference(self) -> bool:
        return any(name.startswith("delta_") for name, _ in self.powers)


PLAIN = Unit(())


def convert(value: float, source: Unit, target: Unit, *, difference: bool = False) -> float | None:
    """The value in the target unit, or None if that measures something else."""
    difference = difference or source.is_difference or target.is_difference
    quantity, units = source.quantity(value, difference=difference), target.quantity(1, difference=difference).units
    try:
        if _has_daltons(source) != _has_daltons(target) and not quantity.is_compatible_with(units):
            one = _registry().Quantity(1, "gram / mole / dalton")  # to a chemist, 58 u is 58 g/mol
            quantity = quantity * one if _has_daltons(source) else quantity / one
        converted = float(quantity.to(units).magnitude) / target.size
    except (pint.PintError, ArithmeticError, ValueError, TypeError):
        return None
    return converted if math.isfinite(converted) else None


@lru_cache(maxsize=1024)
def parse_unit(text: str) -> Unit | None:
    """A whole text as a unit, or None. All that follows a slash divides: `J/mol K` is J/(mol K)."""
    text = spell_out(text.strip())
    if text in ("", "1", "dimensionless"):
        return PLAIN
    unit, end = read_unit(text, 0, english=False)
    return unit if end == len(text) else None


def exam_unit(text: str) -> Unit | None:
    """A unit as an exam's file gives it, in pint's spelling or with markup, or None."""
    return parse_unit(bare(text.replace("**", "^")))


def spell_out(text: str) -> str:
    """Replaces the units that are written in several words, which `read_unit` expects to have been done."""
    for pattern, replacement in _PHRASES:
        text = pattern.sub(replacement, text)
    return text


def read_unit(text: str, start: int, expected: Unit | None = None, *, english: bool = True) -> tuple[Unit | None, int]:
    """The unit that begins at `start`, and where it ends."""
    powers, size, end = _product(text, start, english, depth=0)
    written = text[start:end].strip()
    unit = Unit(tuple(powers), size, written) if powers else None
    word = re.compile(r" ?(\w+)(?![\w^/]| [a-z])" if unit is None else r" ?(\w+)").match(text, start)
    if expected and word and word[1] in _IN_CONTEXT and word.end() >= end:
        meant = Unit(((_pint_name(_IN_CONTEXT[word[1]]) or "", 1),), text=word[1])
        if meant.dimension == expected.dimension:
            return meant, word.end()
    return (unit, end) if unit else (None, start)


def _product(text: str, start: int, english: bool, depth: int) -> tuple[list[tuple[str, float]], float, int]:
    """The powers, size and end of a run of factors. With `english`, words may follow it or stand within it."""
    powers: list[tuple[str, float]] = []
    size, sign, end = 1.0, 1, start
    position = one.end() if (one := re.compile(r" ?1(?= ?/)").match(text, start)) else start
    for count in range(_MOST_FACTORS):
        if english and powers and (substance := _SUBSTANCE.match(text, position)):
            position = substance.end()  # the NaCl of "g NaCl per L"
        if not (factor := _FACTOR.match(text, position)):
            break
        divides = "/" in factor["join"]
        if factor["size"] and not divides:
            break
        sign = -1 if divides else sign
        if factor["open"]:
            inner, inner_size, position = _product(text, factor.end(), english, depth + 1) if depth < 2 else ([], 1, 0)
            restates = powers and factor["join"] == " " and not text.startswith(")^", position)
            if not inner or not text.startswith(")", position) or restates:
                break
            position += 1
        else:
            name = None if english and _NOT_A_UNIT.fullmatch(factor["name"]) else _pint_name(factor["name"])
            if factor["name"] == "molecule" and powers:
                name = "particle"
            counted = english and (divides or (count == 0 and re.match(r" ?/", text[factor.end() :][:2])))
            if name is None and not (counted and len(factor["name"]) > 3):  # the panel of "kWh/panel" is no unit
                break
            inner, inner_size, position = [(name, 1.0)] if name else [], float(factor["size"] or 1), factor.end()
        exponent = 1.0
        if power := _POWER.match(text, position):
            exponent, position = float(power[1] or power[3] or power[4]) / int(power[2] or 1), power.end()
        elif text[position : position + 1].isalnum():
            break
        powers += [(name, inner_power * exponent * sign) for name, inner_power in inner]
        size *= inner_size ** (sign * exponent) if abs(exponent) == 1 else 1
        end = position
    return powers, size, end


def _has_daltons(unit: Unit) -> bool:
    return any(name.endswith(("dalton", "atomic_mass_unit", "atomic_mass_constant")) for name, _ in unit.powers)


@lru_cache(maxsize=4096)
def _pint_name(word: str) -> str | None:
    try:
        name = str(_registry().get_name(_SPELLINGS.get(word, word)))
    except pint.PintError:
        return None
    return name if name and not re.search("decibel|neper|octave|decade", name) else None  # logarithms do not multiply


@cache
def _registry() -> Any:
    registry: Any = pint.UnitRegistry(on_redefinition="ignore")
    for definition in ("ppb = 1e-9", "molal = mole / kilogram"):
        registry.define(definition)
    return registry
