"""The plain solver, and the pieces from which any solver's requests are made. All of it sees only a `Paper`."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evalkit.chemo.form import blank_form, read_form, requirements, write_form
from evalkit.chemo.images import data_url
from evalkit.chemo.paper import Paper, Picture, Question
from evalkit.llm import CallFailed, Messages, Model
from evalkit.templates import fill, read_template

PROMPTS = Path(__file__).parent / "prompts"

_IMAGE = re.compile("\ue000(\\d{1,4})\ue001")
_QUOTED_CHARACTERS = 300


@dataclass(frozen=True)
class Attempt:
    """A solver's reply to one part, or why there is none."""

    text: str = ""
    reasoning: str = ""
    truncated: bool = False
    error: str | None = None
    trace: list[dict[str, Any]] = field(default_factory=list)
    """The steps behind the reply, as JSON. They are stored with the item."""
    prompt: str | None = None
    """The request's text, where there was a single request."""


Solver = Callable[[Paper, int], Awaitable[dict[str, Attempt]]]
"""From a problem and the number of the repeat to an attempt at each of its parts, by id."""


def plain_solver(model: Model, template: str, *, dry_run: bool = False) -> Solver:
    """Asks for one part at a time, showing the earlier parts with the model's own answers."""

    async def solve(paper: Paper, repeat: int) -> dict[str, Attempt]:
        attempts: dict[str, Attempt] = {}
        replies: dict[str, str] = {}
        blocked = None
        for question in paper.questions:
            shown = problem_text(paper, question, replies), question_text(paper, question), form_text(question)
            text = fill(template, problem=shown[0], question=shown[1], form=shown[2])
            request, prompt = message(paper, text), _IMAGE.sub(" [image]", text)
            if blocked:  # asked without that answer, this part would be paid for twice
                attempts[question.id] = Attempt(error=blocked)
                if dry_run:
                    model.plan(request, quoting=(0, 100 * (len(attempts) - len(replies))))
                continue
            try:
                reply = await model(request, repeat=repeat)
            except CallFailed as failure:
                attempts[question.id] = Attempt(error=str(failure), prompt=prompt)
                blocked = f"not asked, since part {question.id} failed: {failure}"
            else:
                replies[question.id] = reply.text
                attempts[question.id] = Attempt(reply.text, reply.reasoning, reply.truncated, prompt=prompt)
        return attempts

    return solve


def solver_template(own: Path | None = None) -> str:
    return read_template(own or PROMPTS / "solve.txt", needs=("problem", "question", "form"))


def problem_text(paper: Paper, upto: Question | None = None, replies: Mapping[str, str] | None = None) -> str:
    """The problem's opening, then each part before `upto`, with its answer where `replies` has one."""
    heading = f"Problem {paper.id}" + (f": {paper.title}" if paper.title else "")
    blocks = [paper.instructions, heading, paper.text, *(figure_text(paper, shown) for shown in paper.pictures)]
    for earlier in paper.questions[: paper.questions.index(upto) if upto else 0]:
        blocks.append(question_text(paper, earlier))
        if replies and earlier.id in replies:
            blocks.append(f"Your answer to {earlier.id}:\n{final_answer(earlier, replies[earlier.id])}")
    return _joined(blocks)


def question_text(paper: Paper, question: Question) -> str:
    figures = [figure_text(paper, picture) for picture in question.pictures]
    erratum = question.erratum and f"Correction: {question.erratum}"
    return _joined([f"Part {question.id}\n{question.text.strip()}", *figures, erratum])


def figure_text(paper: Paper, picture: Picture) -> str:
    """A figure's caption and guidance, around a mark that `message` replaces with the image."""
    number = paper.all_pictures.index(picture)
    image = f"\ue000{number}\ue001" if picture.path else " (not shown)"
    guidance = picture.guidance and f"\nA reading of this figure, which may have mistakes:\n{picture.guidance.strip()}"
    return f"[{picture.caption or 'Figure'}]{image}{guidance}"


def form_text(question: Question) -> str:
    """What to answer, and the form to answer in."""
    if not question.entries:
        return f"Answer part {question.id} in a few sentences."
    asked = f"End your reply with this form, filled in:\n\n{blank_form(question.entries)}"
    return f"Answer part {question.id} only.\n{requirements(question.entries)}\n\n{asked}"


def final_answer(question: Question, reply: str) -> str:
    """A reply's answers without its working, for quoting in a later request."""
    if (answers := read_form(reply, question.entries)) is None:
        return reply.strip()[-_QUOTED_CHARACTERS:] or "(none)"
    return write_form({name: text[:_QUOTED_CHARACTERS] for name, text in answers.items()}).partition("\n")[2]


def message(paper: Paper, text: str) -> Messages:
    """`text` as a user's message, with each figure's image in its place. Without images it stays plain text."""
    pieces = _IMAGE.split(text)
    if len(pieces) == 1:
        return text
    paths = {str(number): picture.path for number, picture in enumerate(paper.all_pictures)}
    content: list[dict[str, Any]] = []
    for position, piece in enumerate(pieces):
        if position % 2 == 0 and piece.strip():
            content.append({"type": "text", "text": piece.strip()})
        elif position % 2 and (path := paths.get(piece)):
            content.append({"type": "image_url", "image_url": {"url": data_url(path)}})
    return [{"role": "user", "content": content}]


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(block.strip() for block in blocks if block.strip())
