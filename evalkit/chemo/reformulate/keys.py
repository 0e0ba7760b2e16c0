"""Makes a key from the source's own words, with the readers that mark replies."""

import re
from collections.abc import Collection, Sequence

from rdkit import Chem, rdBase

from evalkit.chemo.checks import ChoiceKey, EquationKey, FormulaKey, Key, NumberKey, StructureKey, check, key_faults
from evalkit.chemo.checks.markup import bare
from evalkit.chemo.checks.read_choice import read_choice
from evalkit.chemo.checks.read_equation import read_equation
from evalkit.chemo.checks.read_formula import read_formula
from evalkit.chemo.checks.read_number import read_number
from evalkit.chemo.checks.read_structure import read_structure
from evalkit.chemo.checks.result import Unreadable
from evalkit.chemo.checks.units import Unit, convert, exam_unit, read_unit
from evalkit.chemo.reformulate.lines import Line
from evalkit.chemo.reformulate.points import is_points
from evalkit.chemo.reformulate.proposal import Requirement, find

TOLERANCE = 0.01

# A quotation must be whole: CCO is not in CCOC, nor 44 in 44.05, nor 2.5 in -2.5 or in 2.5 × 10^3.
_BEFORE = r"(?:(?<![^\s*`$\"“|{])|(?<=(?<![^\s])[(\[])|(?<=\d=|[a-z]=|\w:))(?<![×^] )"
_AFTER = r"(?=[.,;:)\]}*`$\"”|]*(?:\s|$))(?! ?(?:[×x·]|\\times) ?10)"
_TELLS = r"(?i:(?:answer|correct|right)(?: \w+){0,2}? (?:is|are)|choose|tick|select|answer)\W{1,3}"


class NoKey(Exception):
    """Why a quotation gives no key, as a sentence for the model and for the reviewer."""


def trace(quotation: str, slot: Requirement, others: Collection[str], lines: Sequence[Line]) -> tuple[str, str]:
    """The source's own spelling of a quotation, and where it stands. `others` are the part's other slots."""
    text = "\n".join(line.text for line in lines)
    found = []
    for match in find(quotation, text, _BEFORE, _AFTER):
        line = lines[text.count("\n", 0, match.start())]
        left, right = text[: match.start()].rpartition("\n")[2], text[match.end() :].partition("\n")[0]
        if line.figure or re.search(r"[☐□]\s*$", left) or is_points(left + match[0] + right, len(left)):
            continue
        labels = [(at.start(), name) for name in (slot.id, *others) for at in re.finditer(_label(name), left)]
        is_label = bool(re.match(r"\**:", right))
        spelling = quotation if quotation.count("*") == 1 and quotation in text else match[0]  # * may be an R group
        if slot.kind == "number":
            spelling += " " + bare(right)[: read_unit(bare(right), 0)[1]]
        if not is_label:
            found.append(
                (max(labels)[1] if labels else None, spelling.strip(), f"{line.place}: {line.text.strip()[:200]}")
            )
    if not found:
        raise NoKey(f"the source does not say {quotation[:80]!r} as a whole answer")
    has_own_line = any(re.match(rf"\W*{_label(slot.id)}\s*\S", line.text) and ":" in line.text for line in lines)
    fitting = [own for own in found if own[0] == slot.id] or [own for own in found if own[0] is None]
    if not fitting or (has_own_line and slot.kind == "choice" and fitting[0][0] is None):
        raise NoKey(f"the source gives {quotation[:80]!r} for {found[-1][0] or 'something else'}, not for {slot.id}")
    return fitting[-1][1:]


def make_key(answer: str, slot: Requirement) -> Key:
    try:
        with rdBase.BlockLogs():
            key = _read(answer, slot)
    except Unreadable as why:
        raise NoKey(f"no {slot.kind} can be read from {answer[:80]!r}. {str(why).rstrip('.')}") from None
    if faults := key_faults(key):
        raise NoKey(faults[0])
    return key


def gives_away(words: str, original: str, answer: str, key: Key | None) -> bool:
    """Whether words written for the solver hold the answer, where the original question did not."""
    if isinstance(key, ChoiceKey):
        right = "|".join(re.escape(name) for label in key.correct for name in (label, key.options[label]))
        pattern = rf"{_TELLS}(?:{right})(?!\w|,? or |, | to )"
        return bool(right and re.search(pattern, words) and not re.search(pattern, original))
    if find(answer, words, _BEFORE, _AFTER) and not find(answer, original, _BEFORE, _AFTER):
        return True
    old = set(_tokens(original))
    new = [token for token in _tokens(words) if token not in old and re.search(r"\d|[A-Z].*[A-Z]|[a-z]1|-", token)]
    new += [words] if isinstance(key, EquationKey) and check(original, key).status != "correct" else []
    return key is not None and any(check(token, key).status == "correct" for token in new[:100])


def asked_unit(slot: Requirement) -> Unit | None:
    return exam_unit(slot.unit) if slot.unit else None


def options_of(slot: Requirement) -> dict[str, str]:
    return {option.label: option.text or option.label for option in slot.options} if slot.kind == "choice" else {}


def _read(answer: str, slot: Requirement) -> Key:
    match slot.kind:
        case "structure":
            smiles = Chem.MolToSmiles(read_structure(answer, r_groups=answer.count("*") == 1))
            return StructureKey(smiles=smiles, stereo=slot.stereo, tautomers=slot.tautomers)
        case "formula":
            formula = read_formula(answer)
            as_written = FormulaKey(formula=bare(answer))
            same = not key_faults(as_written) and check(str(formula), as_written).status == "correct"
            return as_written if same else FormulaKey(formula=str(formula))
        case "equation":
            reaction = read_equation(answer)
            as_typed = EquationKey(equation=" ".join(bare(answer).split()))
            return EquationKey(equation=str(reaction)) if key_faults(as_typed) else as_typed
        case "choice":
            options, order = options_of(slot), None if slot.order == "none" else slot.order
            if len(options) < 2:
                raise NoKey("a choice needs at least two options")
            return ChoiceKey(options=options, correct=read_choice(answer, options, order), order=order)
    return _number_key(answer, slot)


def _number_key(answer: str, slot: Requirement) -> NumberKey:
    asked = asked_unit(slot)
    quantity = read_number(answer, asked)
    value, step, unit = quantity.value, quantity.step, slot.unit or (quantity.unit.text if quantity.unit else None)
    if asked and quantity.unit:
        if (converted := convert(value, quantity.unit, asked)) is None:
            raise NoKey(f"the source's {answer[:80]!r} does not convert to {slot.unit}")
        value, step = float(f"{converted:.12g}"), convert(step, quantity.unit, asked, difference=True) or 0
    if unit is None and re.fullmatch(r"[-+]?\d{1,3}", bare(answer).rpartition("=")[2].strip()):
        return NumberKey(value=value, abs_tol=0)  # a count
    if unit and re.fullmatch(r"°\s?C|degC", unit):  # a share of a Celsius temperature means nothing
        return NumberKey(value=value, unit=unit, abs_tol=float(f"{2 * step:.3g}"))
    return NumberKey(value=value, unit=unit, rel_tol=TOLERANCE, abs_tol=float(f"{step / 2:.3g}"))


def _label(name: str) -> str:
    return rf"(?<![\w(]){re.escape(name)}\**(?::| =| is\b)"


def _tokens(text: str) -> list[str]:
    words = [word.strip(".,;:!?`'\"*") for word in text.split()]
    return [word[1:-1] if word.startswith("(") and word.endswith(")") else word for word in words]
