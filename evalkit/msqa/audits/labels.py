"""`check-labels`: a model answers each YES/NO question from the long answer, without seeing the label."""

from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from evalkit.commands import Done
from evalkit.llm import CallFailed, Estimate, Model, Session
from evalkit.msqa.audits.marks import shortened
from evalkit.msqa.audits.records import closing_lines, read_records, write_calls
from evalkit.msqa.questions import Question, load_dataset
from evalkit.msqa.yes_no import read_yes_no
from evalkit.options import CheckLabels
from evalkit.replies import read_json_object, split_reasoning
from evalkit.results import Results
from evalkit.runs import Item
from evalkit.stats.intervals import percent
from evalkit.templates import fill, read_template

PROVENANCE = "model-labelled"

_PROMPT = read_template(Path(__file__).parent / "prompts" / "label.txt")
_SCHEMA = {
    "type": "object",
    "properties": {"reasoning": {"type": "string"}, "answer": {"type": "string", "enum": ["YES", "NO", "UNCLEAR"]}},
    "required": ["reasoning", "answer"],
    "additionalProperties": False,
}
_REMINDER = 'Keep "reasoning" under 30 words. "answer" must be exactly "YES", "NO" or "UNCLEAR".'


def check_labels(**options: Any) -> Done | Estimate:
    """Do what `evalkit check-labels` does, with its options as keywords. A dry run returns its estimate."""
    chosen = CheckLabels.parse(options)
    dataset = load_dataset(chosen.dataset, chosen.data)
    dataset.require("msqa-binary")
    dataset.require("msqa-long")
    with Session(chosen) as session:
        model = session.solver(chosen, chosen.model, "checker", reply_tokens=(30, 200))
        items = session.map(lambda question: _checked(model, question), dataset.questions[: chosen.limit], "labels")
    if chosen.dry_run:
        return session.estimate()
    counts = Counter(item["outcome"] for item in items)
    doubtful = [item for item in items if item["outcome"] == "contradicts"]
    summary = write_calls(chosen.out, "labels", session, model, dataset, _PROMPT, items)
    summary |= {"n": len(items) - counts["failed"], "unclear": counts["unclear"], "provenance": PROVENANCE}
    lines = [
        f"{len(doubtful)} of {summary['n']} labels contradict their long answer, and {counts['unclear']} are not "
        f"settled by it ({PROVENANCE}, by {model.name})",
        *(f"{item['id']:>5}  labelled {item['label']}: {shortened(item['question'])}" for item in doubtful),
    ]
    return Done(summary | {"contradictions": doubtful}, "\n  ".join(lines + closing_lines(summary)))


def label_tables(results: Results) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Per checking model, how often each label contradicts its long answer, and the questions on which it does."""
    rates, doubtful = [], []
    for record in read_records(results, "labels"):
        about = {"model": record["model"], "provenance": PROVENANCE, "record": record["name"]}
        doubtful += [about | item for item in record["items"] if item["outcome"] == "contradicts"]
        for label in ("YES", "NO"):
            counts = Counter(item["outcome"] for item in record["items"] if item["label"] == label)
            n, note = counts.total() - counts["failed"], f"incomplete: {counts['failed']} failed"
            row = {"label": label, "n": n, "contradicts": counts["contradicts"], "unclear": counts["unclear"]}
            rates.append(
                about | row | percent(counts["contradicts"], n, "percent") | {"note": note * bool(counts["failed"])}
            )
    figures = ["label", "n", "contradicts", "unclear", "percent", "ci_low", "ci_high"]
    return (
        pd.DataFrame(rates, columns=["model", *figures, "provenance", "note", "record"]),
        pd.DataFrame(doubtful, columns=["model", "id", "question", "label", "read", "reason", "provenance", "record"]),
    )


async def _checked(model: Model, question: Question) -> Item:
    item = {"id": question.id, "question": question.true_false_question, "label": question.true_false_question_answer}
    prompt = fill(_PROMPT, question=question.question, reference=question.answer, yes_no_question=item["question"])
    try:
        (read, reason), _ = await model.ask_until(prompt, _read, reminder=_REMINDER, schema=_SCHEMA)
    except CallFailed as failure:
        return item | {"read": None, "outcome": "failed", "reason": str(failure)}
    outcome = "unclear" if read == "UNCLEAR" else "consistent" if read == item["label"] else "contradicts"
    return item | {"read": read, "outcome": outcome, "reason": reason}


def _read(reply: str) -> tuple[str, str] | None:
    text = split_reasoning(reply)[1].strip()
    fields = {name.lower(): str(value) for name, value in (read_json_object(text) or {}).items()}
    answer = fields.get("answer", "") if fields else text
    unclear = answer.strip().upper() == "UNCLEAR" or ("UNCLEAR" in answer and "YES, NO" not in answer)
    read = "UNCLEAR" if unclear else None if "UNCLEAR" in answer else read_yes_no(answer)
    return (read, fields.get("reasoning", text)) if read else None
