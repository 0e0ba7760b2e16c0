"""Who works on a problem: the roles, their models and their prompts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from evalkit.chemo.chemlabs.trace import Event
from evalkit.chemo.paper import Paper, Picture
from evalkit.chemo.solver import message
from evalkit.errors import InputError, did_you_mean
from evalkit.llm import Model, Reply, Session
from evalkit.llm.model import sampling
from evalkit.llm.providers import resolve
from evalkit.options import ChemoRun
from evalkit.templates import read_template

SPECIALISTS = ("structure", "calculation", "choice", "equation", "mechanism")
SOLVERS = (*SPECIALISTS, "general")
AUDITORS = {"chemistry": "chemistry_audit", "logic": "logic_audit"}
LABS = {"manager": ("manager",), "perception": ("perception",), "solving": SOLVERS, "audit": (*AUDITORS.values(),)}

_REPLY_TOKENS = {"manager": (50, 1500), "perception": (100, 2000), "solving": (200, 6000), "audit": (30, 2000)}
_ROLE_FIELDS = ("model", "base_url", "api_key_env", "temperature", "max_tokens")


@cache
def prompts() -> dict[str, str]:
    """Every prompt, by its path below prompts/ without the suffix."""
    folder = Path(__file__).parent / "prompts"
    paths = sorted(folder.rglob("*.txt"))
    return {path.relative_to(folder).with_suffix("").as_posix(): read_template(path) for path in paths}


@dataclass(frozen=True)
class Desk:
    """The team at work on one problem, in one repeat."""

    models: Mapping[str, Model]
    paper: Paper
    repeat: int

    def seen_by(self, role: str) -> Paper:
        """Only the Perception Lab's model is known to see, so a role with another model gets the readings alone."""
        eyes = self.models.get("perception", self.models[role])
        if role != "manager" and self.models[role].endpoint == eyes.endpoint:
            return self.paper
        return with_pictures(self.paper, {one: replace(one, path=None) for one in self.paper.all_pictures})

    async def ask(self, role: str, text: str, schema: dict[str, Any] | None = None) -> tuple[Reply, Event]:
        """The reply to a text written from `seen_by(role)`, and what the trace keeps of the call."""
        model = self.models[role]
        reply = await model(message(self.paper, text), repeat=self.repeat, schema=schema)
        kept = {name: getattr(reply, name) for name in ("reasoning", "truncated", "input_tokens", "output_tokens")}
        return reply, {"role": role, "model": model.name, "reply": reply.text, **kept}


def with_pictures(paper: Paper, changed: Mapping[Picture, Picture]) -> Paper:
    def swapped(pictures: tuple[Picture, ...]) -> tuple[Picture, ...]:
        return tuple(changed.get(picture, picture) for picture in pictures)

    questions = tuple(replace(question, pictures=swapped(question.pictures)) for question in paper.questions)
    return replace(paper, pictures=swapped(paper.pictures), questions=questions)


def hire(session: Session, options: ChemoRun) -> dict[str, Model]:
    """A model for each role that is switched on. Without the Solving Lab, the general solver answers everything."""
    known = dict.fromkeys([*LABS, *(role for roles in LABS.values() for role in roles)])
    for name in options.roles:
        if name not in known:
            raise InputError(f"roles: {name!r} is none of {', '.join(known)}.{did_you_mean(name, known)}")
    models = {}
    for lab, roles in LABS.items():
        for role in roles:
            if lab not in options.without or role == "general":
                name = role if role in options.roles else lab
                own = _own_options(options, name, options.roles.get(name, options.model))
                models[role] = session.solver(own, own.model, role, reply_tokens=_REPLY_TOKENS[lab])
    return models


def main_settings(session: Session, options: ChemoRun) -> dict[str, Any]:
    """The settings that the run's own model has alone, whether or not a role uses it."""
    endpoint = resolve(options.model, options.base_url, options.api_key_env)
    fields = sampling(endpoint, options.temperature, options.max_tokens, options.extra)
    return Model(session, endpoint, "solver", fields, (0, 0)).settings


def _own_options(options: ChemoRun, role: str, given: str | Mapping[str, Any]) -> ChemoRun:
    """A bare name is a model on the run's server. A mapping says where its model is, and so inherits no URL or key."""
    if isinstance(given, str):
        own: dict[str, Any] = {"model": given}
    elif unknown := [field for field in given if field not in _ROLE_FIELDS]:
        raise InputError(f"roles: {role}: {unknown[0]!r} is none of {', '.join(_ROLE_FIELDS)}")
    elif "model" in given or "base_url" in given:
        own = {"base_url": None, "api_key_env": None, "extra": {}, **given}
    else:
        own = dict(given)
    try:
        return ChemoRun.parse(options.model_dump() | own)
    except InputError as error:
        raise InputError(f"roles: {role}: {error}") from None
