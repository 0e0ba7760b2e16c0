"""Finds the part of a reply that is its final answer. Nothing here knows what kind of answer it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from evalkit import limits
from evalkit.chemo.checks.markup import visible
from evalkit.chemo.checks.result import Unreadable
from evalkit.replies import split_reasoning

LONGEST_ANSWER = 6_000  # characters; of a reply with no marked answer, this much of the end is read
_MOST_MARKS = 30  # of each sort, counted from the end

_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
_TAG = re.compile(r"\[(?:final[ _])?answer\]|<(?:final[ _])?answer>|\[START_SMILES\]", re.IGNORECASE)
_END_TAG = re.compile(r"\[[/\\]?(?:final[ _])?answer\]|</(?:final[ _])?answer>|\[END_SMILES\]", re.IGNORECASE)
_LABEL = re.compile(
    r"""(?<!wrong\ )(?<!incorrect\ )(?<!alternative\ )(?<!not\ the\ )
        (?: \banswers?(?:\(s\)|\ \([^()\n]{1,40}\))?[*_"}\ ]{0,6}[:：=]
          | ^[*_\ ]{0,4}(?:final\ )?answer[*_\ ]{0,4}[-–—](?=\ )
          | ^[\#*_\ ]{0,10}(?:final\ )?answers?[*_\ ]{0,6}$
          | \bfinal\ answers?\ (?:is|are)\b:? )
        (?![*_\ ]{0,6}Let(?:'s|\ me|\ us)\b)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_PHRASE = re.compile(
    r"(?<!wrong )(?<!incorrect )\b(?:answers?|(?:correct|best|right) (?:options?|choices?))"
    r"(?: to (?:the|this) question)? (?:is|are|would be|should be|must be)\b:?"
    r"(?! (?:given|reported|rounded|based|sensitive|consistent|reasonable|correct|expressed|in|obtained|valid)\b)",
    re.IGNORECASE,
)
RETRACTION = re.compile(r"\b(?:wait|hmm|actually|correction|mistake|on second thoughts?|I was wrong)\b", re.IGNORECASE)
_DOUBT = re.compile(r"(?:\bif|whether|not think|n't think|might think|doubt)\b[^.,;:\n]*$", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"[\s$*_(,.]{0,12}(?:\\[])a-z ,;]{0,8}\{? ?){0,3}(?:or|alternatively)\b", re.IGNORECASE)
_JOINS_MARKS = re.compile(r"(?:[\s$*,;/]|\\text\{|\\q?quad|\\[ ,;()\[\]\\]|\}|\bor\b|\band\b){0,30}")
_CONTINUES = re.compile(r"[ *(]*(?:(?i:or|alternatively)\b|(?:\+|→|->) [\dA-Z]|[A-Z\d]{1,3}[ *)]*$)")
_LIST_ITEM = re.compile(r"[ *(]*(?:[☑☒☐✓✔✅|]|[-*] |[A-Z\d][.)] |\[[ xX]\])")


@dataclass(frozen=True)
class Answer:
    text: str
    marked: bool
    after: str = ""
    """What follows a box or a tag on its line, where a unit often stands."""


@dataclass(frozen=True)
class _Mark:
    start: int
    end: int
    text: str
    enclosed: bool = False


def final_answer(reply: str) -> Answer:
    """The last box, tag or "Answer:" line; failing those, what follows "the answer is"; failing that, the reply."""
    if len(reply) > limits.REPLY_CHARACTERS:
        raise Unreadable(f"The reply is longer than {limits.REPLY_CHARACTERS:,} characters.")
    text = visible(split_reasoning(reply)[1])
    mark = _last_mark(text)
    answer = _narrow(mark, text) if mark else Answer(_ending(text), marked=False)
    if len(answer.text) > LONGEST_ANSWER:
        raise Unreadable(f"The answer is longer than {LONGEST_ANSWER:,} characters.")
    if answer.text.strip(" \n*.").upper() in ("", "N/A"):
        raise Unreadable("No answer is given.")
    return answer


def _last_mark(text: str) -> _Mark | None:
    enclosed = _joined(_boxes(text), text) + _joined(_tags(text), text)
    labels = [mark for mark in _lines(_LABEL, text) if not any(e.start <= mark.start < e.end for e in enclosed)]
    marks = sorted(enclosed + labels, key=lambda mark: mark.start)
    last = next((mark for mark in reversed(marks) if mark.text.strip()), marks[-1] if marks else None)
    phrase = next(reversed([mark for mark in _lines(_PHRASE, text) if mark.text.strip()]), None)
    if last is None or phrase is None or phrase.start < last.start:
        return last or phrase
    within = not last.enclosed and phrase.start < last.end
    return phrase if within or RETRACTION.search(text, last.end, phrase.start) else last


def _narrow(mark: _Mark, text: str) -> Answer:
    if not mark.enclosed:
        return Answer(mark.text, marked=True)
    after = text[mark.end : mark.end + 300].partition("\n")[0]
    if _ALTERNATIVE.match(after):
        return Answer(f"{mark.text} {after}", marked=True)
    labels = list(_lines(_LABEL, mark.text))
    sign = "-" if re.search(r"(?:[=$] ?[-−] ?|\s[-−])$", text[max(0, mark.start - 4) : mark.start]) else ""
    return Answer(sign + (labels[-1].text if labels else mark.text), marked=True, after=after)


def _ending(text: str) -> str:
    if len(text) <= LONGEST_ANSWER:
        return text
    whole_sentences = re.split(r"\n|\. ", text[-LONGEST_ANSWER:], maxsplit=1)[1:]
    return whole_sentences[0] if whole_sentences else text


def _last(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return list(pattern.finditer(text))[-_MOST_MARKS:]


def _boxes(text: str) -> Iterator[_Mark]:
    for opening in _last(_BOX, text):
        end = _closing_brace(text, opening.end())
        yield _Mark(opening.start(), end + 1, text[opening.end() : end], enclosed=True)


def _joined(marks: Iterator[_Mark], text: str) -> list[_Mark]:
    """Boxes or tags that stand side by side are one mark, so that the second of two guesses does not win."""
    joined: list[_Mark] = []
    for mark in marks:
        gap = text[joined[-1].end : mark.start] if joined and joined[-1].end <= mark.start else "\n"
        if _JOINS_MARKS.fullmatch(gap) and ("or" in gap or "\n" not in gap):
            first = joined.pop()
            mark = replace(mark, start=first.start, text=first.text + (" or " if "or" in gap else ", ") + mark.text)
        joined.append(mark)
    return joined


def _closing_brace(text: str, start: int) -> int:
    """Where the group that opened before `start` closes. A reply cut off inside a box has an empty one."""
    depth = 1
    for brace in re.finditer("[{}]", text[start : start + 2 * LONGEST_ANSWER]):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return start + brace.start()
    return start


def _tags(text: str) -> Iterator[_Mark]:
    end = 0
    for opening in _last(_TAG, text):
        if opening.start() < end:
            continue
        closing = _END_TAG.search(text, opening.end(), opening.end() + 2 * LONGEST_ANSWER)
        if closing and ("/" in closing[0] or "END" in closing[0] or closing.start() - opening.end() < 30):
            inner, end = text[opening.end() : closing.start()], closing.end()
        else:
            inner = _passage(text, opening.end())
            end = opening.end() + len(inner)
        inner = re.sub(r"^\}|\\text\{$", "", inner)  # the tags themselves were set in \text{}
        yield _Mark(opening.start(), end, inner, enclosed=True)


def _lines(label: re.Pattern[str], text: str) -> Iterator[_Mark]:
    for match in _last(label, text):
        if not _DOUBT.search(text[max(0, match.start() - 60) : match.start()]):
            passage = _passage(text, match.end())
            yield _Mark(match.start(), match.end() + len(passage), re.sub(r"^(?:\*\*|\})(?=\s)", "", passage))


def _passage(text: str, start: int) -> str:
    """The rest of the line; or, where that only introduces the answer, the paragraph that follows."""
    first, *lines = text[start : start + 2 * LONGEST_ANSWER].split("\n")
    taken, waiting = [first], _introduces(first)
    paragraph = waiting
    for line in lines:
        if not line.strip():
            paragraph = waiting
        elif not waiting and re.match(r"[#*_( ]*(?:explanation|reason|justification|note|check)", line, re.IGNORECASE):
            break
        elif paragraph or _CONTINUES.match(line) or (_LIST_ITEM.match(line) and _LIST_ITEM.match(taken[-1])):
            waiting = _introduces(line) and (waiting or line.rstrip("*_ ").endswith(":"))
        else:
            break
        taken.append(line)
    return "\n".join(taken)


def _introduces(line: str) -> bool:
    return line.rstrip("*_ ").endswith(":") or not re.search(r"\w|[☑☒]", re.sub(r"```\w*|\\begin\{\w+\*?\}", "", line))
