"""The Perception Lab turns each figure into text."""

from dataclasses import replace

from evalkit.chemo.chemlabs.team import Desk, prompts, with_pictures
from evalkit.chemo.chemlabs.trace import Event
from evalkit.chemo.paper import Paper, Picture
from evalkit.chemo.solver import problem_text, question_text
from evalkit.templates import fill

_QUOTED_CHARACTERS = 8000


def readable_pictures(paper: Paper) -> list[Picture]:
    """Each figure that has an image or guidance, once."""
    return list({picture.file: picture for picture in paper.all_pictures if picture.path or picture.guidance}.values())


async def perceive(desk: Desk, picture: Picture) -> Event:
    """Reads one figure, with the problem's text as far as that figure, and no other image."""
    shown = replace(picture, caption=_name(desk.paper, picture))
    others = {other: replace(other, path=None) for other in desk.paper.all_pictures}
    paper = with_pictures(desk.paper, others | {picture: shown})
    question = None if shown in paper.pictures else next(q for q in paper.questions if shown in q.pictures)
    text = problem_text(paper, question) + (f"\n\n{question_text(paper, question)}" if question else "")
    _, call = await desk.ask("perception", fill(prompts()["perceive"], problem=text, figure=shown.caption))
    return {"step": "perceive", "figure": picture.file, "image": bool(picture.path), **call}


def with_readings(paper: Paper, readings: list[Event]) -> Paper:
    """Each reading goes below its figure's guidance, which stays: a chemist may have corrected it."""
    texts = {event["figure"]: event["reply"].strip()[:_QUOTED_CHARACTERS] for event in readings}
    changed = {
        picture: replace(picture, guidance=f"{picture.guidance.strip()}\nFrom the Perception Lab:\n{text}")
        for picture in paper.all_pictures
        if (text := texts.get(picture.file))
    }
    return with_pictures(paper, changed)


def _name(paper: Paper, picture: Picture) -> str:
    """A caption that no other figure of the problem has."""
    caption = picture.caption or "Figure"
    alike = sum((other.caption or "Figure") == caption for other in paper.all_pictures)
    return caption if alike == 1 else f"{caption}, to be read now"
