"""A SCRIPTED release in the layout of MSQA's authors: made-up words, drawn from a seed. No model wrote any of it.

Its files have the real ones' names, so keep it, and all that is made from it, out of data/ and results/.

Planted:  a shift of the judgments in SHIFTED's files; a judge, 4o-mini, that favours LENGTH_BIASED's long replies;
          a gain from RAG for GAINS; a lead of STRONG over the other models; `Yes.` for `YES` from MIXED_CASE.
Absent:   any effect of chain of thought, of RAG for other models, of length elsewhere, or of a question's wording.
"""

import json
import random
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path, PurePosixPath

from evalkit.msqa.release import FILES, Naming, models

SHIFTED = {models()[name]["model"] for name in ("claude", "gemini_flash", "grok")}
STRONG = models()["claude"]["model"]
LENGTH_BIASED = models()["meta-llama-3.1-8b-instruct"]["model"]
GAINS = models()["qwen2.5-7b-instruct"]["model"]
MIXED_CASE = models()["phi-4-mini-instruct"]["model"]

_TYPES = ("structure-property relationships", "synthesis and processing", "computational", "material modeling")
_WORDS = ["".join(parts) for parts in product("bdfgklmnprstvz", "aeiou", "bdfgklmnprstvz", "aeiou", ["", "n", "l"])]
_LONG_FIELDS = ("question", "answer", "topic", "source", "source_section")
_REPLY_WORDS = (20, 40, 80, 160, 320)
_MEGABYTE = 1_000_000


@dataclass
class Truth:
    """What an audit should recover."""

    questions: list[dict]
    judgments: dict[str, list[str]] = field(default_factory=dict)  # by model: 4o's label of each direct answer


def write_release(data: Path, questions=300, *, seed=0, files=FILES, megabytes=None) -> Truth:
    """Write `data/msqa` as `fetch` would. `megabytes`, a pair, pads the files to sizes within that range."""
    unfiltered = make_questions(questions, seed=seed, dropped=0.15)
    truth = Truth([question for question in unfiltered if "true_false_question" in question])
    _write(data / "msqa/data/MSQA_Dataset.json", truth.questions)
    for name in files:
        if "/results/" not in name:
            continue
        naming = Naming.of(PurePosixPath(name))
        if naming.task == "msqa-binary":
            records = _binary_records(truth.questions, naming, seed)
        else:
            records = _long_records(unfiltered, naming, seed, truth)
        if megabytes:
            _pad(records, naming, megabytes, seed, len(unfiltered) if naming.task == "msqa-long" else questions)
        _write(data / "msqa" / name, records)
    return truth


def make_questions(count, *, seed=0, dropped=0.0):
    """`count` questions, two to a paper, among a share that were later dropped and have no YES/NO form."""
    draw, questions, kept = random.Random(f"{seed} questions"), [], 0
    while kept < count:
        subject = draw.sample(_WORDS, 30)
        question = {
            "question": f"How does {' '.join(subject[:3])} affect {' '.join(subject[3:6])}?",
            "answer": f"Scripted reference: {' '.join(subject)}.",
            "topic": "scripted",
            "source": f"scripted/10.0000@paper{len(questions) // 2}.json",
            "source_section": "scripted",
        }
        if draw.random() >= dropped:
            kept += 1
            question |= {
                "question_type": draw.choice(_TYPES),
                "true_false_question": f"Does {' '.join(subject[:3])} raise {' '.join(subject[3:6])}?",
                "true_false_question_answer": draw.choice(["YES", "NO"]),
            }
        questions.append(question)
    return questions


def reasoning_on(question, draw):
    """A judge's reasoning that names some of the reference's words, and a few that belong elsewhere."""
    named = draw.sample(question["answer"].rstrip(".").split()[2:], 6) + draw.sample(_WORDS, 2)
    return f"Scripted: the answer covers {' '.join(named[:4])} but omits {' '.join(named[4:])}."


def _draw(naming, seed, purpose):
    """The same replies in a judged file and in its unjudged twin."""
    return random.Random(f"{seed} {purpose} {naming.model} {naming.task} {naming.cot} {naming.rag}")


def _skills(naming, seed, count):
    """Whether each answer is right. Equal runs are right equally often, on different questions."""
    chance = 0.85 if naming.model == STRONG or (naming.model == GAINS and naming.rag) else 0.55
    right = [index < round(chance * count) for index in range(count)]
    _draw(naming, seed, "skill").shuffle(right)
    return right


def _record(item, reply, naming):
    contexts = {"inference_contexts": ["A scripted paragraph."] * 5} if naming.rag else {}
    return {"dataset_item": item, "inference_result": reply, "inference_model": naming.model, **contexts}


def _binary_records(questions, naming, seed):
    records = []
    for question, right in zip(questions, _skills(naming, seed, len(questions)), strict=True):
        reply = "YES" if (question["true_false_question_answer"] == "YES") == right else "NO"
        if naming.cot:
            reply = f"Scripted steps.\n{reply}"
        elif naming.model == MIXED_CASE and reply == "YES":
            reply = "Yes."
        records.append(_record(question, reply, naming))
    return records


def _long_records(unfiltered, naming, seed, truth):
    draw, judge = _draw(naming, seed, "replies"), _draw(naming, seed, naming.judge)
    skills = iter(_skills(naming, seed, len(truth.questions)))
    records, judgments, kept = [], [], []
    for question in unfiltered:
        kept.append("true_false_question" in question)
        words = draw.choice(_REPLY_WORDS)
        label = draw.choice(["correct", "mostly correct"]) if not kept[-1] or next(skills) else "incorrect"
        if naming.judge == "gpt-4o-mini":
            if judge.random() < 0.15:
                label = judge.choice(["correct", "mostly correct", "incorrect"])
            if naming.model == LENGTH_BIASED and label == "incorrect" and judge.random() < words / _REPLY_WORDS[-1]:
                label = "mostly correct"
        reply = f"Scripted: {' '.join(draw.choices(_WORDS, k=words))}"
        records.append(_record({name: question[name] for name in _LONG_FIELDS}, reply, naming))
        judgments.append({"judgment_reasoning": reasoning_on(question, judge), "judgment": label})

    for_kept = [judgment for judgment, keep in zip(judgments, kept, strict=True) if keep]
    if naming.judge == "gpt-4o" and not naming.rag:
        truth.judgments[naming.model] = [judgment["judgment"] for judgment in for_kept]
    if naming.judge:
        # The fault: judgments of the kept questions are written by position into the unfiltered list.
        written = for_kept if naming.judge == "gpt-4o" and naming.model in SHIFTED else judgments
        for record, judgment in zip(records, written, strict=False):
            record |= judgment
    return [record for record, keep in zip(records, kept, strict=True) if keep or naming.judge == "gpt-4o-mini"]


def _pad(records, naming, megabytes, seed, most_records):
    """Lengthen the texts that are long in the real files: the topic, and the replies or the paragraphs."""
    low, high = megabytes
    filler = " ".join(_WORDS)
    if naming.cot or naming.rag or naming.task == "msqa-long":
        size = _draw(naming, seed, "size").uniform((low + high) / 2, high) * _MEGABYTE
        topic, rest = 3500, filler[: max(0, int(size) // most_records - 5000)]
    else:
        topic, rest = (low * _MEGABYTE - len(json.dumps(records, indent=4))) // len(records) + 10, ""
    for record in records:
        record["dataset_item"] = record["dataset_item"] | {"topic": filler[:topic]}
        if naming.rag:
            record["inference_contexts"] = [rest[start::5] for start in range(5)]
        elif rest:
            record["inference_result"] = f"{rest}\n{record['inference_result']}"


def _write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(records, indent=4), encoding="utf-8")
