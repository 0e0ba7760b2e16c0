"""An equation as amounts of species, and the parser of one line of it."""

import ast
import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from evalkit.chemo.checks.composition import ELECTRON, STATE, Composition, parse_formula
from evalkit.chemo.checks.markup import plain
from evalkit.chemo.checks.read_formula import trimmed

Species = Composition | str
Side = tuple[tuple[Fraction, Species], ...]

_MOST_TERMS = 30
_MOST_ARROWS = 100
_TERM = re.compile(r"(?:\(?(?P<amount>\d{1,9}(?:/[1-9]\d{0,8}|\.\d{1,9})?)\)? ?)?(?P<species>\S+(?: \d?[-+])?)")
_ENERGY = re.compile(
    r" ?\+ ?(?:heat|energy|light|hν|hv|h ν|Δ|Q|[\d.]+ ?k(?:J|cal)\S*)(?!\w)|\b(?:heat|light|hν|hv) ?\+ ?"
)
# A plus sign is a charge unless a term follows it.
_PLUS = re.compile(
    r"(?<!\^)(?: \+ ?|\+(?=[\d(\[A-Ze])(?!\d(?:$|[ +])))|(?<=\^[-+])\+|(?<=[^\s^])\+ (?=[\d(\[A-Z])(?<!\^\d\+ )"
)
_LOSES_ELECTRONS = re.compile(r" - ?(\d* ?e\^?-?)(?= |$)")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
# Two expressions that agree at these unrelated values are taken to be equal.
_TRIAL_VALUES = (1009, 10007, 211, 50021, 3571, 401)


@dataclass(frozen=True)
class Reaction:
    reactants: Side
    products: Side

    def __str__(self) -> str:
        sides = (self.reactants, self.products)
        return " -> ".join(" + ".join(f"{n} {what}".removeprefix("1 ") for n, what in side) for side in sides)

    @property
    def net(self) -> dict[Species, Fraction]:
        """What is made (positive) and used (negative). Spectators and catalysts cancel."""
        change: dict[Species, Fraction] = {}
        for sign, side in ((-1, self.reactants), (1, self.products)):
            for amount, species in side:
                change[species] = change.get(species, Fraction(0)) + sign * amount
        return {species: amount for species, amount in change.items() if amount}

    def is_multiple_of(self, other: "Reaction") -> bool:
        mine, theirs = self.net, other.net
        ratios = {mine[species] / theirs[species] for species in mine} if mine.keys() == theirs.keys() else set()
        return len(ratios) == 1 and ratios.pop() > 0

    def unbalanced(self) -> list[str]:
        """The elements that do not balance, and "charge" if that does not. Named species cannot be tested."""
        excess: defaultdict[str, Fraction] = defaultdict(Fraction)
        for species, amount in self.net.items():
            if isinstance(species, str):
                return []
            for name, count in (*species.atoms, ("charge", Fraction(species.charge))):
                excess[name] += amount * count
        return sorted(name for name, count in excess.items() if count)


def equation_text(text: str, variables: Sequence[str] = ()) -> str:
    """Plain text without state symbols or heat, and with numbers in place of the variables."""
    text = _ENERGY.sub("", STATE.sub("", plain(text).replace("**", "")))
    text = re.sub(r" ?\n ?(?=[+→] )|(?<= [+→]) ?\n ?", " ", text)  # an equation that runs over a line end
    text = re.sub(r"(?<=[\w)\]+-]) \([A-Z]\)", "", text)  # the exam's letter for a compound
    text = re.sub(r"(?<=(?<![\w.])\d),(?=\d)", ".", text)
    text = re.sub(r"(?<=\S) [v^](?= |$)", "", text)  # mhchem's marks for a precipitate and a gas
    text = re.sub(r" -{1,3} ?[(\[]?[^\s→][^→\n-]{0,30} → ", lambda m: m[0] if m[0][2] != "-" else " → ", text)
    text = re.sub(r"(?<=[\w)\]]) ?· ?([\d./]*) ?(?=[A-Z(])", r"·\1", text)
    return _substitute(text, dict(zip(variables, _TRIAL_VALUES, strict=False))) if variables else text


def find_reactions(text: str, names: Sequence[str] = ()) -> Iterator[tuple[int, int, Reaction | None]]:
    """Where each equation of an `equation_text` starts and ends; None for one that has an arrow and does not parse."""
    lines = [line for line in re.finditer(r"[^\n]+", text) if re.search("[→←=]", line[0])]
    arrows = [
        (line, arrow) for line in lines for arrow in re.finditer("[→←]" if re.search("[→←]", line[0]) else "=", line[0])
    ]
    for line, arrow in arrows[-_MOST_ARROWS:]:
        left, right = line[0][: arrow.start()].rstrip(), line[0][arrow.end() :].lstrip()
        reactants, left_length = _side_ending(re.split("[→←]", left[-400:])[-1], names)
        products, right_length = _side_opening(right[:400], names)
        start, end = line.start() + len(left) - left_length, line.end() - len(right) + right_length
        if lost := _LOSES_ELECTRONS.search(text, start, line.start() + len(left) + 1):
            products += _side(lost[1], ())
        if reactants and products:
            yield start, end, Reaction(products, reactants) if arrow[0] == "←" else Reaction(reactants, products)
        elif arrow[0] != "=":
            yield start, end, None


def _side_ending(text: str, names: Sequence[str]) -> tuple[Side, int]:
    """The longest side that the text ends with, unless a plus sign shows that there is more to it."""
    for edge in re.finditer(r"(?<![^\s(:|\"])(?=\S)", text):
        if side := _side(_LOSES_ELECTRONS.sub("", text[edge.start() :]), names):
            cut_short = re.search(
                r"(?:[+/×]|(?<![\w)])[a-z]|\d\)(?<!^\d\))(?<!^\(\d\))) ?$|[\w\]]\($", text[: edge.start()]
            )
            return () if cut_short else side, len(text) - edge.start()
    return (), 0


def _side_opening(text: str, names: Sequence[str]) -> tuple[Side, int]:
    for edge in reversed(list(re.finditer(r"(?<=\S)(?=[\s,;|\"]|$)", text))):
        written = text[: edge.start()]
        written = written[: len(written) - len(written.split()[-1])] + _without_closers(written.split()[-1])
        if side := _side(written, names):
            other = re.fullmatch(r" \(?or (.*?)[). ]*", text[len(written) :])
            cut_short = re.match(r" ?\+", text[len(written) :]) or (other and _side(other[1], names))
            return () if cut_short else side, len(written)
    return (), 0


def _without_closers(word: str) -> str:
    return word.rstrip(".,;") if word.startswith("(") else trimmed(word)


def _side(text: str, names: Sequence[str]) -> Side:
    """Empty unless every term parses."""
    side = []
    for written in _PLUS.split(text.strip(), maxsplit=_MOST_TERMS):
        term = _TERM.fullmatch(written.strip())
        species = term and _species(term["species"], names)
        if not term or not species or not (amount := Fraction(term["amount"] or 1)):
            return ()
        side.append((amount, species))
    return tuple(side)


def _species(text: str, names: Sequence[str]) -> Species | None:
    if text.replace("_", "") in names:
        return text.replace("_", "")
    return ELECTRON if re.fullmatch(r"e(?:\^?-)?", text) else parse_formula(text)


def _substitute(text: str, values: dict[str, int]) -> str:
    letters = re.escape("".join(values))
    piece = rf"(?:[\d{letters}/]|\.(?=\d))"
    bracketed = rf"\((?:{piece}|[-+*· ]|\((?:{piece}|[-+*· ]){{1,30}}\)){{1,40}}\)"

    def evaluated(match: re.Match[str]) -> str:
        if not set(match[0]) & set(values):
            return match[0]
        source = re.sub(rf"(?<=[\d{letters})]) ?(?=[{letters}(])", "*", match[0].lstrip("_").replace("·", "*"))
        with suppress(SyntaxError, KeyError, ZeroDivisionError, ValueError):
            return str(_arithmetic(ast.parse(source, mode="eval").body, values))
        return match[0]

    text = re.sub(rf"_([\d{letters}]{{1,3}}[-+][\d{letters}]{{1,3}})", r"(\1)", text)
    return re.sub(rf"(?:_|(?<![a-z]))(?:{piece}|{bracketed}){{1,12}}(?![a-z])", evaluated, text)


def _arithmetic(node: ast.expr, values: dict[str, int]) -> Fraction:
    match node:
        case ast.Constant(int(number) | float(number)):
            return Fraction(str(number))
        case ast.Name(name):
            return Fraction(values[name])
        case ast.BinOp(left, sign, right):
            return Fraction(_OPERATORS[type(sign)](_arithmetic(left, values), _arithmetic(right, values)))
    raise ValueError("not arithmetic")
