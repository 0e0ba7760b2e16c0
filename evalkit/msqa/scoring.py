"""`score`: mark answers made elsewhere."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm import Estimate, Session
from evalkit.msqa import marking
from evalkit.msqa.answers import Answer, answer_of, match
from evalkit.msqa.questions import Question, load_dataset
from evalkit.options import MsqaScore
from evalkit.replies import split_reasoning
from evalkit.runs import Item, Run
from evalkit.sheets import read_table


def score(task: str, answers: str | Path, **options: Any) -> Run | Estimate:
    """Do what `evalkit score` does, with its options as keywords. A dry run returns its estimate."""
    chosen = MsqaScore.parse({"task": task, "answers": answers, **options})
    dataset = load_dataset(chosen.dataset, chosen.data)
    dataset.require(task)
    rows = read_table(chosen.answers, [("question", "true_false_question", "id"), "response"])
    matching = match([answer_of(row) for row in rows], dataset)
    if not matching.pairs:
        raise InputError(f"{chosen.answers}: no row matches a question of {dataset.id.title}. Is the dataset right?")

    items = [_item(question, answer, task) for question, answer in matching.pairs]
    content = [(q.id, asdict(a) | {"place": None, "question": None, "id": None}) for q, a in matching.pairs]
    about: dict[str, Any] = {"settings": {"answers": digest(content)}}
    if task == "msqa-binary":
        items = [marking.mark_binary(item, marking.rule_of(chosen), cot=chosen.cot) for item in items]
    elif not (chosen.judge or chosen.judge_base_url) and any("judgment" in row.cells for row in rows):
        items = [marking.mark_long(item, a.judgment) for item, (_, a) in zip(items, matching.pairs, strict=True)]
        about["judge"] = "as recorded"
    else:
        with Session(chosen) as session:
            judge = marking.make_judge(session, chosen)
            items = marking.judge_items(session, judge, items)
        if chosen.dry_run:
            return session.estimate()
        about["settings"] |= marking.judge_settings(judge)
        about |= {"judge": judge.name, "usage": session.usage()}
    if chosen.dry_run:
        return Estimate.of([], stored=0)
    return marking.save(
        chosen,
        dataset,
        items,
        model=chosen.model or chosen.answers.stem,
        setting=marking.setting_of(cot=chosen.cot, rag=False),
        origin="scored from a file",
        summary=matching.counts(),
        notes=matching.notes(),
        **about,
    )


def _item(question: Question, answer: Answer, task: str) -> Item:
    item = marking.new_item(question, task, answer.repeat) | {"reply": answer.reply, "paragraphs": answer.paragraphs}
    # The exact and keyword rules are defined on the whole recorded text, but a judge never sees the thinking.
    if task == "msqa-long" and answer.reply:
        item["reasoning"], item["reply"] = split_reasoning(answer.reply)
    return item
