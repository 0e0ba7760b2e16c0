"""Reads the options that a reply picks, by label or by text. It is told the options, but not which are right."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from evalkit.chemo.checks.final_answer import final_answer
from evalkit.chemo.checks.markup import bare, plain
from evalkit.chemo.checks.result import Unreadable
from evalkit.chemo.checks.stance import Mention, before, only, put_forward

Labels = tuple[str, ...]

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "π": "pi", "σ": "sigma"}
_EDGE_BEFORE = r"(?<![\w°^'/])(?<!\d[.])(?<![\w)][-=])"
_EDGE_AFTER = r"(?![\w^']|\.\d|[-=][\w(]|/[a-z])"
_LISTS = re.compile(r"(?:[\s,;&+*.:()\[\]|\"<>→-]|\b(?:and|also|then|as well as|options?|both)\b|\d[.)] )*", re.I)
_COMMENT = re.compile(r"\([^()]*\)|(?<=^)[^\n]*(?=\n)")
_DENIES = re.compile(r"\b(?:not|no|wrong|incorrect|false|or|maybe)\b|n't", re.IGNORECASE)
_RULED_OUT = re.compile(r" \([A-Z]\w* (?<!It )(?<!This )(?:would|will|does|do|can) ?n[o']t\b[^()]*\)")
_ENGLISH = re.compile(r" (?!(?:and|or|is|are|because|since|as|but|only|nor|then|seems|would be)\b)[a-z]")
_NAMED = re.compile(r"(?:\b(?:options?|choices?|statements?)[ *]*\(?|\()$", re.IGNORECASE)
_SHORT_REPLY = 20  # words
_POINTS_BEFORE = re.compile(
    r"(?:^|\n|\*\*|:|\b(?:is|are|be|so|thus|hence|therefore|choose|select|pick|options?|choices?),?)[ *(]*$",
    re.IGNORECASE,
)
_POINTS_AFTER = re.compile(r"[*)]* (?:is|are) (?:the )?(?:correct|right|best|answer)")
_TICK = re.compile(r"[☑☒✓✔✅■]|\[[xX]\]")
_NO_TICK = re.compile(r"[☐□✗✘❌]|\[ \]")
_VERDICT = re.compile(r"(?:[:|=→—-]|\bis)[ *]*(?:(yes|true|correct)|no|false|incorrect)\b(?! [a-z])", re.IGNORECASE)
_NOTHING = re.compile(r"\W*(?:none|neither)(?: of (?:them|these|the (?:above|options)))?\W*", re.IGNORECASE)
_FALLING = re.compile(r"\b(?:decreasing|descending|(?:highest|largest|strongest|most \w+|most) (?:first|to))\b", re.I)
_RISING = re.compile(r"\b(?:increasing|ascending|(?:lowest|smallest|weakest|least \w+|least) (?:first|to))\b", re.I)


@dataclass(frozen=True)
class _Item:
    start: int
    end: int
    label: str
    by_label: bool
    known: bool = True


def read_choice(reply: str, options: Mapping[str, str], order: str | None = None) -> Labels:
    """The labels picked: in the options' order or, for a ranking, running as `order` says."""
    answer = final_answer(reply)
    text = _RULED_OUT.sub("", _spelling(plain(answer.text)))
    items = _items(text, options)
    if order is None and (ticked := _ticked(text, items, options)) is not None:
        return _in_order_of(options, ticked)
    if not items and _NOTHING.fullmatch(text):
        return ()
    in_passing = not answer.marked and len(text.split()) > _SHORT_REPLY
    mentions = []
    for run in _runs(text, items, comments=answer.marked or order is not None):
        labels = _ranking(text, run, order) if order else _in_order_of(options, [item.label for item in run])
        doubt = 2 * (not any(item.by_label for item in run)) + (order is not None and len(labels) < len(options))
        if in_passing and any(item.by_label for item in run) and not _pointed_at(text, run):
            continue
        if any(item.known for item in run) or not re.search(r"\w", text[: run[0].start] + text[run[-1].end :]):
            mentions.append(Mention(run[0].start, run[-1].end, (labels, _conflict(text, run)), doubt))
    offered = put_forward(text, mentions, marked=answer.marked, what="option")
    labels, conflict = only(text, offered, lambda one, other: one == other, marked=answer.marked)
    if conflict:
        raise Unreadable(conflict)
    return labels


def _pointed_at(text: str, run: list[_Item]) -> bool:
    """In long free text a lone letter is more often a variable or a unit than a pick."""
    left, right = before(text, run[0].start), text[run[-1].end : run[-1].end + 40]
    return len(run) > 1 or bool(_POINTS_BEFORE.search(left) or _POINTS_AFTER.match(right))


def _spelling(text: str) -> str:
    return re.sub(f"[{''.join(_GREEK)}]", lambda match: _GREEK[match[0]], re.sub(r"(?<=\w)_(?=\w)", "", text))


def _in_order_of(options: Mapping[str, str], labels: list[str]) -> Labels:
    return tuple(label for label in dict.fromkeys([*options, *labels]) if label in labels)


def _items(text: str, options: Mapping[str, str]) -> list[_Item]:
    """Every label and option text in the text. Where two overlap the longer counts, and then the label."""
    labels = {_spelling(bare(label)): label for label in options}
    found = [*_labels(text, labels), *_texts(text, options)]
    items: list[_Item] = []
    taken: set[int] = set()
    for item in sorted(found, key=lambda item: (item.start - item.end, not item.known, not item.by_label)):
        if taken.isdisjoint(range(item.start, item.end)):
            taken.update(range(item.start, item.end))
            items.append(item)
    if not any(item.known for item in items):
        items = list(_letters(text, labels)) or items
    return sorted(items, key=lambda item: item.start)


def _labels(text: str, labels: Mapping[str, str]) -> Iterator[_Item]:
    """Also what looks like a label and is none, so that "A, E" is not read as A."""
    shapes = {re.sub(r"\d+", r"\\d+", re.escape(label)) for label in labels}
    shapes |= {"[A-Z]" for label in labels if re.fullmatch("[A-Z]", label)}
    pattern = "|".join(sorted(shapes, key=lambda shape: (-len(shape), shape)))
    # C-8 is the label C8.
    pattern = re.sub(r"(?<=[A-Za-z])\\d", r"-?\\d", pattern)
    for match in re.finditer(rf"(?:{_EDGE_BEFORE}|(?<=\b[A-Z]/))(?:{pattern}){_EDGE_AFTER}", text):
        left, written = before(text, match.start()), match[0] if match[0] in labels else match[0].replace("-", "")
        is_word = written in ("A", "a", "I") and _ENGLISH.match(text, match.end()) and not _NAMED.search(left)
        is_unit = written.isalpha() and re.search(r"(?<![\w.])\d[\d.]*(?<!\.) $|\b[Vv]itamin $", left)
        is_variable = re.match(r" ?= ?[-\d(]", text[match.end() : match.end() + 4])
        if not (is_word or is_unit or is_variable):
            yield _Item(*match.span(), labels.get(written, written), by_label=True, known=written in labels)


def _letters(text: str, labels: Mapping[str, str]) -> Iterator[_Item]:
    """An answer that is nothing but labels may run them together (ABD) or change their case."""
    folded = {spelling.casefold(): label for spelling, label in labels.items()}
    words = [match for match in re.finditer(r"\w+", text) if match[0].casefold() not in ("and", "or", "option")]
    opening = re.match(r"[\s*]*(?i:option |choice )?\(?([a-z])(?:\)|\. |,)", text)
    if re.search(r"\w-\w", text) and len(words) == 2:
        return
    if len(folded) == len(labels) and all(word[0].casefold() in folded for word in words):
        yield from (_Item(*word.span(), folded[word[0].casefold()], by_label=True) for word in words)
    elif len(words) == 1 and (letters := words[0][0]).isupper() and len(set(letters) & set(labels)) == len(letters):
        for index, letter in enumerate(letters, words[0].start()):
            yield _Item(index, index + 1, labels[letter], by_label=True)
    elif (
        opening
        and opening[1] in folded
        and len(words) <= _SHORT_REPLY
        and not re.search(r"\b[b-z]\b", text[opening.end() :])
    ):
        yield _Item(*opening.span(1), folded[opening[1]], by_label=True)


def _texts(text: str, options: Mapping[str, str]) -> Iterator[_Item]:
    spellings = [(label, _spelling(bare(option)).rstrip(".")) for label, option in options.items()]
    figures = [(label, match[1]) for label, option in spellings if (match := re.fullmatch(r"(\d[\d.]*) \w+", option))]
    found = False
    for label, option in spellings:
        # Case tells Co from CO, but not one spelling of a word from another.
        words = [
            f"(?i:{word})" if re.fullmatch(r"[A-Za-z][a-z]{2,}|[Nn]o|of|in", word) else re.escape(word)
            for word in re.findall(r"[^\W\d]+|\d+(?:\.\d+)?|[^\s^]", option)
        ]
        signed = r"(?<![-+])" if option[:1].isdigit() else ""
        pattern = rf"{_EDGE_BEFORE}{signed}{'[ *^]{0,3}'.join(words)}{_EDGE_AFTER}(?!\([A-Z]|[-+](?!\w))"
        for match in re.finditer(pattern, text) if words else ():
            if option.casefold() != "no" or not _ENGLISH.match(text, match.end()):
                found = True
                yield _Item(*match.span(), label, by_label=False)
    for label, figure in figures:
        if text.strip("*. \n") == figure:
            yield _Item(0, len(text), label, by_label=False)
    if found:  # a formula listed beside an option's text is a further pick
        for match in re.finditer(r"(?:(?<=, )|(?<=and )|^ ?)((?:[A-Z][a-z]?\d*){2,9})(?=,| and|\W*$)", text):
            yield _Item(*match.span(1), match[1], by_label=False, known=False)


def _ticked(text: str, items: list[_Item], options: Mapping[str, str]) -> list[str] | None:
    """The picks of a tick list or a yes/no table; None if the text is neither."""
    asks_yes_or_no = any(option.casefold() in ("yes", "no", "true", "false") for option in options.values())
    boxes_first = bool(re.search(r"(?m)(?:^|: )[ *|]*(?:[☑☒✓✔✅■☐□✗✘❌]|\[[ xX]\])[ *|]*[\w(]", text))
    pieces = r"(?:[☑☒✓✔✅■☐□✗✘❌]|\[[ xX]\])[^\n☑☒✓✔✅■☐□✗✘❌\[]*" if boxes_first else r"[^\n;]+"
    verdicts: list[tuple[str, bool]] = []
    known = [item for item in items if item.known]
    for piece in re.finditer(pieces, text):
        inside = [item for item in known if piece.start() <= item.start < piece.end()]
        firsts = inside[:1] if boxes_first else [next(same) for _, same in groupby(inside, lambda item: item.label)]
        for item, end in zip(firsts, [*(item.start for item in firsts[1:]), piece.end()], strict=False):
            said = text[piece.start() if boxes_first else item.end : end]
            word = None if asks_yes_or_no else _VERDICT.search(said)
            if _TICK.search(said) or _NO_TICK.search(said):
                verdicts.append((item.label, not _NO_TICK.search(said)))
            elif word:
                verdicts.append((item.label, bool(word[1])))
        if boxes_first and not inside and _TICK.match(piece[0]) and (stray := piece[0][1:].strip("xX] *|")):
            verdicts.append((stray[:30], True))
    judged = {label for label, _ in verdicts}
    if not (len(verdicts) >= 2 or _TICK.search(text)) or not judged & set(options):
        return None
    if not boxes_first and not _TICK.search(text) and any(item.label not in judged for item in known):
        return None
    return [label for label, picked in dict(verdicts).items() if picked]


def _runs(text: str, items: list[_Item], *, comments: bool) -> list[list[_Item]]:
    """Items that are listed together. In a marked answer or a ranking, each may carry a comment."""
    runs: list[list[_Item]] = []
    for item in items:
        last = runs[-1][-1] if runs else None
        gap = text[last.end : item.start] if last else ""
        if comments and not _DENIES.search(gap):
            gap = _COMMENT.sub("", gap)
        new_sentence = re.search(r"\n\n|\n(?=.*[^\W\d])", gap) or (
            re.search(r"[.;\n]", gap) and _ENGLISH.match(text, item.end) and last and last.label != item.label
        )
        new_claim = re.compile(r"\)? (?:is|are|isn't)\b").match(text, item.end) and "and" not in gap
        if last and _LISTS.fullmatch(gap) and (last.label == item.label or not (new_claim or new_sentence)):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def _conflict(text: str, run: list[_Item]) -> str | None:
    for one, other in pairwise(run):
        introduces = re.fullmatch(r"\** ?[.:)(-] ?\**", text[one.end : other.start])
        if introduces and one.label != other.label and one.by_label != other.by_label and one.known and other.known:
            return f"{text[one.start : one.end]} and {text[other.start : other.end][:60]} are different options."
    return None


def _ranking(text: str, run: list[_Item], order: str) -> Labels:
    labels = tuple(label for label, _ in groupby(item.label for item in run))
    signs = {sign for one, other in pairwise(run) for sign in "<>" if sign in text[one.end : other.start]}
    if len(signs) > 1:
        raise Unreadable("The ranking mixes < and >.")
    line = text[text.rfind("\n", 0, run[0].start) + 1 : run[-1].end + 40]
    falls = ">" in signs if signs else bool(_FALLING.search(line))
    rises = "<" in signs if signs else bool(_RISING.search(line))
    return labels[::-1] if (order, True) in (("increasing", falls), ("decreasing", rises)) else labels
