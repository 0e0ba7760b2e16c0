"""One command's calls: they share a store, a limit per server, a budget, and one reason to stop."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self, TypeVar

from evalkit.errors import Incomplete, InputError
from evalkit.llm import ollama
from evalkit.llm.batch import Batches
from evalkit.llm.cost import Budget, Estimate, Range
from evalkit.llm.faults import Misconfigured, Stop
from evalkit.llm.local import LocalServer
from evalkit.llm.loop import run_coroutine
from evalkit.llm.model import Model, count_images, prompt_tokens, sampling
from evalkit.llm.providers import Endpoint, resolve
from evalkit.llm.reply import CallFailed, read_completion
from evalkit.llm.store import Store, Stored
from evalkit.llm.transport import Transport
from evalkit.options import Batching, Calls, Judging, Server

log = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")

LOCAL_CONCURRENCY = 2  # Ollama answers one at a time, and a long queue would time out
BATCH_ROUNDS = 8


class Session:
    """Use as a context manager: make models, then `map` async work that calls them."""

    def __init__(self, options: Calls) -> None:
        self.options = options
        self.batch = isinstance(options, Batching) and options.batch
        self.store = Store(options.cache, create=not options.dry_run)
        self.notes: list[str] = []
        self._budget = None if options.max_cost is None else Budget(options.max_cost, self.store)
        self._models: list[Model] = []
        self._transports: dict[Endpoint, Transport] = {}
        self._batches: dict[Endpoint, Batches] = {}
        self._local = LocalServer()
        self._local_names: dict[Endpoint, str] = {}
        self._sighted: set[Endpoint] = set()
        self._in_flight: dict[str, asyncio.Task[Stored]] = {}
        self._slots: dict[str, asyncio.Semaphore] = {}
        self._stop: Exception | None = None
        self._stopped = asyncio.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self._local.__exit__()
        self.store.close()

    def model(
        self,
        name: str,
        role: str,
        *,
        base_url: str | None = None,
        api_key_env: str | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
        extra: dict[str, Any] | None = None,
        reply_tokens: Range = (100, 1500),
    ) -> Model:
        """A model whose key and price are checked now, before any call. `reply_tokens` serves the estimates."""
        endpoint = resolve(name, base_url, api_key_env)
        model = Model(self, endpoint, role, sampling(endpoint, temperature, max_tokens, extra or {}), reply_tokens)
        if not self.options.dry_run:
            endpoint.key()
        if self._budget and model.rates is None:
            raise InputError(f"max_cost needs the price of {name}, which is unknown. Give it with --prices.")
        if self.batch and endpoint.provider not in ("openai", None):
            raise InputError(f"batch needs OpenAI's Batch API, which {name} is not served by.")
        transport = self._transports.setdefault(endpoint, Transport(endpoint, self.options))
        self._batches.setdefault(endpoint, Batches(transport, self.store))
        self._models.append(model)
        return model

    def solver(self, options: Server, name: str, role: str = "solver", **overrides: Any) -> Model:
        """The model `name`, on the server and with the sampling that `options` give."""
        fields = options.model_dump(include={"base_url", "api_key_env", "temperature", "max_tokens", "extra"})
        return self.model(name, role, **fields | overrides)

    def judge(self, options: Judging, name: str, role: str = "judge", **overrides: Any) -> Model:
        fields = {field: getattr(options, f"judge_{field}") for field in ("base_url", "api_key_env", "max_tokens")}
        return self.model(name, role, reply_tokens=(50, 300), **fields | overrides)

    def map(self, work: Callable[[T], Awaitable[R]], items: Sequence[T], label: str) -> list[R]:
        """`work` on all items at once, in order, with a progress bar. `work` catches `CallFailed` itself.

        Once the run is stopped, every call not stored fails at once, so that what was paid for can still be written.
        """
        results = run_coroutine(self._map(work, items, label))
        if isinstance(self._stop, Misconfigured):
            raise InputError(f"Stopped: {self._stop}")
        if self._stop and not isinstance(self._stop, Stop):
            raise self._stop
        return results

    def usage(self) -> dict[str, dict[str, Any]]:
        return {model.role: model.usage() for model in self._models}

    def estimate(self) -> Estimate:
        planned = {key: plan for model in self._models for key, plan in model.planned.items()}
        return Estimate(planned, frozenset(key for model in self._models for key in model.stored_keys))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    async def obtain(self, model: Model, key: str, request: dict[str, Any]) -> Stored:
        """The stored call, made now if need be. Equal requests in flight together are paid for once."""
        if stored := self.store.get(key):
            return stored
        batches = self._batches[model.endpoint]
        if key in batches.waiting:
            raise CallFailed(f"waiting for batch {batches.waiting[key]}")
        if self.options.dry_run:
            model.plan(request["messages"], key=key)
            raise CallFailed("not called in a dry run")
        if self.batch:
            raise self._queue(model, key, request)
        if key in self._in_flight:
            return await asyncio.shield(self._in_flight[key])
        self._in_flight[key] = asyncio.create_task(self._call(model, key, request))
        try:
            return await self._in_flight[key]
        finally:
            del self._in_flight[key]

    async def _map(self, work: Callable[[T], Awaitable[R]], items: Sequence[T], label: str) -> list[R]:
        self._slots, self._stopped = {}, asyncio.Event()  # they belong to one event loop
        wait = self.options.batch_wait if isinstance(self.options, Batching) and self.batch else 0
        try:
            if not self.options.dry_run:
                await self._exchange_batches(wait)
            results = await self._gather(work, items, label)
            for _ in range(BATCH_ROUNDS):  # an unreadable verdict is asked for again
                if not any(batches.queued for batches in self._batches.values()):
                    break
                await self._exchange_batches(wait)
                results = await self._gather(work, items, label)
            return results
        finally:
            for transport in self._transports.values():
                await transport.close()

    async def _gather(self, work: Callable[[T], Awaitable[R]], items: Sequence[T], label: str) -> list[R]:
        from tqdm import tqdm

        results: dict[int, R] = {}
        pending = enumerate(items)

        async def worker() -> None:
            for index, item in pending:
                results[index] = await work(item)
                bar.update()

        interval = 0.1 if sys.stderr.isatty() or "ipykernel" in sys.modules else 10
        with tqdm(desc=label, total=len(items), mininterval=interval, disable=self.options.dry_run) as bar:
            # More workers than slots, so that an item between two calls leaves no slot idle.
            workers = [asyncio.create_task(worker()) for _ in range(min(len(items), 2 * self.options.concurrency))]
            try:
                await asyncio.gather(*workers)
            except Exception as error:
                self._halt(error)
                await asyncio.gather(*workers, return_exceptions=True)  # calls in flight are paid for: keep them
                raise
        return [results[index] for index in range(len(items))]

    async def _call(self, model: Model, key: str, request: dict[str, Any]) -> Stored:
        endpoint = model.endpoint
        most = min(self.options.concurrency, LOCAL_CONCURRENCY) if model.is_local else self.options.concurrency
        turn = self._budget.turn() if self._budget and not model.is_local else contextlib.nullcontext()
        try:
            async with self._slots.setdefault(endpoint.url, asyncio.Semaphore(most)), self.store.claim(key), turn:
                await self._pause(0)
                if stored := self.store.get(key):  # another process may have paid meanwhile
                    return stored
                stored = await self._transports[endpoint].send(self._prepared(endpoint, request), self._pause)
                stored = self.store.put(key, endpoint.url, endpoint.model, stored)
                self._charge(model, request, stored)
                return stored
        except (Stop, InputError, Incomplete) as error:
            self._halt(error if not isinstance(error, Stop) else type(error)(f"{model.name}: {error}"))
            raise CallFailed(f"stopped: {self._stop}") from None

    def _prepared(self, endpoint: Endpoint, request: dict[str, Any]) -> dict[str, Any]:
        """The request, once its local model is being served and its images are known to be seen."""
        transport = self._transports[endpoint]
        if endpoint.provider == "local":
            if endpoint not in self._local_names:
                transport.url, self._local_names[endpoint] = self._local.serve(endpoint.model)
            request = request | {"model": self._local_names[endpoint]}
        may_be_ollama = endpoint.provider in ("local", "ollama", "vllm", None)
        if may_be_ollama and endpoint not in self._sighted and count_images(request["messages"]):
            if ollama.drops_images(
                transport.url, request["model"], known_ollama=endpoint.provider in ("local", "ollama")
            ):
                raise Misconfigured("it reads no images, and Ollama would drop them in silence. Use --no-figures.")
            self._sighted.add(endpoint)
        return request

    def _charge(self, model: Model, request: dict[str, Any], stored: Stored) -> None:
        if self._budget and model.rates:
            reply = read_completion(stored.response)
            tokens_in = reply.input_tokens or prompt_tokens(request["messages"])[1]
            tokens_out = reply.output_tokens or len(reply.reasoning + reply.text) / 3
            self._budget.charge(model.rates.cost(tokens_in, tokens_out, reply.cached_tokens))

    def _queue(self, model: Model, key: str, request: dict[str, Any]) -> CallFailed:
        batches = self._batches[model.endpoint]
        if key in batches.failures:
            return CallFailed(batches.failures[key])
        if self._budget and model.rates and key not in batches.queued and not self._stop:
            # A batch cannot be stopped halfway, so each request is charged its highest estimate beforehand.
            longest = request.get("max_tokens", model.reply_tokens[1])
            most = model.rates.cost(prompt_tokens(request["messages"])[1], longest, batched=True)
            if most > self._budget.left():
                self._halt(self._budget.reached())
            else:
                self._budget.charge(most)
        if self._stop:
            return CallFailed(f"stopped: {self._stop}")
        batches.queued[key] = request
        return CallFailed("waiting to go into a batch")

    async def _exchange_batches(self, wait: float) -> None:
        for batches in self._batches.values():
            try:
                if batches.queued:
                    await batches.submit()
                if batches.waiting:
                    await batches.collect(wait)
            except CallFailed as failure:
                self._halt(failure if isinstance(failure, Stop) else Stop(str(failure)))

    async def _pause(self, seconds: float) -> None:
        if seconds and not self._stop:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), seconds)
        if self._stop:
            raise CallFailed(f"stopped: {self._stop}")

    def _halt(self, reason: Exception) -> None:
        if self._stop is None:
            self._stop = reason
            self._stopped.set()
            self.note(f"Stopped: {reason}")
