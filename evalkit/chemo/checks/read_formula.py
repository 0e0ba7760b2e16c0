"""Reads the formula that a reply gives."""

import re
from collections.abc import Iterator

from evalkit.chemo.checks.composition import PLACEHOLDERS, STATE, Composition, parse_formula
from evalkit.chemo.checks.final_answer import final_answer
from evalkit.chemo.checks.markup import plain
from evalkit.chemo.checks.molecule import molecular_formula, parse_structure
from evalkit.chemo.checks.result import NothingFound, Unreadable
from evalkit.chemo.checks.stance import Mention, before, is_reactant, only, put_forward

_WORD = re.compile(r"\*\*|(?:(?!\*\*)[^\s,;:!?\"'|—/]|(?<=\d)/(?=\d))+(?: \d[-+](?=[.,*]|\s*$| [a-z(]))?")
_ENGLISH = re.compile(r"[A-Z]|In|As|At|No|He|Be|Am|Me|OK|NB|UV|IR|NMR|[IV]+")
_NOT_A_FORMULA = re.compile(r"\w*\([IV]+\)\w*|[IV]{2,}|SMILES|SN[12]|Ph|pH")
_LABEL_AFTER = re.compile(r"\)?\** ?(?::|=| is\b|[.)] \S|\(\**[A-Z\[])")
_LABEL_BEFORE = re.compile(r"(?:\b(?:compound|gas|salt|solid|species|substance|product|step) \**|\d )$", re.IGNORECASE)


def read_formula(reply: str) -> Composition:
    answer = final_answer(reply)
    text = STATE.sub("", plain(answer.text))
    text = re.sub(r" (?=\^\d?[-+])", "", text).replace("^.", "·")
    text = re.sub(r"(?<=[\w)\]]) ?([·*]) ?([\d./]*) ?(?=[A-Z(])", r"\1\2", text)
    text = re.sub(r"(?<![\w)\]])([A-Z])=(?=\S)", r"\1 = ", text)
    offered = put_forward(text, list(_mentions(text)), marked=answer.marked, what="formula")
    formula = only(text, offered, lambda one, other: one == other, marked=answer.marked)
    if formula is None:
        raise NothingFound(f"{text[offered[0].start : offered[0].end][:60]} is not a formula, or lacks its charge.")
    if re.compile(r" ?[·*] ?[a-z]").match(text, offered[-1].end):
        raise Unreadable("The number of molecules of crystallisation is left open.")
    return formula


def trimmed(word: str) -> str:
    """Without the punctuation and the brackets of the sentence around it."""
    word = word.rstrip(".,;:!?")
    if word.startswith("(") and (word.count("(") > word.count(")") or re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", word)):
        word = word[1:]
    return word[:-1].rstrip(".") if word.endswith(")") and word.count(")") > word.count("(") else word


def _formula_of(word: str) -> Composition | None:
    """CCO is a SMILES and not C2O: it repeats carbon and has no hydrogen."""
    looks_like_smiles = "H" not in word and len(re.findall("C(?![a-z])", word)) > 1
    mol = parse_structure(word) if looks_like_smiles else None
    return molecular_formula(mol) if mol else parse_formula(word)


def _mentions(text: str) -> Iterator[Mention[Composition | None]]:
    for match in _WORD.finditer(text):
        word = trimmed(match[0])
        start = match.start() + match[0].find(word)
        end = start + len(word)
        alone = not re.search(r"\w", text[:start] + text[end:])
        if word in PLACEHOLDERS or (_NOT_A_FORMULA.fullmatch(word) and word != "I") or is_reactant(text, start, end):
            continue
        formula = _formula_of(word)
        if formula and not formula.charge and text.startswith((" anion", " cation"), end):
            yield Mention(start, end, None)
        elif formula is None:
            if re.fullmatch(r"[(\[]?[A-Z][a-z]?[\d(A-Z][\w()\[\]^+·.-]*", word) and re.search(r"\d", word):
                yield Mention(start, end, None, doubt=2)
        elif alone or not _ENGLISH.fullmatch(word):
            yield Mention(start, end, formula, doubt=0)
        elif not (
            _LABEL_AFTER.match(text, end)
            or _LABEL_BEFORE.search(before(text, start))
            or re.compile(r"'| (?!or\b|and\b)[a-z]|, [a-z]").match(text, end)
        ):
            yield Mention(start, end, formula, doubt=1)
