"""Recomputes the sums that a reply writes out, such as `8.314 × 298 = 2478`. What has a symbol in it is left alone."""

import math
import re
from decimal import Decimal
from itertools import pairwise

from evalkit.chemo.arithmetic import evaluate
from evalkit.chemo.checks.markup import bare
from evalkit.chemo.checks.units import parse_unit

_TOLERANCE = 0.02  # a solver may write rounded figures, and work with exact ones
_LONGEST_LINE = 1000
_NUMBER = r"\d{1,20}(?:\.\d{1,20})?(?:e[-+]?\d{1,2})?"
_SUM = re.compile(rf"(?:{_NUMBER}(?!\w)|sqrt|exp|ln|log10|[-+*/^() ])++")
_RESULT = re.compile(rf"(?P<value>[-+]?{_NUMBER})(?P<unit>%| .{{1,30}})?")
# A result with a unit may have been converted on the way: by a prefix, to percent, or between units of time.
_CONVERSIONS = (*(10.0**power for power in range(-12, 13)), 60, 1 / 60, 3600, 1 / 3600)


def check_sums(reply: str) -> tuple[int, list[str]]:
    """How many sums hold, and a sentence on each that does not."""
    right, wrong = 0, []
    for line in bare(reply).splitlines():
        for clause in re.split(r"[:;,.] | (?:and|so) ", _spelt_for_python(line)) if len(line) < _LONGEST_LINE else ():
            for left, result in pairwise(side.strip(" .,") for side in re.split("[=≈]", clause)):
                value, written = _value(left), _RESULT.fullmatch(result)
                if value is None or not written or (written["unit"] and not parse_unit(written["unit"])):
                    continue
                if _agrees(value, Decimal(written["value"]), converted=bool(written["unit"])):
                    right += 1
                else:
                    wrong.append(f"{left} is {value:.5g}, not {written['value']}.")
    return right, wrong


def _spelt_for_python(line: str) -> str:
    line = re.sub(r"^\s*(?:[-*+•]|\d{1,2}[.)]) ", "", line)
    line = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)", lambda match: match[0].replace(",", ""), line)
    line = re.sub(r"[×·]|(?<=[\d)] )x(?= [\d(])", "*", line).replace("÷", "/").replace("√", "sqrt")
    line = re.sub(r"(?<![\d.^])([\d.]+) ?\* ?10\^(?:\(([-+]?\d{1,2})\)|([-+]?\d{1,2})(?![\d]|\.\d))", r"\1e\2\3", line)
    line = re.sub(r"(?<=\d)E(?=[-+]?\d)", "e", line)
    line = re.sub(r"(?<=[\d)])(?<!log10) ?(?=\()(?!\([a-zA-Z]{2})", "*", line)
    return re.sub(r"\b(?:log|lg)(?= ?\()", "log10", line)


def _value(text: str) -> float | None:
    """None for a lone number, and for `a/b*c`, by which chemists often mean a/(b*c)."""
    if not _SUM.fullmatch(text) or re.fullmatch(rf"[-+ (]*{_NUMBER}[ )]*", text):
        return None
    if re.search(r"/ ?(?:[\d.e-]+|\([^()]*\))\*", text):
        return None
    try:
        return evaluate(text, {})
    except ValueError:
        return None


def _agrees(value: float, written: Decimal, *, converted: bool) -> bool:
    last_digit = 10.0 ** int(written.as_tuple().exponent)
    if math.isclose(value, written, rel_tol=_TOLERANCE, abs_tol=last_digit * 0.51):
        return True
    return converted and any(math.isclose(value * f, written, rel_tol=2.5 * _TOLERANCE) for f in _CONVERSIONS)
