"""A formula as its atoms and charge."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from rdkit import Chem

STATE = re.compile(r" ?\((?:s|l|g|aq|cr|liq|gas|solid|liquid|ads|conc|dil|graphite|ℓ)\.?\)|[↑↓]")
_LONGEST = 200
_SHORTHAND = {
    "Me": "CH3", "Et": "C2H5", "iPr": "C3H7", "nBu": "C4H9", "tBu": "C4H9", "Bu": "C4H9", "Ph": "C6H5", "Bn": "C7H7",
    "Cp": "C5H5", "OAc": "C2H3O2", "AcO": "C2H3O2", "OTf": "CF3SO3", "(en)": "(C2H8N2)", "(py)": "(C5H5N)",
    "(bpy)": "(C10H8N2)", "(bipy)": "(C10H8N2)", "(phen)": "(C12H8N2)", "(acac)": "(C5H7O2)", "(ox)": "(C2O4)",
}  # fmt: skip
PLACEHOLDERS = frozenset("DLMRX")  # deuterium, and a ligand, a metal, a group or a halogen left open
_COUNT = r"\d{1,6}(?:\.\d{1,6})?"
_TOKEN = re.compile(
    rf"(?:(?P<symbol>(?:\^\d{{1,3}})?[A-Z][a-z]?)|(?P<close>[)\]}}]))(?P<count>{_COUNT})?"
    r"|(?P<open>[(\[{])|(?<=[\w)])[-=≡](?=[A-Z(])"
)
# Between digits a dot is a decimal point, unless a molecule of crystallisation follows it.
_ADDUCT = re.compile(
    r" ?[·*] ?|(?<!\d)\.|\.(?!\d)"
    rf"|(?:(?<=[2-9])|(?<=\d\d))\.(?=(?:{_COUNT}|\d/\d)(?:H2O|D2O|NH3|HCl|H2O2|SiO2|Al2O3|CO2|CH3OH|CH3CN)(?:$|[.·]))"
)
_CHARGE = re.compile(r"(?:\^\(?|\(| )(\d{1,2})?([-+])\)?$|\^?\(?([-+])(\d{1,2})\)?$|\^?(\+{2,4}|-{2,4})$")
_CLUSTERS = re.compile(r"H[23]\+|[NO]2\+|(?:I|Br|Cl|N|O)3-|I5-|(?:F|Cl|Br|I)2[-+]")


@dataclass(frozen=True)
class Composition:
    atoms: tuple[tuple[str, Fraction], ...]
    charge: int = 0

    def __str__(self) -> str:
        """In Hill order."""
        first = ("C", "H") if "C" in dict(self.atoms) else ()
        atoms = sorted(self.atoms, key=lambda atom: (atom[0] not in first, atom[0]))
        body = "".join(symbol + (f"{float(count):g}" if count != 1 else "") for symbol, count in atoms) or "e"
        size = str(abs(self.charge)) if abs(self.charge) > 1 else ""
        return body + (f"^{size}{'+' if self.charge > 0 else '-'}" if self.charge else "")


ELECTRON = Composition((), -1)


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Composition | None:
    """A formula in plain spelling (see `markup.plain`), or None if it is not one."""
    if len(text) > _LONGEST:
        return None
    text = STATE.sub("", text).strip()
    text = re.sub(r"^(?:cis|trans|fac|mer|[nαβγ])-|^·|\^?·$|·(?=[-+]$)", "", text)  # isomer prefixes and radical dots
    body, charge = _split_charge(text)
    atoms: Counter[str] = Counter()
    for index, part in enumerate(_ADDUCT.split(body)):
        times = re.match(rf"\(?(\d/[1-9]|{_COUNT})\)? ?", part) if index else None
        counts = _count(part[times.end() :] if times else part)
        if not counts:
            return None
        atoms.update({symbol: count * Fraction(times[1] if times else 1) for symbol, count in counts.items()})
    atoms = +atoms
    return (
        Composition(tuple(sorted((symbol, Fraction(count)) for symbol, count in atoms.items())), charge)
        if atoms
        else None
    )


def _split_charge(text: str) -> tuple[str, int]:
    if match := _CHARGE.search(text):
        signs = match[2] or match[3] or match[5]
        return text[: match.start()], int(match[1] or match[4] or len(signs)) * (1 if "+" in signs else -1)
    if not text.endswith(("+", "-")):
        return text, 0
    body, sign = text[:-1], 1 if text.endswith("+") else -1
    # With no caret, the last digit is the charge in Fe3+, SO42- and [Fe(CN)6]3-, but a count in NH4+, I3- and C5H11+.
    one_atom = re.fullmatch(r"[A-Z][a-z]?[1-7]", body) and not _CLUSTERS.fullmatch(text)
    two_digits = re.search(r"(?:(?<![HC\d])[2-9]|(?<!\d)[1-9]\d)[2-6]$", body)
    if one_atom or two_digits or re.search(r"\]\d$", body):
        return body[:-1], sign * int(body[-1])
    return body, sign


def _count(text: str) -> dict[str, Fraction] | None:
    text = re.sub("|".join(map(re.escape, _SHORTHAND)), lambda match: f"({_SHORTHAND[match[0]]})", text)
    groups: list[dict[str, Fraction]] = [{}]
    position = 0
    while position < len(text):
        if not (token := _TOKEN.match(text, position)):
            return None
        position = token.end()
        if token["open"]:
            groups.append({})
            continue
        if token["close"] and len(groups) > 1 and groups[-1]:
            inner = groups.pop()
        elif token["symbol"] and token["symbol"].lstrip("^0123456789") in _symbols():
            inner = {token["symbol"]: Fraction(1)}
        elif token["symbol"] or token["close"]:
            return None
        else:
            continue  # a bond
        for symbol, count in inner.items():
            groups[-1][symbol] = groups[-1].get(symbol, Fraction(0)) + count * Fraction(token["count"] or 1)
    return groups[0] if len(groups) == 1 and all(count < 10**9 for count in groups[0].values()) else None


@cache
def _symbols() -> frozenset[str]:
    return PLACEHOLDERS | {Chem.GetPeriodicTable().GetElementSymbol(number) for number in range(1, 119)}
