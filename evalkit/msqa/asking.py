"""`run`: put the questions to a model, and mark its replies."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm import CallFailed, Estimate, Model, Session
from evalkit.msqa import marking
from evalkit.msqa.judge import judge_prompt
from evalkit.msqa.questions import load_dataset
from evalkit.msqa.retrieval import Retriever, load_corpus
from evalkit.options import MsqaRun
from evalkit.runs import Item, Run
from evalkit.templates import fill, read_template

_PROMPTS = Path(__file__).parent / "prompts"
_PAPER_OPEN_SAMPLING: dict[str, Any] = {"temperature": 0.8, "max_tokens": 3600, "extra": {"top_p": 0.95}}
_API_MODEL = re.compile(r"(^|/)(gpt-(?!oss)|chatgpt|o\d|claude|gemini|grok)|^deepseek/", re.IGNORECASE)


def run(task: str = "msqa-binary", **options: Any) -> Run | Estimate:
    """Do what `evalkit run` does, with its options as keywords. A dry run returns its estimate."""
    chosen = MsqaRun.parse({"task": task, **options})
    dataset = load_dataset(chosen.dataset, chosen.data)
    dataset.require(task)
    questions = dataset.questions[: chosen.limit]
    template = _template(chosen)
    corpus = load_corpus(chosen.rag, chosen.data) if chosen.rag else None

    with Session(chosen) as session:
        solver = session.solver(chosen, chosen.model, **_sampling(chosen))
        judge = marking.make_judge(session, chosen) if task == "msqa-long" else None
        prompts = _prompts([question.wording(task) for question in questions], template, corpus, chosen, session)
        items = [
            marking.new_item(question, task, repeat) | prompt
            for question, prompt in zip(questions, prompts, strict=True)
            for repeat in range(chosen.repeats)
        ]
        items = session.map(lambda item: _answered(solver, item), items, "answers")
        if judge is None:
            items = [marking.mark_binary(item, marking.rule_of(chosen), cot=chosen.cot) for item in items]
        else:
            items = marking.judge_items(session, judge, items)
        if chosen.dry_run:
            if judge:
                _plan_verdicts(judge, solver, items)
            return session.estimate()

    settings = {
        "solver": solver.settings | {"prompt": digest(template)},
        **(marking.judge_settings(judge) if judge else {}),
        **({"corpus": digest(corpus), "k": chosen.k} if corpus else {}),
        "questions": len(questions),
        "repeats": chosen.repeats,
        "paper_settings": chosen.paper_settings,
    }
    return marking.save(
        chosen,
        dataset,
        items,
        model=solver.name,
        setting=marking.setting_of(cot=chosen.cot, rag=bool(corpus)),
        judge=judge and judge.name,
        settings=settings,
        usage=session.usage(),
        notes=session.notes,
    )


def _template(options: MsqaRun) -> str:
    ours = "long" if options.task == "msqa-long" else "cot" if options.cot else "direct"
    template = read_template(options.prompt or _PROMPTS / f"{ours}.txt", needs=["question"])
    if "{context}" in template and not options.rag:
        raise InputError(f"{options.prompt}: the prompt holds {{context}}, but no corpus is given with rag")
    return template


def _prompts(
    wordings: Sequence[str], template: str, corpus: list[str] | None, options: MsqaRun, session: Session
) -> list[Item]:
    """Each question's prompt and retrieved paragraphs, made from its wording alone."""
    if corpus is None:
        return [{"prompt": fill(template, question=wording)} for wording in wordings]
    # The authors' query is the whole prompt, with its instruction.
    queries = [fill(template, question=w, context="") for w in wordings] if options.paper_settings else wordings
    retriever = Retriever(corpus)
    with warnings.catch_warnings(record=True, action="always") as caught:
        found = [[corpus[index] for index in best] for best in retriever.top(queries, options.k)]
    for warning in caught or []:
        session.note(f"Warning: {warning.message}")
    if "{context}" not in template:
        template += "\n\n" + read_template(_PROMPTS / "context.txt")
    return [
        {"prompt": fill(template, question=wording, context="\n\n".join(paragraphs)), "paragraphs": paragraphs}
        for wording, paragraphs in zip(wordings, found, strict=True)
    ]


def _sampling(options: MsqaRun) -> dict[str, Any]:
    """The paper's sampling for this kind of model, where asked for, under whatever the user set."""
    one_word = options.task == "msqa-binary" and not options.cot
    sampling: dict[str, Any] = {"reply_tokens": (1, 20) if one_word else (100, 1000)}
    if "reasoning_effort" in options.extra or re.search(
        r"(^|/)(o\d|gpt-5)|reason|think|r1|gemini-[2-9]", options.model
    ):
        sampling["reply_tokens"] = (50, 4000)
    if options.paper_settings:
        paper = marking.PAPER_API_SAMPLING if _API_MODEL.search(options.model) else _PAPER_OPEN_SAMPLING
        own = options.model_dump(include={"temperature", "max_tokens"}, exclude_none=True)
        sampling |= paper | own | {"extra": paper["extra"] | options.extra}
    return sampling


async def _answered(solver: Model, item: Item) -> Item:
    try:
        reply = await solver(item["prompt"], repeat=item["repeat"])
    except CallFailed as failure:
        return item | {"reason": str(failure)}
    return item | {"reply": reply.text} | {name: getattr(reply, name) for name in ("reasoning", "refusal", "truncated")}


def _plan_verdicts(judge: Model, solver: Model, items: Sequence[Item]) -> None:
    for item in items:
        if item["reply"] is None:
            prompt = judge_prompt(item["question"], item["reference"], "")
            key = digest([solver.settings, item["prompt"], judge.settings, prompt, item["repeat"]])
            judge.plan(prompt, quoting=solver.reply_tokens, key=key)
