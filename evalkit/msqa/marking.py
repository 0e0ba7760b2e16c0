"""From replies to marked items, their summary and their run folder, however the replies were made."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from evalkit.files import digest
from evalkit.llm import CallFailed, Model, Session
from evalkit.msqa import judge as judging
from evalkit.msqa.questions import Dataset, Question
from evalkit.msqa.yes_no import RULES, apply_rule
from evalkit.options import MsqaMarking
from evalkit.runs import Item, Run, failure_notes, write_run
from evalkit.stats.intervals import percent

PAPER_API_SAMPLING: dict[str, Any] = {"temperature": 0.85, "extra": {"top_p": 0.8}}


def new_item(question: Question, task: str, repeat: int = 0) -> Item:
    """An item without a reply. It stays failed until it has one."""
    item: Item = {
        "id": question.id,
        "repeat": repeat,
        "type": question.question_type or "unknown",
        "source": question.source,
        "question": question.wording(task),
        "reference": question.reference(task),
        "prompt": None,
        "paragraphs": None,
        "reply": None,
        "reasoning": "",
        "refusal": None,
        "truncated": False,
        "extracted": None,
        "outcome": "failed",
        "reason": "there is no reply",
    }
    return item | (dict.fromkeys(RULES, "failed") if task == "msqa-binary" else {"judgment": None})


def rule_of(options: MsqaMarking) -> str:
    return options.rule or ("keyword" if options.paper_settings else "verdict")


def setting_of(*, cot: bool, rag: bool) -> str:
    return "+".join(["cot"] * cot + ["rag"] * rag) or "direct"


def mark_binary(item: Item, rule: str, *, cot: bool) -> Item:
    """The item with its outcome under each rule. `outcome` follows `rule`."""
    if item["reply"] is None:
        return item
    marked = dict(item)
    for name in RULES:
        read, why = apply_rule(name, item["reply"], item["reference"], cot=cot)
        if item["refusal"]:
            read, why = None, f"the model refused ({item['refusal']})"
        marked[name] = "unanswered" if read is None else "correct" if read == item["reference"] else "wrong"
        if name == rule:
            marked |= {"extracted": read, "outcome": marked[name], "reason": f"{why}; the label is {item['reference']}"}
    return marked


def mark_long(item: Item, judgment: judging.Judgment | None) -> Item:
    if item["reply"] is None:
        # In a shifted file, the judgment on a failed call may be the only one that another reply has.
        return item | ({"judgment": judgment.label, "reason": judgment.reasoning} if judgment else {})
    if judgment:
        outcome = "correct" if judgment.label in judging.ACCEPTED else "wrong"
        return item | {"judgment": judgment.label, "outcome": outcome, "reason": judgment.reasoning}
    if not _has_answer(item):
        reason = f"the model refused ({item['refusal']})" if item["refusal"] else "the reply holds no answer"
        return item | {"outcome": "unanswered", "reason": reason}
    return item | {"outcome": "unjudged", "reason": "no judge has marked this reply"}


def make_judge(session: Session, options: MsqaMarking) -> Model:
    sampling = PAPER_API_SAMPLING if options.paper_settings else {}
    return session.judge(options, options.judge or judging.DEFAULT_JUDGE, **sampling)


def judge_settings(judge: Model) -> dict[str, Any]:
    return {"judge": judge.settings | {"prompt": digest(judging.PROMPT)}}


def judge_items(session: Session, judge: Model, items: Sequence[Item]) -> list[Item]:
    async def judged(item: Item) -> Item:
        if not _has_answer(item):
            return mark_long(item, None)
        try:
            asked = (item["question"], item["reference"], item["reply"], item["repeat"])
            return mark_long(item, await judging.judge_answer(judge, *asked))
        except CallFailed as failure:
            return item | {"outcome": "failed", "reason": f"no verdict: {failure}"}

    return session.map(judged, items, "verdicts")


def accuracy(outcomes: Sequence[str], ids: Sequence[str], *, judged: bool = True) -> dict[str, Any]:
    """Percent correct of the replies, failed calls apart. The interval counts questions, not their repeats."""
    counts = Counter(outcomes)
    n = len(outcomes) - counts["failed"]
    questions = len({id_ for id_, outcome in zip(ids, outcomes, strict=True) if outcome != "failed"})
    figures = percent(counts["correct"], n if judged else 0, "accuracy", questions=questions)
    others = {outcome: counts[outcome] for outcome in ("unanswered", "unjudged", "failed")}
    return {"n": n, "questions": questions, "correct": counts["correct"], **figures, **others}


def summarize(items: Sequence[Item], task: str, rule: str) -> dict[str, Any]:
    def column(name: str) -> list[Any]:
        return [item[name] for item in items]

    labels = [item.get("judgment") for item in items if item["outcome"] != "failed"]
    judged = task == "msqa-binary" or any(labels)
    summary = accuracy(column("outcome"), column("id"), judged=judged) | {"truncated": sum(column("truncated"))}
    if task == "msqa-long":
        return summary | {"labels": {label: labels.count(label) for label in judging.LABELS}}
    return summary | {"rule": rule, "by_rule": {r: accuracy(column(r), column("id"))["accuracy"] for r in RULES}}


def save(
    options: MsqaMarking,
    dataset: Dataset,
    items: Sequence[Item],
    *,
    settings: dict[str, Any],
    summary: dict[str, Any] | None = None,
    flags: Sequence[str] = (),
    notes: Sequence[str] = (),
    **about: Any,
) -> Run:
    """Write the run folder. `summary` adds to the usual figures, and `about` goes on to `write_run`."""
    binary = options.task == "msqa-binary"
    figures = summarize(items, options.task, rule_of(options)) | ({} if binary else {"misaligned": False})
    if (covered := len({item["id"] for item in items})) < dataset.id.size:
        flags = [f"partial: {covered:,} of {dataset.id.size:,} questions", *flags]
    if figures["unjudged"]:
        flags = [*flags, f"{figures['unjudged']:,} unjudged"]
    causes = [item["reason"] for item in items if item["outcome"] == "failed" and not item.get("judgment")]
    dataset.keep(options.out)
    return write_run(
        options.out,
        task=options.task,
        dataset=dataset.id,
        settings=settings | ({"rule": rule_of(options)} if binary else {}),
        items=items,
        summary=figures | (summary or {}),
        flags=flags,
        notes=[*notes, *failure_notes(causes)],
        **about,
    )


def _has_answer(item: Item) -> bool:
    return bool((item["reply"] or "").strip()) and not item["refusal"]
