"""Of the values that a text mentions, which does it put forward as its answer?

Each kind's reader finds the mentions. The words around them decide the rest, in the same way for every kind.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from evalkit.chemo.checks.result import NothingFound, Unreadable
from evalkit.errors import listed

T = TypeVar("T")
_MOST_MENTIONS = 300


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


REFUSAL = _words(
    r"(?:\bcan ?not|can't|unable to|not possible to|impossible to|not able to) (?:be )?(?:\w+ly )?"
    r"(?:answer|determin|comput|calculat|provid|identif|solv|say|tell|giv|draw|decid)"
    r"|(?:\bnot|n't) (?:know|think|sure|believe)|\bno idea\b|\b(?:insufficient|not enough) (?:information|data)"
    r"|\A[\s*]*(?:unknown|undetermined|indeterminate|n/a)[ *]*[(.,;—-]"
)
_SENTENCE_END = re.compile(r"\n|(?<!e\.g)(?<!i\.e)(?<!approx)(?<!\bca)[.!?][*)]{0,3} +(?=[*(]{0,3}[A-Z])")
_DENIED_BEFORE = _words(
    r"(?:\bnot|n't|\bcannot|\bnever|rather than|instead of|≠|\bneither|\bnor|\bexcept|\bexcluding|\bunlike|rules? out"
    r"|anything but|other than|\bincluding)"
    r"(?: (?:be|equal|to|the|an?|options?|about|exactly|simply))*[ *(`]*$"
)
_DENIED_AFTER = _words(
    r"[ *)`]*(?:(?:is|are|was|would be|can be|[-:—]) (?:\w+ly )?"
    r"(?:wrong|incorrect|ruled out|excluded|impossible|unlikely|a (?:trap|distractor))"
    r"|(?:is|are) not\b|isn't|aren't|can ?not be|\((?:wrong|incorrect)\))"
)
_HEDGE = _words(
    r"\b(?:or|alternatively|maybe|perhaps|possibly|could|might|may be|otherwise|wait|actually"
    r"|(?:but|however,?) if|if not|(?<=\. )if)\b"
)
_BEFORE_OR = _words(r"[ *,`(]*or\b")
_EXPLAINS = _words(r"\b(?:because|since|as (?!well|the answer)|given|where|which|due to|assuming|using|based on)\b")
_ASIDE = _words(
    r"[ *(]*(?:note|n\.?b\b|check|verif|(?:with|using|if) (?:\w+ ){0,3}(?:substitute|fallback))|[ *]*\(.*\)[ .*]*$"
)
_SUPPOSES = _words(r"[ *(]*(?:if|had)\b")
_OPEN_ALTERNATIVE = _words(
    r"[ *,`(]*or (?!so\b|(?:its |the |an |any )?(?:other )?(?:equivalent|enantiomer|tautomer|resonance|multiple))"
)
_SETTLES = _words(
    r"\b(?:final|finally|answer|result|total|overall|conclu\w+|correct|best|choose|select|balanced|(?<!-)product"
    r"|we (?:get|find|obtain))\b"
)
_INFERS = _words(r"\b(?:therefore|thus|so|hence|giv(?:es|ing)|yields|leads to)\b|⇒")
_CONCLUDES = _words(f"{_SETTLES.pattern}|{_INFERS.pattern}")
_DECLARES = _words(r"\b(?:is|are) (?:the )?(?:correct|right|best|answer)\b")
_ADJOINS = _words(r"(?:[\s,;/&|*`]|\band\b)*")
_REACTANT_BEFORE = _words(
    r"\b(?:from|with|(?:hydrolysis|oxidation|reduction|treatment|reaction"
    r"|ester|salt|\w*mer|derivative|base|acid|anion|cation) of"
    r"|(?:reactant|starting material|substrate)(?: is|:)?)[ *`(]*$"
)
_REACTANT_AFTER = _words(r"[ *`)]*(?:→|gives|yields|forms|affords|produces|reacts|is (?:oxidi|reduc|conver|hydroly))")


@dataclass(frozen=True)
class Mention(Generic[T]):
    start: int
    end: int
    value: T
    doubt: int = 0
    """How unlike an answer it looks, by its form alone. Only the least doubtful mentions count."""
    worked_out: bool = False
    """It is the result of a line of working."""


def put_forward(text: str, mentions: Sequence[Mention[T]], *, marked: bool, what: str) -> list[Mention[T]]:
    """The mentions that the text offers as its answer, in order: at least one, and several if it hedges."""
    starts = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text) + 1]
    mentions = _not_denied(text, mentions[-_MOST_MENTIONS:])
    sentences: dict[int, list[Mention[T]]] = {}
    for mention in mentions:
        sentences.setdefault(bisect_right(starts, mention.start) - 1, []).append(mention)
    statements = [_Statement(text, starts[i], starts[i + 1], found) for i, found in sentences.items()]
    statements = [statement for statement in statements if not statement.refuses()]
    if not statements:
        raise NothingFound(f"No {what} is given.")
    statements = [s for s in statements if s is statements[0] or not _ASIDE.match(s.text)]
    if not marked:
        statements = [s for s in statements if s is statements[0] or not _SUPPOSES.match(s.text)]
    chosen = _of_marked(statements) if marked else _of_free_text(statements)
    if not marked and REFUSAL.search(text, chosen[-1].end):
        raise Unreadable("The reply ends by declining to answer.")
    candidates = [mention for statement in chosen for mention in statement.claims()]
    least = min(mention.doubt for mention in candidates)
    offered = _with_rivals(text, [mention for mention in candidates if mention.doubt == least], statements)
    if _OPEN_ALTERNATIVE.match(text, offered[-1].end):
        raise Unreadable("An alternative is offered in words that no rule can compare.", undecided=True)
    return offered


def only(text: str, offered: Sequence[Mention[T]], same: Callable[[T, T], bool], *, marked: bool) -> T:
    """The one value offered. Free text that holds several may still have an answer, which a judge could find."""
    if all(same(offered[0].value, other.value) for other in offered[1:]):
        return offered[0].value
    written = dict.fromkeys(text[mention.start : mention.end].strip("* ")[:60] for mention in offered)
    prose = not marked and not _HEDGE.search(text) and len(re.findall(r"\b[a-z]{3,}\b", text)) > 3
    raise Unreadable(f"Different answers are given with no choice made among them: {listed(written)}.", undecided=prose)


def is_reactant(text: str, start: int, end: int) -> bool:
    """Whether a compound is named as what a reaction starts from."""
    return bool(_REACTANT_BEFORE.search(before(text, start)) or _REACTANT_AFTER.match(text, end))


def before(text: str, position: int) -> str:
    return text[max(0, position - 50) : position]


@dataclass
class _Statement(Generic[T]):
    """A sentence or a line that mentions something."""

    whole: str
    start: int
    end: int
    mentions: list[Mention[T]]

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end].rstrip()

    @property
    def doubt(self) -> int:
        return min(mention.doubt for mention in self.mentions)

    def refuses(self) -> bool:
        refusal = REFUSAL.search(self.whole, self.start, self.end)
        return bool(refusal and refusal.start() <= self.mentions[0].start)

    def is_bare(self) -> bool:
        """It holds nothing but values."""
        edges = [self.start, *(edge for m in self.mentions for edge in (m.start, m.end)), self.end]
        around = " ".join(self.whole[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        return not re.search(r"[^\W\d]", re.sub(r"\b(?:and|or|SMILES)\b", "", around))

    def is_prose(self) -> bool:
        return len(re.findall(r"\b[a-z]{2,}\b", self.text)) >= 2 and not self.is_bare()

    def bold(self) -> list[Mention[T]]:
        spans = [m.span() for m in re.compile(r"\*\*[^*\n]+\*\*").finditer(self.whole, self.start, self.end)]
        return [mention for mention in self.mentions if any(start <= mention.start < end for start, end in spans)]

    def concludes(self) -> bool:
        return bool(_CONCLUDES.search(self.text) or self.mentions[-1].worked_out)

    def explains(self) -> bool:
        """After a value, it reads as a comment on that value."""
        settles = _SETTLES.search(self.text) or self.mentions[-1].worked_out or (self.concludes() and self.bold())
        return not settles and (self.is_prose() or bool(_INFERS.search(self.text)))

    def claims(self) -> list[Mention[T]]:
        """Its mentions, less those in a reason: "B, since ..." or "Since ..., B"."""
        first = next(mention for mention in self.mentions if mention.doubt == self.doubt)
        opening = _EXPLAINS.match(self.whole, self.start) and self.whole.rfind(", ", 0, self.mentions[-1].start)
        if opening and opening > self.start:
            return [mention for mention in self.mentions if mention.start > opening]
        reason = _EXPLAINS.search(self.whole, first.end, self.end)
        claims = [mention for mention in self.mentions if not reason or mention.start < reason.start()]
        last = self.mentions[-1]
        if reason and _CONCLUDES.search(self.whole, reason.end(), last.start):
            claims.append(last)
        return [mention for mention in self.bold() if mention in claims and mention.doubt == self.doubt] or claims


def _not_denied(text: str, mentions: Sequence[Mention[T]]) -> list[Mention[T]]:
    kept, denied_until = [], None
    for mention in mentions:
        also = denied_until is not None and re.fullmatch(r"[ *]*n?or[ *]*", text[denied_until : mention.start])
        if also or _DENIED_BEFORE.search(before(text, mention.start)) or _DENIED_AFTER.match(text, mention.end):
            denied_until = mention.end
        else:
            kept.append(mention)
    return kept


def _of_marked(statements: list[_Statement[T]]) -> list[_Statement[T]]:
    """A marked answer counts whole, except for prose that explains a value already given."""
    first, *rest = statements
    explained = not first.is_prose() and all(statement.is_prose() for statement in rest)
    return [first] if explained else statements


def _of_free_text(statements: list[_Statement[T]]) -> list[_Statement[T]]:
    """The conclusion; else an opening value that the rest explains; else everything, which then has to agree."""
    first, last = statements[0], statements[-1]
    likely = [statement for statement in statements if statement.doubt <= last.doubt or statement.concludes()]
    opens = (first.start == 0 and first.is_bare()) or _DECLARES.search(first.text)
    least = min(statement.doubt for statement in statements)
    if opens and all(s.explains() and not (s.concludes() and s.doubt < first.doubt) for s in statements[1:]):
        return [first]
    if not last.concludes() and last.doubt > least:
        likely = [statement for statement in statements if statement.doubt == least]
    *earlier, last = likely
    stands_out = (last.is_bare() and not any(s.is_bare() for s in earlier)) or (
        last.bold() and not any(s.bold() for s in earlier)
    )
    return [last] if last.concludes() or stands_out else likely


def _with_rivals(text: str, chosen: list[Mention[T]], statements: list[_Statement[T]]) -> list[Mention[T]]:
    """Adds what is listed beside the chosen mentions, or offered as an alternative, however doubtful it looks."""
    mentions = [mention for statement in statements for mention in statement.mentions]
    offered = {index for index, mention in enumerate(mentions) if mention in chosen}

    def listed_with_next(index: int) -> bool:
        gap = text[mentions[index].end : mentions[index + 1].start]
        return "\n" not in gap and bool(_ADJOINS.fullmatch(gap) or _BEFORE_OR.match(gap))

    for index in range(min(offered) + 1, len(mentions)):
        hedged = _HEDGE.search(text, mentions[index - 1].end, mentions[index].start)
        if hedged or (index - 1 in offered and listed_with_next(index - 1)):
            offered.add(index)
    for index in reversed(range(max(offered))):
        restated = re.fullmatch(r"[ *]*\([ *]*", text[mentions[index].end : mentions[index + 1].start])
        if index + 1 in offered and (restated or listed_with_next(index)):
            offered.add(index)
    return [mentions[index] for index in sorted(offered)]
