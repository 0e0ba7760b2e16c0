"""Reads the structure that a reply gives: a SMILES, an InChI or, with OPSIN, a name."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from rdkit import Chem

from evalkit.chemo.checks.final_answer import Answer, final_answer
from evalkit.chemo.checks.markup import bare
from evalkit.chemo.checks.molecule import leaves_tautomer_open, parse_structure
from evalkit.chemo.checks.opsin import opsin_available, resolve
from evalkit.chemo.checks.read_formula import trimmed
from evalkit.chemo.checks.result import NothingFound, Unreadable
from evalkit.chemo.checks.stance import REFUSAL, Mention, before, is_reactant, only, put_forward

_MOST_WORDS = 40  # that are parsed, counted from the end
_FEW_WORDS = 8
_WORD = re.compile(r"\*\*|InChI=[^\s`\"*]+(?:\*(?!\*)[^\s`\"*]+)*|(?:(?!\*\*)[^\s`\"“”,;|{}$—])+")
_ATOM = r"\[[^\[\]]*\]?|Cl|Br|Me|Et|Ph|R'*|[BCNOPSFIbcnops*]"
_SMILES = re.compile(rf"(?:{_ATOM})(?:{_ATOM}|->|<-|[\d()=#:/\\.%+@-])*+")
_PROSE = re.compile(r"\w|[A-Z]?[a-z]+|(?:[A-Z][a-z]?\d*){1,3}(?<=\d)|ON|OF|IS|IN|SO|NO|NB|[IV]+|Cl|Br|R'*|\W+")
_SHORTHAND = re.compile(r"[A-Z][-=#]?[A-Z]|PCC|CIP")  # valid SMILES, but in prose a bond or an abbreviation
_CHEMICAL_WORD = re.compile(
    r"\b(?!(?:none|done|gone|someone|anyone|alone|determine|provide|decide|side|state|calculate|late|unfortunate"
    r"|intermediate|accurate|appropriate|indicate|generate|fine|line|suppose|propose|those|whose|close|choose)\b)"
    r"[a-z]*[a-z]{2}(?:[aeiy]ne|ol|ole|one|[ae]nal|yde|ose|ium|ide|[ai]te|yl|rin|lin|cin|gen|urea|phor|uran)\b"
    r"|\b(?:acid|water|urea|ammonia|ether|ester|cation|anion|radical|ring|carbon|sulfur|iron|zinc|copper|silver)\b"
    r"|\d-(?:[a-z]*ol|[a-z]*one|yl|ium|[a-z]*ene?)\b|benz|chlor|brom|fluor|cyclo|phen[aoy]|ethyl|oxy"
    r"|(?-i:CH[23]\(?[A-Z=-]|COOH|H\d+OH)",
    re.IGNORECASE,
)


def read_structure(reply: str, groups: Mapping[str, str] | None = None, *, r_groups: bool = False) -> Chem.Mol:
    """`r_groups` says that the question has some, so that the stars of *CC* are not Markdown."""
    answer = final_answer(reply)
    text = _without_markup(answer.text, r_groups)
    try:
        offered = put_forward(text, list(_mentions(text, groups)), marked=answer.marked, what="structure")
    except NothingFound:
        if not _CHEMICAL_WORD.search(bare(text)) or REFUSAL.search(text):
            raise
        return _named(answer)
    mol = only(text, offered, _same, marked=answer.marked)
    if mol is None:
        raise Unreadable(f"{text[offered[0].start : offered[0].end][:80]} is not a valid SMILES or InChI.")
    return mol


def _same(one: Chem.Mol | None, other: Chem.Mol | None) -> bool:
    if one and other and (leaves_tautomer_open(one) or leaves_tautomer_open(other)):
        return bool(Chem.MolToInchi(one) == Chem.MolToInchi(other))
    return (one and Chem.MolToSmiles(one)) == (other and Chem.MolToSmiles(other))


def _without_markup(text: str, r_groups: bool) -> str:
    """Gentler than `markup.plain`, since a SMILES has backslashes, stars and dashes of its own."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"```\w*\n|</?(?i:smiles|code|b)>", " ", text)
    # CO is no word of its own in \text{CO}_2 or in CH_3{-}CO{-}CH_3.
    text = re.sub(r"\}(?=[_^])|\{([-=])\}", r"\1", text)
    text = re.sub(
        r"\\(?:text(?!back)[a-z]*|math[a-z]+|ce|boxed|smiles|chemfig)\{|\\[()](?![A-Z=])|\\[\[\]](?=\s|$)", " ", text
    )
    text = re.sub(r"\\(?:text)?backslash(?:\{\}| )?|\\\\", r"\\", text)
    text = re.sub(r"\\([#%_*])", r"\1", text).replace("≡", "#").replace(">>", " → ")
    text = re.sub(r"(?<=[\w\])])[−–](?=\])|(?<=\s)-+>(?=\s)", lambda match: "-" if len(match[0]) == 1 else "→", text)
    text = re.sub(r"(?i)(SMILES\**[:=]|\b[A-Z]:(?=[A-Z\[]{2}))", r"\1 ", text)
    text = re.sub(r"(?<!\w)'([^\s']+)'(?!\w)|(?<!\S)_([^\s_]+)_", r"`\1\2`", text)
    return text if r_groups else re.sub(r"(?<![^\s(])\*([^\s*]+)\*(?![^\s.,)])", r"\1", text)


def _mentions(text: str, groups: Mapping[str, str] | None) -> Iterator[Mention[Chem.Mol | None]]:
    words = [(match, trimmed(match[0])) for match in _WORD.finditer(text)]
    words = [(match, word) for match, word in words if word.startswith("InChI=") or _SMILES.fullmatch(word)]
    found = False
    for match, word in words[-_MOST_WORDS:]:
        start = match.start() + match[0].find(word)
        end = start + len(word)
        left = before(text, start)
        set_apart = left.endswith("`") or bool(re.search(r"(?i)SMILES(?: string)?(?: is)?[\s:=*]*$", left))
        alone = not re.search(r"\w", text[:start] + text[end:])
        if is_reactant(text, start, end) or word in ("*", "**"):
            continue
        if _PROSE.fullmatch(word) and not alone and not (set_apart and not re.match(r" [a-z]", text[end:])):
            listed = re.search(r"(?:\bor|[A-Z)\]\d`],?(?: and)?) \**$", left) and re.match(
                r"[ *.]*(?:\n|$)", text[end:]
            )
            if listed and found and word.isalpha() and (mol := parse_structure(word)):
                yield Mention(start, end, mol, doubt=3)
            continue
        shorthand = _SHORTHAND.fullmatch(word) and not set_apart and len(text.split()) > _FEW_WORDS
        if shorthand or re.compile(r" (?:group|bond|double|triple|stretch|ring|moiety|unit)").match(text, end):
            continue
        mol = parse_structure(word, groups)
        if mol or set_apart or not word.isalpha():
            found = True
            yield Mention(start, end, mol, doubt=0 if set_apart else 1 if mol or len(word) > 8 else 2)


def _named(answer: Answer) -> Chem.Mol:
    if not opsin_available():
        raise Unreadable("The structure is given by a name or in words, and OPSIN is not in use.", undecided=True)
    text = re.sub(r"[*_]", "", bare(answer.text))
    name = [text, *re.findall(r"(?i)\b(?:name|IUPAC): *(\S.*)", text)][-1].rstrip(". ")
    name = re.sub(r"^(?:[^\n:=]{1,40}(?::| =| is) )+(?:the |an? )?", "", name)
    # "A (B)" and "A or B" are one answer only if both are names of one compound.
    names = re.split(r",? or | \((?=[a-z\d][^()]{3,}\)$)", name)
    names[-1] = trimmed(names[-1]) if len(names) > 1 else names[-1]
    mols = [parse_structure(resolve(name) or "") for name in names[:5]]
    if len(names) > 5 or not all(mols):
        raise Unreadable("The structure is given in words that OPSIN cannot resolve.", undecided=True)
    if not all(_same(mols[0], mol) for mol in mols):
        raise Unreadable("Different compounds are named with no choice made among them.")
    return mols[0]
