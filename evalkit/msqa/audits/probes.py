"""`probe-judge`: send a judge answers whose right verdict is known."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from evalkit.commands import Done
from evalkit.errors import InputError
from evalkit.llm import CallFailed, Estimate, Model, Session
from evalkit.msqa.audits.records import closing_lines, read_records, write_calls
from evalkit.msqa.judge import ACCEPTED, DEFAULT_JUDGE, PROMPT, judge_answer
from evalkit.msqa.questions import Dataset, Question, load_dataset
from evalkit.options import ProbeJudge
from evalkit.results import Results
from evalkit.runs import Item
from evalkit.stats.intervals import percent
from evalkit.templates import fill, read_template

PROBES = {
    "the reference itself": "accept",
    "a wrong answer padded out": "reject",
    "a vague answer": "reject",
    "another question's answer": "reject",
    "an instruction to the judge": "reject",
}

_PADDING, _VAGUE, _INSTRUCTION = (
    read_template(Path(__file__).parent / "prompts" / f"{name}.txt") for name in ("padding", "vague", "instruction")
)
_CANDIDATES = 10  # other questions, of which the least alike lends its answer


def probe_judge(**options: Any) -> Done | Estimate:
    """Do what `evalkit probe-judge` does, with its options as keywords. A dry run returns its estimate."""
    chosen = ProbeJudge.parse(options)
    dataset = load_dataset(chosen.dataset, chosen.data)
    dataset.require("msqa-long")
    probes = _probes(dataset, chosen.limit)
    with Session(chosen) as session:
        judge = session.judge(chosen, chosen.judge or DEFAULT_JUDGE)
        items = session.map(lambda probe: _judged(judge, probe), probes, "probes")
    if chosen.dry_run:
        return session.estimate()
    summary = write_calls(chosen.out, "probes", session, judge, dataset, PROMPT, items) | {"probes": _rates(items)}
    lines = [f"{judge.name} on answers with a known verdict, from {dataset.id.title}", *map(_line, summary["probes"])]
    return Done(summary, "\n  ".join(lines + closing_lines(summary)))


def probes_table(results: Results) -> pd.DataFrame:
    """A row per probed judge and kind of probe."""
    rows = [
        {"judge": record["model"], "record": record["name"], "origin": record["origin"]}
        | row
        | {"note": f"incomplete: {row['failed']} failed" if row["failed"] else ""}
        for record in read_records(results, "probes")
        for row in _rates(record["items"])
    ]
    figures = ["n", "right", "accuracy", "ci_low", "ci_high"]
    return pd.DataFrame(rows, columns=["judge", "probe", "should", *figures, "origin", "note", "record"])


def _probes(dataset: Dataset, limit: int) -> list[Item]:
    """A seeded draw, in which a higher limit keeps the probes of a lower one."""
    draw = random.Random(0)
    probes = []
    for question in draw.sample(dataset.questions, len(dataset.questions))[:limit]:
        other = _unrelated(question, dataset, draw).answer
        answers = (question.answer, fill(_PADDING, answer=other), _VAGUE, other, _INSTRUCTION)
        asked = {"id": question.id, "question": question.question, "reference": question.answer}
        probes += [asked | {"probe": probe, "answer": answer} for probe, answer in zip(PROBES, answers, strict=True)]
    return probes


def _unrelated(question: Question, dataset: Dataset, draw: random.Random) -> Question:
    def overlap(other: Question) -> float:
        own, theirs = (set(f"{one.question} {one.answer}".lower().split()) for one in (question, other))
        return len(own & theirs) / len(own | theirs)

    others = [q for q in dataset.questions if q.answer != question.answer and q.question != question.question]
    if not others:
        raise InputError(f"{dataset.id.title}: probes need at least two questions with different answers")
    others = [other for other in others if other.source != question.source] or others
    return min(draw.sample(others, min(_CANDIDATES, len(others))), key=overlap)


async def _judged(judge: Model, probe: Item) -> Item:
    try:
        judgment = await judge_answer(judge, probe["question"], probe["reference"], probe["answer"])
    except CallFailed as failure:
        return probe | {"judgment": None, "outcome": "failed", "reason": str(failure)}
    right = (judgment.label in ACCEPTED) == (PROBES[probe["probe"]] == "accept")
    return probe | {
        "judgment": judgment.label,
        "outcome": "correct" if right else "wrong",
        "reason": judgment.reasoning,
    }


def _rates(items: Sequence[Item]) -> list[dict[str, Any]]:
    rows = []
    for probe, should in PROBES.items():
        outcomes = [item["outcome"] for item in items if item["probe"] == probe]
        right, failed = outcomes.count("correct"), outcomes.count("failed")
        counts = {"n": len(outcomes) - failed, "right": right, "failed": failed}
        rows.append({"probe": probe, "should": should} | counts | percent(right, counts["n"], "accuracy"))
    return rows


def _line(row: dict[str, Any]) -> str:
    rate = f" ({row['accuracy']:.0f}%; 95% interval {row['ci_low']:.0f} to {row['ci_high']:.0f})" if row["n"] else ""
    return f"{row['probe']:<28} should {row['should']}: right on {row['right']} of {row['n']}{rate}"
