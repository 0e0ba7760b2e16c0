"""`score`: mark answers made elsewhere, from a table or from one of Science-Arena's files."""

from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evalkit.chemo import arena, marking
from evalkit.chemo.datasets import identify, open_exam
from evalkit.chemo.exam import Exam
from evalkit.chemo.solver import Attempt
from evalkit.errors import InputError, listed
from evalkit.files import digest
from evalkit.llm import Estimate, Session
from evalkit.options import ChemoScore
from evalkit.replies import split_reasoning
from evalkit.runs import Run
from evalkit.sheets import read_table

_PART_COLUMNS = ("id", "part", "question")


@dataclass
class _Answers:
    sittings: dict[int, dict[str, Attempt]] = field(default_factory=lambda: defaultdict(dict))
    """Repeat -> part -> attempt."""
    unmatched: list[str] = field(default_factory=list)


def score(answers: str | Path, **options: Any) -> Run | Estimate:
    """Do what `evalkit score chemo` does, with its options as keywords. A dry run returns its estimate."""
    chosen = ChemoScore.parse({"answers": answers, **options})
    release = arena.read_release(chosen.answers)
    exam = open_exam("icho2025" if release and chosen.dataset == "sample" else chosen.dataset, chosen.data, text=False)
    dataset = identify(exam)
    if exam.text_from and release:
        exam = arena.laid_over(exam, release, chosen.data)
    elif exam.text_from and (chosen.judge or arena.release_files(chosen.data)):
        exam = arena.with_fetched_text(exam, chosen.data)
    given = _from_release(release, exam) if release else _from_table(chosen.answers, exam)
    if not given.sittings:
        parts = listed(part.id for part in exam.parts)
        raise InputError(f"{chosen.answers}: no row names a part of {dataset.title} ({parts}). Is the dataset right?")

    sittings = sorted(given.sittings.items())
    marked = [one for repeat, own in sittings for one in marking.mark_attempts(exam, own, repeat, form_asked=False)]
    with ExitStack() as stack:
        session = stack.enter_context(Session(chosen)) if chosen.judge or chosen.judge_base_url else None
        judge = marking.make_judge(session, chosen) if session else None
        if session and judge:
            marked = marking.judge_all(session, judge, marked)
    if chosen.dry_run:
        return session.estimate() if session else Estimate.total([])

    items = [one.item() for one in marked]
    if release:
        turns = {turn.part: turn for turn in release.turns}
        for item in items:
            turn = turns.get(item["id"])
            item |= {"recorded_points": turn and turn.score, "recorded_judge": turn and turn.judge_model}
    missing = list(dict.fromkeys(part.id for _, own in sittings for part in exam.parts if part.id not in own))
    notes = [f"No row for part {listed(missing)}: counted as unanswered."] if missing else []
    notes += [f"Left out, since they name no part: {listed(given.unmatched, 3)}"] if given.unmatched else []
    withheld = sum(item["reply"] is not None and item["reply"].strip() == arena.WITHHELD for item in items)
    absent = len(missing) + withheld
    content = [(repeat, {part: (a.text, a.truncated, a.error) for part, a in own.items()}) for repeat, own in sittings]
    return marking.save(
        chosen,
        exam,
        dataset,
        items,
        session=session,
        judge=judge,
        model=chosen.model or (release and release.model_name) or chosen.answers.stem,
        setting="alone",
        origin="recomputed from published replies" if release else "scored from a file",
        settings={"answers": digest(content)},
        summary={"missing": len(missing), "unmatched": len(given.unmatched)},
        flags=[f"partial: {dataset.size - absent} of {dataset.size} parts"] if absent else [],
        notes=notes,
    )


def _from_release(release: arena.Release, exam: Exam) -> _Answers:
    answers, parts = _Answers(), {part.id for part in exam.parts}
    for turn in release.turns:
        if turn.part not in parts:
            answers.unmatched.append(turn.label)
        elif turn.generation_error and not turn.candidate_answer.strip():
            answers.sittings[0][turn.part] = Attempt(error=f"the recorded call failed: {turn.generation_error}")
        else:
            answers.sittings[0][turn.part] = _attempt(turn.candidate_answer, turn.truncated)
    return answers


def _from_table(path: Path, exam: Exam) -> _Answers:
    answers, names = _Answers(), _part_names(exam)
    for row in read_table(path, [_PART_COLUMNS, "response"]):
        named = (names.get(_plain(row[column])) for column in _PART_COLUMNS)
        if (part := next(filter(None, named), None)) is None:
            answers.unmatched.append(row.place)
        elif part in (sitting := answers.sittings[row.whole_number("repeat", digits=4)]):
            raise InputError(
                f"{row.place}: a second answer to part {part}. Number several answers in a column `repeat`, "
                "and keep ids as text, so that 1.10 does not become 1.1."
            )
        elif row.cells.get("response", "") is None:
            sitting[part] = Attempt(error="the file records a failed call")
        else:
            sitting[part] = _attempt(row["response"])
    return answers


def _part_names(exam: Exam) -> dict[str, str]:
    """What a row may call a part: its id, alone or after its problem's, or its text if no other part has the same."""
    by_text = defaultdict(list)
    names: dict[str, str] = {}
    for problem in exam.problems:
        for part in problem.parts:
            by_text[_plain(part.text)].append(part.id)
            spellings = (f"{problem.id} {part.id}", f"{exam.id}_{problem.id}_{part.id}", part.id.replace(".", ","))
            names |= dict.fromkeys(map(_plain, spellings), part.id)
    names |= {text: parts[0] for text, parts in by_text.items() if text and len(parts) == 1}
    return names | {_plain(part.id): part.id for part in exam.parts}


def _plain(text: str) -> str:
    return " ".join(text.split())


def _attempt(response: str, truncated: bool = False) -> Attempt:
    reasoning, text = split_reasoning(response)
    return Attempt(text, reasoning, truncated)
