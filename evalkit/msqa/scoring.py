"""`score`: mark answers made elsewhere, from a user's table or from a file of the authors' release."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm import Estimate, Session
from evalkit.msqa import marking
from evalkit.msqa.answers import Answer, answer_of, match
from evalkit.msqa.questions import QUESTIONS_FILE, Dataset, Question, load_dataset
from evalkit.msqa.release import ORIGIN, Naming, read_release
from evalkit.options import MsqaScore
from evalkit.replies import split_reasoning
from evalkit.runs import Item, Run
from evalkit.sheets import read_table

_UNNAMED_JUDGE = "as recorded"


@dataclass(frozen=True)
class _Source:
    """Answers, and how they were made."""

    answers: list[Answer]
    dataset: Dataset
    model: str
    cot: bool
    origin: str
    judge: str | None  # whose judgments to take from the file, if any are to be taken


def score(task: str, answers: str | Path, **options: Any) -> Run | Estimate:
    """Do what `evalkit score` does, with its options as keywords. A dry run returns its estimate."""
    chosen = MsqaScore.parse({"task": task, "answers": answers, **options})
    source = _released(chosen) or _tabulated(chosen)
    source.dataset.require(task)
    matching = match(source.answers, source.dataset)
    if not matching.pairs:
        title = source.dataset.id.title
        raise InputError(f"{chosen.answers}: no row matches a question of {title}. Name the right one with --dataset.")

    items = [_item(question, answer, task) for question, answer in matching.pairs]
    judgments = [answer.judgment for _, answer in matching.pairs]
    settings: dict[str, Any] = {"answers": digest([(item["id"], item["repeat"], item["reply"]) for item in items])}
    about: dict[str, Any] = {"summary": matching.counts(), "notes": matching.notes()}
    if task == "msqa-binary":
        items = [marking.mark_binary(item, marking.rule_of(chosen), cot=source.cot) for item in items]
    elif source.judge and not (chosen.judge or chosen.judge_base_url):
        items = [marking.mark_long(item, judgment) for item, judgment in zip(items, judgments, strict=True)]
        if any(judgments):
            from evalkit.msqa.alignment import realign

            alignment = realign(items, source.dataset)
            items = alignment.items
            settings["judgments"] = digest([judgment and vars(judgment) for judgment in judgments])
            about = {"summary": about["summary"] | alignment.summary, "notes": [*about["notes"], *alignment.notes]}
            about |= {"judge": source.judge, "flags": alignment.flags}
    else:
        with Session(chosen) as session:
            judge = marking.make_judge(session, chosen)
            items = marking.judge_items(session, judge, items)
        if chosen.dry_run:
            return session.estimate()
        settings |= marking.judge_settings(judge)
        about |= {"judge": judge.name, "usage": session.usage(), "notes": about["notes"] + session.notes}
    if chosen.dry_run:
        return Estimate.total([])
    setting = marking.setting_of(cot=source.cot, rag=any(item["paragraphs"] for item in items))
    about |= {"model": source.model, "setting": setting, "origin": source.origin}
    return marking.save(chosen, source.dataset, items, settings=settings, **about)


def _tabulated(options: MsqaScore) -> _Source:
    rows = read_table(options.answers, [("question", "true_false_question", "id"), "response"])
    return _Source(
        answers=[answer_of(row) for row in rows],
        dataset=load_dataset(options.dataset, options.data),
        model=options.model or options.answers.stem,
        cot=options.cot,
        origin="scored from a file",
        judge=_UNNAMED_JUDGE if any("judgment" in row.cells for row in rows) else None,
    )


def _released(options: MsqaScore) -> _Source | None:
    if (release := read_release(options.answers)) is None:
        return None
    naming = Naming.of(options.answers)
    # The sample cannot be meant here, so the default is the fetched data set, or else the file's own questions.
    if "dataset" in options.model_fields_set:
        dataset = load_dataset(options.dataset, options.data)
    elif (options.data / QUESTIONS_FILE).exists():
        dataset = load_dataset("msqa", options.data)
    else:
        dataset = release.own_questions()
    return _Source(
        answers=release.answers(options.task),
        dataset=dataset,
        model=options.model or release.model,
        cot=options.cot if "cot" in options.model_fields_set else naming.cot and options.task == "msqa-binary",
        origin=ORIGIN,
        judge=naming.judge or _UNNAMED_JUDGE,
    )


def _item(question: Question, answer: Answer, task: str) -> Item:
    item = marking.new_item(question, task, answer.repeat) | {"reply": answer.reply, "paragraphs": answer.paragraphs}
    if answer.reply is None:
        item["reason"] = "the file records a failed call"
    # The exact and keyword rules are defined on the whole recorded text, but a judge never sees the thinking.
    elif task == "msqa-long":
        item["reasoning"], item["reply"] = split_reasoning(answer.reply)
    return item
