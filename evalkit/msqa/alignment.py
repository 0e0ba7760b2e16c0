"""Do recorded judgments sit on their own records? A judge's reasoning names its subject, so the content can tell.

Each reasoning is matched against every question of the data set. Judgments that clearly discuss other questions, and
step through them in order, are a shift. docs/audits.md gives the method in full.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from math import log, prod
from statistics import median
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from evalkit.msqa.judge import Judgment
from evalkit.msqa.marking import mark_long
from evalkit.msqa.questions import Dataset
from evalkit.runs import Item

FEWEST = 3  # judgments that must agree before anything is said

_CLEAR = 0.75  # least score of a clear match, where a word that only one question and one reasoning hold scores 1
_MARGIN = 1.5  # a clear match scores this many times the runner-up
_CHANCE = 0.005  # a streak is a shift if random matches would be this unlikely to line up so well
_JUMP = 8  # questions by which the offset may jump within a streak

Scores = dict[int, Any]  # a judgment's position in the data set -> its match with each question
Owners = dict[int, int]  # a judgment's position -> the position of the question that it is about


@dataclass(frozen=True)
class Alignment:
    """If misaligned, each item also has `repaired_judgment`, `repaired_outcome`, `repaired_reason`, `judgment_from`."""

    items: list[Item]
    summary: dict[str, Any]
    flags: list[str]
    notes: list[str]


def realign(items: Sequence[Item], dataset: Dataset) -> Alignment:
    """Check the recorded judgments of long answers, and put shifted ones back beside the values as recorded."""
    position = {question.id: index for index, question in enumerate(dataset.questions)}
    counts = Counter(judgments=0, own=0, elsewhere=0)
    misaligned = False
    placed: dict[tuple[int, int], Item] = {}
    for repeat in sorted({item["repeat"] for item in items if item["judgment"]}):
        judged = {position[item["id"]]: item for item in items if item["judgment"] and item["repeat"] == repeat}
        scores = dict(zip(judged, _match([item["reason"] for item in judged.values()], dataset), strict=True))
        clear = {at: owner for at in sorted(scores) if (owner := _stands_out(scores[at])) is not None}
        own = sum(at == owner for at, owner in clear.items())
        counts.update(judgments=len(judged), own=own, elsewhere=len(clear) - own)
        owners = _owners(clear, scores, len(position))
        misaligned |= owners is not None
        for at, owner in (owners or {at: at for at in judged}).items():
            placed[owner, repeat] = judged[at]

    summary: dict[str, Any] = {"misaligned": misaligned, "alignment": dict(counts)}
    if misaligned:
        return _repaired([_with_judgment(i, placed.get((position[i["id"]], i["repeat"]))) for i in items], summary)
    if counts["own"] >= max(FEWEST, 2 * counts["elsewhere"], counts["judgments"] / 5):
        return Alignment(list(items), summary, [], [])
    note = (
        f"Too few records to tell whether the judgments belong to their answers: of {counts['judgments']:,}, the "
        f"reasoning of {counts['own']:,} clearly discusses its own question, and of {counts['elsewhere']:,} another."
    )
    return Alignment(list(items), summary | {"misaligned": None}, [], [note] if counts["judgments"] else [])


def _words(text: str) -> list[str]:
    return sorted(set(re.findall(r"\w+", text.lower())))


def _incidence(texts: Sequence[list[str]], vocabulary: dict[str, int]) -> Any:
    """A row per text, with a 1 for each word of the vocabulary that it holds."""
    rows = [[vocabulary[word] for word in words if word in vocabulary] for words in texts]
    columns = np.fromiter(chain.from_iterable(rows), int)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), len(vocabulary)))


def _rarity(incidence: Any) -> Any:
    """Per word, 1 if a single text holds it, falling to nearly 0 if all do."""
    texts = incidence.shape[0] + 1
    return np.log(texts / np.maximum(incidence.sum(axis=0), 1)) / log(texts)


@lru_cache(maxsize=1)
def _index(dataset: Dataset) -> tuple[dict[str, int], Any]:
    texts = [_words(f"{question.question} {question.answer}") for question in dataset.questions]
    vocabulary = {word: index for index, word in enumerate(dict.fromkeys(chain.from_iterable(texts)))}
    questions = _incidence(texts, vocabulary)
    lengths = np.array([len(words) + 1 for words in texts])
    damping = 0.5 + 0.5 * lengths / lengths.mean()  # a long reference shares more words with anything
    return vocabulary, questions.multiply(_rarity(questions)).multiply(1 / damping[:, None]).T.tocsr()


def _match(reasonings: Sequence[str], dataset: Dataset) -> Any:
    """Per reasoning and question, their shared words, each weighed by its rarity on both sides."""
    vocabulary, questions = _index(dataset)
    said = _incidence([_words(text) for text in reasonings], vocabulary)
    return (said.multiply(_rarity(said)).tocsr() @ questions).toarray()


def _stands_out(scores: Any, least: float = _CLEAR) -> int | None:
    runner_up, best = np.partition(np.append(scores, [0, 0]), -2)[-2:]
    return int(scores.argmax()) if best >= max(least, _MARGIN * runner_up) else None


def _owners(clear: Owners, scores: Scores, size: int) -> Owners | None:
    """Whose judgment each is, where the content confirms it, or None if there is no sign that any has moved."""
    own = {at: owner for at, owner in clear.items() if at == owner}
    shifted = _streaks(clear, size)
    # A judgment whose question is absent still has a best match, but a weak one.
    strong = max(2 * _CLEAR, median([scores[at][owner] for at, owner in clear.items()] or [0]) / 2)
    strays = {at: owner for at, owner in clear.items() if at != owner and scores[at][owner] >= strong}
    if len(shifted) < len(strays) / 2 and len(set(strays.values())) >= max(FEWEST, len(scores) / 2):
        owners = own | strays  # shuffled, so neighbours say nothing
    elif shifted:
        owners = _fill_gaps(own | shifted, scores, size)
    else:
        return None
    best_claim = {owners[at]: at for at in sorted(owners, key=lambda at: scores[at][owners[at]])}
    return {at: owner for owner, at in best_claim.items()}


def _streaks(clear: Owners, size: int) -> Owners:
    """The clear matches with other questions that follow one another through the data set too well for chance."""
    streaks: list[list[tuple[int, int]]] = [[]]
    for at, owner in clear.items():
        last_at, last_owner = streaks[-1][-1] if streaks[-1] else (at, owner)
        if at == owner or not 0 < owner - last_owner <= 2 * (at - last_at) + _JUMP:
            streaks.append([])
        if at != owner:
            streaks[-1].append((at, owner))

    def chance(streak: list[tuple[int, int]]) -> float:
        offsets = [owner - at for at, owner in streak]
        return len(clear) * prod((abs(later - earlier) + 1) / size for earlier, later in pairwise(offsets))

    return dict(chain.from_iterable(s for s in streaks if len(s) >= FEWEST and chance(s) < _CHANCE))


def _fill_gaps(sure: Owners, scores: Scores, size: int) -> Owners:
    """Place each other judgment at an offset between those of its sure neighbours, since a shift keeps the order."""
    posts = [(-1, -1), *sorted(sure.items()), (size, size)]
    owners = dict(sure)
    for at in sorted(scores.keys() - sure.keys()):
        index = bisect(posts, (at, 0))
        (before, first), (after, last) = posts[index - 1], posts[index]
        least, most = sorted((first - before, last - after))
        start, stop = max(first + 1, at + least), min(last, at + most + 1)
        if least == most:
            owners[at] = at + least
        elif (found := _stands_out(scores[at][start:stop], max(_CLEAR, scores[at].max()) / 2)) is not None:
            owners[at] = start + found
    return owners


def _with_judgment(item: Item, holder: Item | None) -> Item:
    marked = mark_long(item | {"judgment": None}, Judgment(holder["judgment"], holder["reason"]) if holder else None)
    if marked["outcome"] == "unjudged":
        marked["reason"] = "its judgment was lost in the shift"
    elif marked["outcome"] == "failed":
        marked["reason"] = "there is no reply"
    repaired = {f"repaired_{name}": marked[name] for name in ("judgment", "outcome", "reason")}
    return item | repaired | {"judgment_from": holder["id"] if holder else None}


def _repaired(items: list[Item], summary: dict[str, Any]) -> Alignment:
    outcomes = Counter(item["repaired_outcome"] for item in items)
    n, correct, lost = len(items) - outcomes["failed"], outcomes["correct"], outcomes["unjudged"]
    moved = sum(item["judgment_from"] not in (None, item["id"]) for item in items)
    accuracy, low, high = (
        100 * correct / (n - lost) if n > lost else None,
        100 * correct / n,
        100 * (correct + lost) / n,
    )
    repaired = {"n": n - lost, "correct": correct, "accuracy": accuracy, "low": low, "high": high}
    note = (
        f"The judgments sit on the wrong records, so the accuracy as recorded is not that of these answers. {moved:,} "
        f"were put back, and {lost:,} of {n:,} answers lost theirs. "
        + (f"Repaired, the accuracy is {accuracy:.1f}% ({correct:,} of {n - lost:,}). " if accuracy is not None else "")
        + f"Over all answers it lies between {low:.1f}% and {high:.1f}%."
    )
    return Alignment(items, summary | {"repaired": repaired | {"moved": moved, "lost": lost}}, ["misaligned"], [note])
