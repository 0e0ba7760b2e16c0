"""A model is one small callable: messages in, a reply out, from the store if it was ever paid for."""

import uuid
from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm import local, ollama
from evalkit.llm.cost import Planned, Range, Rates, find_rates
from evalkit.llm.providers import Endpoint
from evalkit.llm.reply import CallFailed, Reply, read_completion
from evalkit.llm.store import Stored

if TYPE_CHECKING:
    from evalkit.llm.session import Session

T = TypeVar("T")
Messages = str | list[dict[str, Any]]

CHARACTERS_PER_TOKEN = (5, 3)  # the ends of an estimate
IMAGE_TOKENS = (250, 1600)


class Model:
    """Made by `Session.model`. It keeps the account of one role, such as the judge."""

    def __init__(
        self, session: "Session", endpoint: Endpoint, role: str, sampling: dict[str, Any], reply_tokens: Range
    ) -> None:
        self.endpoint = endpoint
        self.name = endpoint.name
        self.role = role
        self.sampling = sampling
        longest = sampling.get("max_tokens", reply_tokens[1])
        self.reply_tokens = (min(reply_tokens[0], longest), min(reply_tokens[1], longest))
        self.planned: dict[str, Planned] = {}
        self._session = session
        self._used: dict[str, tuple[Reply, tuple[str, ...], bool]] = {}

    async def __call__(
        self, messages: Messages, *, repeat: int = 0, schema: dict[str, Any] | None = None, attempt: int = 0
    ) -> Reply:
        """The reply, or `CallFailed`. `schema` asks for JSON of that shape, which a server may ignore."""
        request = self._request(messages, schema)
        key = self._key(request, repeat, attempt)
        stored = await self._session.obtain(self, key, request)
        reply = read_completion(stored.response)
        self._used[key] = reply, stored.dropped, stored.batched
        self._check_context(request, stored, reply)
        return reply

    async def ask_until(
        self,
        messages: Messages,
        read: Callable[[str], T | None],
        *,
        reminder: str = "",
        repeat: int = 0,
        schema: dict[str, Any] | None = None,
        tries: int = 3,
    ) -> tuple[T, Reply]:
        """Ask until `read` finds something in a reply. Stored replies use up no try, so a later run asks anew."""
        asked = _listed(messages)
        for attempt in count():
            tries -= self._session.store.get(self._key(self._request(asked, schema), repeat, attempt)) is None
            reply = await self(asked, repeat=repeat, schema=schema, attempt=attempt)
            if (value := read(reply.text)) is not None:
                return value, reply
            if tries <= 0:
                break
            if reminder and attempt == 0:
                asked = [*asked[:-1], _with_text(asked[-1], reminder)]
        raise CallFailed(f"the {self.role}'s reply could not be read: {reply.text[-200:]!r}")

    def plan(self, messages: Messages, *, calls: Range = (1, 1), quoting: Range = (0, 0), key: str = "") -> None:
        """In a dry run, count calls that depend on replies not yet made, of which they quote `quoting` tokens."""
        sent = prompt_tokens(_listed(messages))
        inputs = (calls[0] * (sent[0] + quoting[0]), calls[1] * (sent[1] + quoting[1]))
        outputs = (calls[0] * self.reply_tokens[0], calls[1] * self.reply_tokens[1])
        cost = None
        if self.rates:
            low, high = (self.rates.cost(inputs[end], outputs[end], batched=self._session.batch) for end in (0, 1))
            cost = (low, high)
        self.planned[key or uuid.uuid4().hex] = Planned(calls, inputs, outputs, cost)

    @cached_property
    def rates(self) -> Rates | None:
        return find_rates(self.endpoint, self._session.options.prices)

    @property
    def settings(self) -> dict[str, Any]:
        """All that decides this model's replies, for a run's settings."""
        place = {"revision": self.endpoint.model.partition("@")[2]} if self.is_local else {"url": self.endpoint.url}
        return {"model": self.name, **place, **self.sampling}

    @property
    def is_local(self) -> bool:
        return self.endpoint.provider == "local"

    @property
    def stored_keys(self) -> set[str]:
        return set(self._used)

    def usage(self) -> dict[str, Any]:
        """The tokens and dollars behind the replies used, whenever they were paid for. Unknown is None."""
        used = [self._used[key] for key in sorted(self._used)]
        counted = [(r, batched) for r, _, batched in used if r.input_tokens is not None and r.output_tokens is not None]
        known = len(counted) == len(used)
        cost = None
        if known and self.rates:
            cost = sum(
                self.rates.cost(r.input_tokens or 0, r.output_tokens or 0, r.cached_tokens, b) for r, b in counted
            )
        return {
            "model": self.name,
            "served_models": sorted({reply.served_model for reply, _, _ in used if reply.served_model}),
            "calls": len(used),
            "input_tokens": sum(reply.input_tokens or 0 for reply, _ in counted) if known else None,
            "output_tokens": sum(reply.output_tokens or 0 for reply, _ in counted) if known else None,
            "cost": cost and round(cost, 8),
            "dropped": sorted({field for _, dropped, _ in used for field in dropped}),
        }

    def _request(self, messages: Messages, schema: dict[str, Any] | None) -> dict[str, Any]:
        request = {"model": self.endpoint.model, "messages": _listed(messages), **self.sampling}
        if schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        return request

    def _key(self, request: dict[str, Any], repeat: int, attempt: int) -> str:
        return digest([self.endpoint.url, request, repeat, attempt])

    def _check_context(self, request: dict[str, Any], stored: Stored, reply: Reply) -> None:
        if self.endpoint.provider in ("local", "ollama") or stored.response.get("system_fingerprint") == "fp_ollama":
            context = local.CONTEXT if self.is_local else ollama.DEFAULT_CONTEXT
            if ollama.may_have_cut(int(sum(prompt_tokens(request["messages"])) / 2), reply.input_tokens, context):
                remedy = "" if self.is_local else " Start it with a larger OLLAMA_CONTEXT_LENGTH, and use a new cache."
                self._session.note(f"Ollama may have cut prompts that are longer than {self.name}'s context.{remedy}")


def sampling(
    endpoint: Endpoint, temperature: float | None, max_tokens: int | None, extra: dict[str, Any]
) -> dict[str, Any]:
    """The request's fields beside the messages. A temperature is always sent: Ollama's default is 1."""
    if reserved := extra.keys() & {"model", "messages", "stream", "n"}:
        raise InputError(f"extra may not set {', '.join(sorted(reserved))}")
    fields = {"temperature": float(temperature or 0), **extra}
    limit = fields.pop("max_completion_tokens", None) or fields.get("max_tokens") or max_tokens
    limit = limit or (local.MAX_TOKENS if endpoint.provider == "local" else None)
    if not isinstance(limit, int | None):
        raise InputError(f"extra: the token limit must be a whole number, not {limit!r}")
    return fields | ({"max_tokens": limit} if limit else {})


def prompt_tokens(messages: list[dict[str, Any]]) -> Range:
    characters = sum(len(part.get("text", "")) for part in _parts(messages))
    images = count_images(messages)
    low, high = (characters / CHARACTERS_PER_TOKEN[end] + images * IMAGE_TOKENS[end] for end in (0, 1))
    return low, high + 8 * len(messages)


def count_images(messages: list[dict[str, Any]]) -> int:
    return sum(part["type"] == "image_url" for part in _parts(messages))


def _listed(messages: Messages) -> list[dict[str, Any]]:
    return [{"role": "user", "content": messages}] if isinstance(messages, str) else messages


def _parts(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    contents = (message["content"] for message in messages)
    return [part for c in contents for part in ([{"type": "text", "text": c}] if isinstance(c, str) else c)]


def _with_text(message: dict[str, Any], text: str) -> dict[str, Any]:
    content = message["content"]
    longer = f"{content}\n\n{text}" if isinstance(content, str) else [*content, {"type": "text", "text": text}]
    return message | {"content": longer}
