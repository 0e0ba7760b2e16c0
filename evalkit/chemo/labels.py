"""Finds where a reply names an answer, as in `**Compound A:** ...`, through Markdown and LaTeX."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

_MARKUP = r"[*_$`{}]|\\(?:text(?:bf|it)?|math(?:rm|bf|it)|ce|boxed|q?quad)\b|\\[(),; ]|&(?==)"
_GAP = rf"(?:{_MARKUP}|[ \t‐‑–⁻-]){{0,20}}+"
_SPACE = rf"(?:{_MARKUP}|[ \t]){{0,20}}+"
_LINE_START = r"^(?:[ \t>#|•]|[*+-](?=[ \t])){0,20}+-??(?:(?:\*\*)?(?:\d{1,2}[.)]|\([a-z]{1,3}\))[ \t]++)?"
_IN_LINE = r"(?<=[,;])[ \t]{1,3}(?:and )?"
_IN_PROSE = r"(?<=[,;.:])(?:[ \t]{1,3}|(?=\\))(?:and )?| and "
_NOUNS = (
    "the|of|for|and|so|thus|therefore|final|answer|structure|formula|smiles|value|identity|compound|molecule|species"
    "|intermediate|product|complex|ion|cation|anion|gas|salt|element|metal|ligand|isomer|equation|reaction|fragment|formation"
)
_ASIDE = rf"(?:(?:\([^\n]{{0,80}}?\)|\[[^\n\]]{{0,40}}\]){_SPACE})??"
_SIGN = r"[:：|]|=(?=[ \t\d.\\$−-])|(?<![CNOSP])="  # the SMILES C=C does not name the answer C
_PROSE_SIGN = rf"{_SIGN}|≈|\\approx\b|[–—-][ \t]|(?:is|are)\b:?|$"
_AFTER_ITEM = r"|(?<=[a-z]\))"  # "(b)" needs no sign
_SIGNED = re.compile(r"(?:[:：|=≈]|approx|[–—-][ \t]|\bis|\bare)$")
_VERB = re.compile(r"\b(?:is|are)$")
_SENTENCE_END = re.compile(r"(?<=\S)(?<![:\[])(?<!\$\$)[ \t]*\n|\. ")
_PARAGRAPH_END = re.compile(r"(?<=\S)[ \t]*\n[ \t]*\n")
_MOST_LABELS = 500  # in prose, where sections may overlap
_LOOKALIKES = {"-": "[-−–⁻]", "+": "[+⁺]", "^": r"\^?", "'": r"(?:['′’]|\^?\{?\\prime)"}
_SUBSCRIPTS, _SUPERSCRIPTS = "₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹"


@dataclass(frozen=True)
class Section:
    """The text from a label up to that of another answer."""

    name: str
    text: str
    start: int
    in_passing: bool = False
    """A sentence such as "A is ...", which may say something else than what A is."""


def sections(text: str, names: Mapping[str, Sequence[str]], *, prose: bool) -> list[Section]:
    """Cut `text` at each label. `names` maps an answer to its spellings; `prose` allows labels such as "Gas A is"."""
    spellings = sorted(dict.fromkeys(s for own in names.values() for s in own), key=len, reverse=True)
    if not spellings:
        return []
    matches = _pattern(tuple(spellings), prose).finditer(text)
    # A name alone on its line is a heading, but one that merely ends a line is not.
    labels = [m for m in matches if _SIGNED.search(m[0]) or not m.start() or text[m.start() - 1] == "\n"]
    found = []
    next_label = len(text)
    ends = dict.fromkeys(names, len(text))
    for label in reversed(labels[-_MOST_LABELS:] if prose else labels):
        in_passing = bool(_VERB.search(label[0]))
        named = [name for name in names if spellings[(label.lastindex or 1) - 1] in names[name]]
        own = text[label.end() : next_label if in_passing else ends[named[0]]]
        if in_passing:
            own = _SENTENCE_END.split(own, maxsplit=1)[0]
        elif prose and label[0].endswith(("=", "≈", "approx")):
            own = _PARAGRAPH_END.split(own, maxsplit=1)[0]
        found += [Section(name, _mend(label[0], own), label.start(), in_passing) for name in named]
        next_label = label.start()
        # A sentence about another answer does not end a passage, but "A = ..., B is ..." does.
        if not in_passing or text.endswith((",", ";"), 0, label.start()) or " and " in label[0]:
            ends |= {name: label.start() for name in names if not (prose and name in named)}
    return found[::-1]


@lru_cache(maxsize=512)
def _pattern(spellings: tuple[str, ...], prose: bool) -> re.Pattern[str]:
    folded = [spelling.casefold() for spelling in spellings]
    either = "|".join(f"({_spelt(s, any_case=folded.count(s.casefold()) == 1, prose=prose)})" for s in spellings)
    start = rf"(?:{_LINE_START}|{_IN_PROSE if prose else _IN_LINE}){_SPACE}"
    nouns = rf"(?:(?i:{_NOUNS})\b{_SPACE}){{0,5}}?"
    end = f"{_SPACE}{_ASIDE}(?:{_PROSE_SIGN}){_AFTER_ITEM}" if prose else f"{_SPACE}{_ASIDE}(?:{_SIGN})"
    return re.compile(rf"{start}{nouns}(?:{either})(?![^\W_])(?:{end})", re.MULTILINE)


def _spelt(name: str, *, any_case: bool, prose: bool) -> str:
    """A pattern for the name. In prose, a symbol keeps its case: m is not M."""
    pieces = []
    for piece in re.findall(r"[A-Za-z]+|^-|-$|[^\s_$*`{}-]", name) or [name]:
        if len(piece) == 1 and (title := unicodedata.name(piece, "")).startswith("GREEK"):
            pieces.append(rf"(?:{piece}|\\?(?:var)?(?i:{title.split()[-1].replace('LAMDA', 'LAMBDA')}))")
        elif piece in _LOOKALIKES:
            pieces.append(_LOOKALIKES[piece])
        elif piece.isascii() and piece.isdigit():
            pieces.append(f"[{piece}{_SUBSCRIPTS[int(piece)]}{_SUPERSCRIPTS[int(piece)]}]")
        elif any_case and piece.isalpha() and (len(piece) > 2 or not prose):
            pieces.append(f"(?i:{piece})")
        else:
            pieces.append(re.escape(piece))
    return (_SPACE if name.endswith("-") else _GAP).join(pieces)


def _without_unopened_brace(text: str) -> str:
    depth = 0
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return text[: brace.start()] + text[brace.end() :]
    return text


def _mend(label: str, rest: str) -> str:
    """Balance the markup that the label opened."""
    line, newline, below = rest.partition("\n")
    for _ in range(label.count("{") - label.count("}")):
        line = _without_unopened_brace(line)
    for mark in ("**", "__", "`"):
        if label.count(mark) % 2:
            line = line.strip()
            line = line.removeprefix(mark) if line.startswith(mark) else "".join(line.rsplit(mark, 1))
    if label.count("$") % 2:
        line = line.lstrip()[1:] if line.lstrip().startswith("$") else f"${line.lstrip()}"
    elif label.count("\\(") > label.count("\\)"):
        line = f"\\({line.lstrip()}"
    if label.endswith("|"):
        line = "\n".join(cell.strip() for cell in line.split("|") if cell.strip())
    return line.strip() + newline + below if newline else line.strip().removesuffix(",")
