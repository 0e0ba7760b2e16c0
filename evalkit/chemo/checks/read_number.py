"""Reads the quantity that a reply gives. It is told the unit that was asked for, but never the value."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from evalkit.chemo.checks.final_answer import Answer, final_answer
from evalkit.chemo.checks.markup import plain
from evalkit.chemo.checks.result import Unreadable
from evalkit.chemo.checks.stance import Mention, before, only, put_forward
from evalkit.chemo.checks.units import PLAIN, Unit, convert, parse_unit, read_unit, spell_out

_DIGITS = r"""
    [1-9]\d{0,2}(?P<group>[,'\ ])\d{3}(?:(?P=group)\d{3}){0,8}(?!\d)(?:[.,]\d{1,40})?
  | [1-9]\d{0,2}(?:(?:\.\d{3}){1,8},\d{1,40}|(?:\.\d{3}){2,8}(?!\d))
  | \d{0,40}\.\d{3}(?:\ \d{3})+(?!\d)
  | (?<!\d,)\d{1,40},\d{1,40}(?![,.]?\d) | \d{0,40}\.\d{1,60} | \d{1,60}"""
_TEN = r"10\ ?\^\ ?(?:\((?P<{0}_in>[-+]?[\d.]{{1,6}})\)|(?P<{0}>[-+]?\ ?\d{{1,4}}(?:\.\d{{1,4}})?))"
_NUMBER = re.compile(
    rf"""(?<![\w^.\]])(?P<sign>[-+]\ ?(?:\*\*)?|(?i:minus|negative)\ )?
    (?: {_TEN.format("power")}
      | (?:(?P<whole>\d{{1,3}})\ )?(?P<above>\d{{1,9}})\ ?/\ ?(?P<below>[1-9]\d{{0,8}})(?![\d^]|\.\d)
      | (?P<digits>{_DIGITS})(?:\(\d{{1,2}}\))?
        (?: \.?\ ?[eE](?P<e>[-+]?\d{{1,4}})
          | (?:\*\*)?\ ?[×xX*·]\ ?(?:{_TEN.format("ten")}|10(?P<flat>-\d{{1,2}}))
          | \ (?P<word>thousand|million|billion|trillion)\b
          | (?P<charge>[-+])(?![\w(]|\.\d|\ [\d(]) )? )
    (?!\d)""",
    re.VERBOSE,
)
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_ROMAN = "0 I II III IV V VI VII VIII"
_SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}

_ERROR = r" ?(?:±|\+/?-) ?\d[\d.,]{0,20}(?:e-?\d{1,3})?"
_NO_VALUE_BEFORE = re.compile(
    r"(?:\b(?:step|part|question|problem|equation|eq\.|reaction|compound|table|figure|fig\.|pages?|section|sample) "
    r"|[^\W\d]-|[^\W\d][)\]]|[^\W\d]\d?/|(?<=[^\W\d]|°)(?<!ln)(?<!log)(?<!exp)\(|#|\b\d+:)$",
    re.IGNORECASE,
)
_NO_VALUE_AFTER = re.compile(
    r"(?:st|nd|rd|th)\b|:\d|(?:,\d)*-(?!fold)[^\W\d]|[A-Z][a-z]?[- ]NMR"
    r"| ?(?:s\.? ?f|d\.? ?p)\b| (?:sig\b|significant|decimal)"
)
_OPERATOR_BEFORE = re.compile(
    r"(?:[\w)\]%] ?[-+×*·/÷^]|\d x|[√±]|\b(?:ln|log|log10|lg|exp|sqrt|sin|cos|tan|half of|twice|times))[ (]*-?$"
)
_OPERATOR_AFTER = re.compile(
    r"\)* ?(?:(?:[+×·/÷^]|\*(?!\*)|\*\*(?=\d)) ?[-\w(√\[]|[-x] ?[\d(]|[√π!](?<! !)|(?:ln|log)\b)"
)
_BOUND_BEFORE = re.compile(r"(?:[<>≤≥]=?|\b(?:than|at least|at most|up to|above|below|over|under|between))[ *]*$")
_BOUND_AFTER = re.compile(r" or (?:more|less|higher|lower|greater|fewer|above|below)\b")
_RANGE = re.compile(r"\** ?(?:to|-|—|\.\.\.?) ?\**")
_CONDITION = re.compile(
    r"\b(?:at|for|in|per|when|after|using|from|with|if)(?: (?:the|a|an|all))? (?:[\w°]{1,4} ?= ?)?\(?$", re.I
)
_ATTRIBUTE = re.compile(r"\b(?:of|by|the)\ $", re.IGNORECASE)
_LAST_WORD = re.compile(r"\** (?!\w+ly\b|(?:approx|total|overall|here|each|too)\b)([a-z]{2,30})[*.\s]*$")
_NOUN = re.compile(r"\** (?!(?:or|and|to|if|is|but)\b)[^\W\d]{2}")


@dataclass(frozen=True)
class Quantity:
    value: float
    step: float
    """The size of the last written digit; 0 for a fraction."""
    unit: Unit | None
    fault: str | None = None
    """Why this is no plain value: "a range", "a bound" or "an expression"."""


def read_number(reply: str, expected: Unit | None = None, *, count: bool = False) -> Quantity:
    """The most precise spelling of the one quantity given; or, for a `count`, the whole number it is rounded to."""
    answer = final_answer(reply)
    text = _prepare(answer, expected)
    offered = put_forward(text, list(_mentions(text, expected)), marked=answer.marked, what="number")
    if fault := next((mention.value.fault for mention in offered if mention.value.fault), None):
        raise Unreadable(f"The answer is {fault}, not one number.", undecided=fault != "a range")
    if expected and not any(m.value.unit for m in offered) and (word := _LAST_WORD.match(text, offered[-1].end)):
        raise Unreadable(f"{word[1]!r} is not a known unit.", undecided=True)
    # A restatement in another dimension, such as "2.5 kJ, or 25 kJ/mol", is no rival.
    offered = [mention for mention in offered if _fits(mention.value, expected)] or offered
    offered = _with_shared_units(offered)
    last = offered[-1].value
    offered.sort(key=lambda mention: _step_in(mention.value, last.unit))
    precise = only(text, offered, lambda fine, coarse: _rounds_to(fine, coarse, expected), marked=answer.marked)
    return last if count and last.step == 1 and not re.search(r"\bor\b", text) else precise


def _prepare(answer: Answer, expected: Unit | None) -> str:
    """Plain text, with each minus sign as a hyphen and without the ± errors."""
    text = re.sub(r"\n ?(?=[=≈])|(?<=[=≈]) ?\n", " ", plain(answer.text).rstrip())  # working runs over line ends
    if text[-1:].isdigit() and (after := spell_out(plain(answer.after)).lstrip("* ")):
        # A power of ten or a unit that stands just outside the box belongs to it.
        power = re.match(r"[×x·] ?10\^-?\d+ ?", after)
        end = read_unit(after, power.end() if power else 0, expected)[1]
        text += " " + after[:end]
    text = re.sub(r"(?<![\w)])—(?=\d)|(?:^|(?<== ))-\((?=[\d.]+[^-+()]*\))", "-", text)
    text = re.sub(rf"\((-?[\d.,]{{1,30}}){_ERROR}\)", r"\1", text)
    text = re.sub(rf"(?<=\d){_ERROR}(?: ?%(?= ?\w))?", "", text)  # before the unit
    text = re.sub(rf"(\d ?[^\s\d=:]{{1,12}}\d?) \(?{_ERROR}(?: ?[^\s)]+)?\)?", r"\1", text)  # or after it
    text = re.sub(r"(?m)^\**\d{1,2}[.)]\** (?=\**[^\W\d]{3})", "", text)  # the numbers of a list
    return spell_out(text if re.search(r"\d", re.sub(r"(?<= )\([^()]*\)", "", text)) else _in_digits(text))


def _in_digits(text: str) -> str:
    if (roman := re.fullmatch(r"[\s*(]*([-+]?)([IV]+)[\s*).]*", text)) and roman[2] in _ROMAN.split():
        return f"{roman[1]}{_ROMAN.split().index(roman[2])}"
    words = _WORDS.split()
    not_a_count = "[-']| (?:of|can|cannot|must|might|hundred|thousand|million|half|third)"
    pattern = rf"(?:^[\s*]*|\b(?:is|are|or|be) \**)({'|'.join(words)})\b(?!{not_a_count})"
    return re.sub(pattern, lambda m: m[0][: -len(m[1])] + str(words.index(m[1].lower())), text, flags=re.I | re.A)


def _mentions(text: str, expected: Unit | None) -> Iterator[Mention[Quantity]]:
    end, working = 0, -1
    while match := _NUMBER.search(text, end):
        start, previous_end = match.start(), end
        bold = 2 * text.startswith("**", match.end())
        unit, end = read_unit(text, match.end() + bold, expected)
        end = end if unit else match.end()
        left = before(text, start)
        if _NO_VALUE_BEFORE.search(left) or _NO_VALUE_AFTER.match(text, match.end()):
            continue
        if unit is None and re.match(r"[A-Z][a-z]?(?:\d|[A-Z])", text[end : end + 3]):
            continue  # a coefficient
        quantity = Quantity(*_value(match), unit or _unit_nearby(left, text[end : end + 50], expected))
        follows_value = bool(previous_end) and not text[previous_end:start].strip(" )")
        following = _NUMBER.search(text, end, end + 80)
        if (following and _RANGE.fullmatch(text, end, following.start())) or (
            previous_end and _RANGE.fullmatch(text, previous_end, start + bool(match["sign"]))
        ):
            quantity = replace(quantity, fault="a range")
        elif (
            (follows_value and match["sign"])
            or _OPERATOR_BEFORE.search(left.replace("**", ""))
            or _OPERATOR_AFTER.match(text, end)
            or (unit is None and re.match(r"[a-z]\b", text[end : end + 2]))
        ):
            quantity = replace(quantity, fault="an expression")
        elif _BOUND_BEFORE.search(left) or _BOUND_AFTER.match(text, end):
            quantity = replace(quantity, fault="a range" if "between" in left else "a bound")
        result = bool(re.search(r"[=≈] ?\**$", left))
        rest = re.compile(r"[^\n,;]{0,300}?(?=[\n,;]|\. | [a-z]{3,} [a-z]{2}| (?:and|or|at|if) |$)").match(text, end)
        leads_on = bool(rest and re.search("[=≈]", rest[0]))
        if quantity.fault in ("a range", "an expression") and leads_on:
            working = start
            continue
        worked_out = result and working > text.rfind("\n", 0, start)
        yield Mention(start, end, quantity, _doubt(text, start, end, quantity, expected), worked_out)


def _unit_nearby(left: str, right: str, expected: Unit | None) -> Unit | None:
    """The unit of "Q (J) = 2.5", "2.5 [J]" or "| 2.5 | J |", if it measures what was asked for."""
    match = re.search(r" [(\[/](?:in )?([^=:|]+?)[)\]]?[ *]*[=:|][ *]*$", left) or re.match(
        r" [\[|]([^\]|]+)[\]|]", right
    )
    unit = parse_unit(match[1]) if match and expected else None
    return unit if unit and expected and unit.powers and unit.dimension == expected.dimension else None


def _doubt(text: str, start: int, end: int, quantity: Quantity, expected: Unit | None) -> int:
    """Most for what is counted or measured in another unit, then for a condition ("at 298 K"), then for an aside."""
    left = before(text, start)
    if expected is None:
        misfit = quantity.unit is not None
    elif quantity.unit is None:
        misfit = bool(_NOUN.match(text, end))
    else:
        misfit = not _fits(quantity, expected)
    condition = bool(_CONDITION.search(left))
    in_brackets = left.rfind("(") > left.rfind(")")
    incidental = bool(_ATTRIBUTE.search(left)) or (in_brackets and bool(quantity.fault or _NOUN.match(text, end)))
    foreign = expected is not None and quantity.unit is not None and misfit
    return 2 * condition + 3 * misfit + foreign + (incidental and " if " not in text[end : end + 4])


def _value(match: re.Match[str]) -> tuple[float, float]:
    sign = -1 if (match["sign"] or match["charge"] or "+")[0] in "-mMnN" else 1
    if match["below"]:
        return sign * (int(match["whole"] or 0) + int(match["above"]) / int(match["below"])), 0.0
    power = next((match[name] for name in ("power", "power_in", "ten", "ten_in", "e", "flat") if match[name]), "")
    figure = Decimal(_without_separators(match["digits"] or "1", mantissa=bool(power)))
    try:
        exponent = Decimal(power.replace(" ", "") or _SCALES.get(match["word"], 0))
        scale = Decimal(10) ** exponent
    except ArithmeticError:
        raise Unreadable(f"{match[0][:40]} is not a number.") from None
    if not math.isfinite(float(figure * scale)) or (figure and not float(figure * scale)):
        raise Unreadable(f"{match[0][:40]} is too large or too small to compare.")
    last_digit = int(figure.as_tuple().exponent)
    if last_digit == 0:  # the zeros of 2500 may be padding, but those of 100 are taken to hold two figures
        last_digit = max(0, min(int(figure.normalize().as_tuple().exponent), figure.adjusted() - 1))
    return sign * float(figure * scale), float(Decimal(10) ** last_digit * scale)


def _without_separators(digits: str, *, mantissa: bool) -> str:
    """A comma before exactly three digits separates thousands, except in 0,885 or 1,234×10^5."""
    digits = re.sub("[ ']", "", digits)
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", digits) and not (mantissa and len(digits) == 5):
        return digits.replace(",", "")
    if "," in digits or digits.count(".") > 1:
        whole, _, decimals = digits.replace(".", "").rpartition(",") if "," in digits else (digits, "", "")
        return re.sub("[.,]", "", whole) + (f".{decimals}" if decimals else "")
    return digits


def _fits(quantity: Quantity, expected: Unit | None) -> bool:
    return expected is None or quantity.unit is None or convert(1, quantity.unit, expected) is not None


def _with_shared_units(offered: list[Mention[Quantity]]) -> list[Mention[Quantity]]:
    """In "2.497 ≈ 2.5 J" the unit is said once; in "0.217 = 21.7%" the first figure is a plain fraction."""
    unit = next((mention.value.unit for mention in reversed(offered) if mention.value.unit), None)
    if unit is None:
        return offered
    figure = next(mention.value.value for mention in reversed(offered) if mention.value.unit)
    fraction = convert(figure, unit, PLAIN)

    def shared(quantity: Quantity) -> Quantity:
        is_fraction = fraction is not None and abs(quantity.value - fraction) < abs(quantity.value - figure)
        return replace(quantity, unit=quantity.unit or (PLAIN if is_fraction else unit))

    return [replace(mention, value=shared(mention.value)) for mention in offered]


def _step_in(quantity: Quantity, unit: Unit | None) -> float:
    if quantity.unit is None or unit is None:
        return quantity.step
    return float(f"{convert(quantity.step, quantity.unit, unit, difference=True) or quantity.step:.6g}")


def _rounds_to(fine: Quantity, coarse: Quantity, expected: Unit | None) -> bool:
    value: float | None = fine.value
    slack = coarse.step / 2
    if fine.unit and coarse.unit and fine.unit.powers != coarse.unit.powers:
        value = convert(fine.value, fine.unit, coarse.unit, difference=bool(expected and expected.is_difference))
        slack += 0.99 * _step_in(fine, coarse.unit) / 2  # both may be roundings of a figure that is not shown
    return value is not None and abs(value - coarse.value) <= slack + 1e-12 * abs(value)
