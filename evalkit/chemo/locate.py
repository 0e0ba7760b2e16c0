"""Finds each answer of a part in a reply: in its form, or else as well as it can in free text.

Passages are tried from the most to the least deliberate, and the first that can be read is the answer. Whether it is
right plays no part in the choice.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from evalkit import limits
from evalkit.chemo.checks import check
from evalkit.chemo.checks.final_answer import RETRACTION
from evalkit.chemo.exam import Group, Part, Slot
from evalkit.chemo.form import read_form, split_list
from evalkit.chemo.labels import Section, sections
from evalkit.chemo.paper import entries
from evalkit.chemo.text_tables import last_grid, with_cells_named
from evalkit.replies import split_reasoning

_FINAL = re.compile(
    r"^[ \t>#*_-]{0,12}(?:\d\.[ *]{1,4})?"
    r"(?:(?:the )?final (?:answer|result|set|list|table|structure|equation|value)s?"
    r"|answers?|conclusions?|summary[^\n:]{0,60})"
    r"(?: \([^()\n]{1,60}\))?[*_ \t]{0,6}(?:[:：][*_]{0,2}|$)",
    re.IGNORECASE | re.MULTILINE,
)
_BREAK = re.compile(r"\n[ \t]*(?:#{1,6} |[-*_]{3,}[ \t]*$)", re.MULTILINE)
_ASIDE = re.compile(r"^[ \t*_>-]{0,12}(?:\(.*\)|note\b.*)[ \t*_.]{0,12}$", re.IGNORECASE | re.MULTILINE)
_HEDGE = re.compile(r".{0,100}\bor\b.{0,100}")
_MOST_MENTIONS = 6
_FEW_WORDS = 4
_MOST_ITEMS = 200
_SEARCHED_CHARACTERS = 100_000


@dataclass(frozen=True)
class Located:
    """The answers found in one reply. An answer that was not found is absent."""

    texts: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    """A group's answers, where they came as one list."""
    in_form: bool = False
    empty: bool = False


def locate(part: Part, reply: str, *, truncated: bool = False) -> Located:
    answer = split_reasoning(reply)[1].replace("\r\n", "\n")
    if len(reply) > limits.REPLY_CHARACTERS or re.fullmatch(r"[\s.…\[\]]*", answer):
        return Located(empty=True)
    answer = answer[-_SEARCHED_CHARACTERS:]
    if (form := read_form(answer, entries(part))) is None:
        return _in_free_text(part, answer, truncated)
    listed = [item for item in part.slots if isinstance(item, Group) and item.one_entry]
    lists = {group.id: _items(form.pop(group.id), group) for group in listed}
    return Located({name: text for name, text in form.items() if text}, lists, in_form=True)


def _in_free_text(part: Part, reply: str, truncated: bool) -> Located:
    reply = with_cells_named(reply)
    groups = [item for item in part.slots if isinstance(item, Group)]
    names = {answer.id: [answer.id, *answer.called] for answer in (*part.all_slots, *groups)}
    labelled = sections(reply, names, prose=True)
    markers = list(_FINAL.finditer(reply))
    final_start = markers[-1].start() if markers else len(reply)
    final = reply[markers[-1].end() :].strip() if markers else ""
    retracted = max((match.start() for match in RETRACTION.finditer(reply)), default=0)
    alone = len(part.slots) == 1
    # A summary may be of the data, and so says less than a final answer does.
    declared = final if markers and re.search("answer|final", markers[-1][0], re.IGNORECASE) else ""

    texts = {}
    for slot in part.all_slots:
        own = [section for section in labelled if section.name == slot.id][-_MOST_MENTIONS:]
        own = [section for section in own if section.start >= retracted] or own
        concluding = [section for section in own if section.start >= final_start]
        lone = alone and not groups
        passages = (
            _of_lone_answer(reply, declared, concluding, own, truncated) if lone else _of_sections(concluding or own)
        )
        if text := _first_readable(slot, passages, working=_of_sections(own)):
            texts[slot.id] = text

    lists = {}
    for group in groups:
        named = {slot.id for slot in group.slots if slot.id in texts}
        last_label = max((section.start for section in labelled if section.name in named), default=0)
        cells = last_grid(reply[last_label:], len(group.slots)) if group.ordered else []
        if named and cells and all(_first_readable(group.slots[0], [cell]) for cell in cells):
            lists[group.id] = cells  # a closing table overrules the working
        elif not named:
            own_texts = [_body(section) for section in labelled if section.name == group.id]
            one_line = reply if "\n" not in reply.strip() and not truncated else ""
            text = (alone and final) or "".join(own_texts[-1:]) or (one_line if alone else "")
            items = [item for item in _items(text, group) if _first_readable(group.slots[0], [item])]
            if items and (not group.ordered or len(items) == len(group.slots)):
                lists[group.id] = items
            elif cells:
                lists[group.id] = cells
    return Located(texts, lists)


def _of_lone_answer(
    reply: str, final: str, concluding: list[Section], own: list[Section], truncated: bool
) -> Iterator[str]:
    if final:
        if RETRACTION.search(final) and re.fullmatch(r"\*\*[^*]+\*\*\.?", last_line := final.rpartition("\n")[2]):
            yield last_line
        yield f"Answer: {final}"
        yield final
        yield from _of_sections(concluding)
        yield _ASIDE.sub("", final)
        yield re.split(r"\n\s*\n", final, maxsplit=1)[0]
    elif not truncated:
        yield reply
        paragraphs = re.split(r"\n\s*\n", _ASIDE.sub("", reply).strip())
        if len(paragraphs) > 1:
            yield paragraphs[-1]
        yield from _of_sections(own)


def _of_sections(found: list[Section]) -> Iterator[str]:
    """The last first, but a long sentence that only mentions the answer after all the others."""
    for section in sorted(found, key=lambda one: (one.in_passing and len(one.text.split()) > _FEW_WORDS, -one.start)):
        body = _body(section)
        yield body
        body = _ASIDE.sub("", body).strip()
        yield body
        yield re.split(r"\n\s*\n", body, maxsplit=1)[0]
        displayed = re.findall(r"\$\$[^$]+\$\$|\\\[.+?\\\]", body[:5000], re.DOTALL)
        yield from displayed[-1:]


def _body(section: Section) -> str:
    text = _BREAK.split(section.text, maxsplit=1)[0]
    return _FINAL.split(text, maxsplit=1)[0].strip() or text.strip()


def _first_readable(slot: Slot, passages: Iterable[str], working: Iterable[str] = ()) -> str:
    """The first passage that can be read.

    If one only looks like an answer, as a name does, the working may hold its SMILES. Failing that it is the answer.
    A hedge ends the search, since an earlier passage would make the choice that the reply did not.
    """
    doubtful = ""
    for passage in dict.fromkeys(filter(str.strip, passages)):
        if not slot.accepted:
            return passage
        first, *others = slot.accepted
        if (result := check(passage, first.key)).status != "unreadable":
            return passage
        if not doubtful and (result.undecided or any(check(passage, t.key).status != "unreadable" for t in others)):
            doubtful = passage
        if _HEDGE.fullmatch(passage):
            return doubtful
    return doubtful and (_first_readable(slot, [doubtful, *working]) if working else doubtful)


def _items(text: str, group: Group) -> list[str]:
    equations = any(tier.key.kind == "equation" for slot in group.slots for tier in slot.accepted)
    return split_list(text, equations=equations)[:_MOST_ITEMS]
