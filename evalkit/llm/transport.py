"""Requests to one model through the `openai` SDK, with our own retries: the SDK's would repeat a spent quota."""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from evalkit.llm.faults import Passing, Refused, Stop, Unreachable, classify
from evalkit.llm.providers import Endpoint, is_loopback
from evalkit.llm.reply import CallFailed, read_completion
from evalkit.llm.store import Stored
from evalkit.options import Calls

if TYPE_CHECKING:
    from openai import AsyncOpenAI

FIRST_WAIT = 0.5  # seconds, doubled at each retry
LONGEST_WAIT = 300
FAILURES_IN_A_ROW = 32


class Transport:
    def __init__(self, endpoint: Endpoint, options: Calls) -> None:
        self.endpoint = endpoint
        self.url = endpoint.url
        self._options = options
        self._client: AsyncOpenAI | None = None
        self._refused: set[str] = set()
        self._limit_field = "max_completion_tokens" if endpoint.provider == "openai" else "max_tokens"
        self._answered = False
        self._failures = 0

    @property
    def client(self) -> "AsyncOpenAI":
        if self._client is None:
            import openai

            self._client = openai.AsyncOpenAI(
                base_url=self.url,
                api_key=self.endpoint.key() or "none",
                max_retries=0,
                timeout=openai.Timeout(self._options.timeout, connect=min(self._options.timeout, 20)),
                # trust_env=False keeps a proxy out of loopback; verify=False skips loading certificates for plain HTTP.
                http_client=openai.DefaultAioHttpClient(
                    trust_env=not is_loopback(self.url), verify=self.url.startswith("https"), follow_redirects=False
                ),
            )
            if self.endpoint.provider != "openai":  # the SDK fills these from OPENAI_* variables
                self._client.organization = self._client.project = None
                self._client._custom_headers = {}
        return self._client

    def adapted(self, request: dict[str, Any]) -> tuple[dict[str, Any], tuple[str, ...]]:
        """The request as this server takes it, and the fields left out of it."""
        dropped = tuple(sorted(self._refused & request.keys() - {"max_tokens"}))
        names = {"max_tokens": self._limit_field}
        return {names.get(name, name): value for name, value in request.items() if name not in dropped}, dropped

    def learn(self, refusal: Refused) -> None:
        """Leave a refused field out from now on. The token limit changes its name instead, and never goes."""
        self._refused.add(refusal.field)
        if refusal.field == self._limit_field:
            self._limit_field = "max_completion_tokens" if refusal.field == "max_tokens" else "max_tokens"
            if self._limit_field in self._refused:
                raise Stop(f"the server takes no limit on a reply's length ({refusal})")

    async def send(self, request: dict[str, Any], pause: Callable[[float], Awaitable[None]]) -> Stored:
        """One reply, or `CallFailed`. `pause` waits between tries, and raises if the run was stopped meanwhile."""
        tries = 0
        while True:
            body, dropped = self.adapted(request)
            try:
                response = await self._post(body)
            except Refused as refusal:
                self.learn(refusal)
                if self.adapted(request)[0] == body:
                    raise
            except Passing as fault:
                if (tries := tries + 1) > self._options.retries or (fault.wait or 0) > LONGEST_WAIT:
                    raise self._given_up(fault, tries) from None
                backoff = min(FIRST_WAIT * 2 ** min(tries - 1, 10), 30) * random.uniform(0.5, 1)
                await pause(fault.wait if fault.wait is not None and fault.wait >= 0 else backoff)
            else:
                self._answered, self._failures = True, 0
                return Stored(response, dropped)

    @contextmanager
    def faults(self, request: dict[str, Any]) -> Iterator[None]:
        """Turn the SDK's errors into ours, without the key, which some servers quote."""
        import aiohttp
        import openai

        try:
            yield
        except openai.APIStatusError as error:
            text = self._without_key(error.response.text)
            raise classify(error.status_code, text, error.response.headers, request) from None
        except (TimeoutError, openai.APIConnectionError, aiohttp.ClientError) as error:
            cause: BaseException = error
            while cause.__cause__ and not isinstance(cause, aiohttp.ClientError | TimeoutError):
                cause = cause.__cause__
            if isinstance(cause, aiohttp.ClientConnectorError):
                raise Unreachable(f"cannot connect to {self.url} ({cause.strerror or cause.os_error})") from None
            if isinstance(cause, TimeoutError):
                raise Passing(f"timed out: no reply within {self._options.timeout:g} s") from None
            raise Passing(f"the connection was dropped ({type(cause).__name__})") from None

    async def close(self) -> None:
        if self._client is not None:
            client, self._client = self._client, None
            await client.close()

    async def _post(self, body: dict[str, Any]) -> Any:
        client = self.client
        with self.faults(body):
            async with asyncio.timeout(self._options.timeout):  # the SDK's limit is per read, which a trickle defeats
                content = await client.post(f"{self.url}/chat/completions", cast_to=bytes, body=body)
        try:
            response = json.loads(content.decode("utf-8", "replace"))
            read_completion(response)
        except (ValueError, RecursionError):
            raise Passing("the server's answer is not JSON") from None
        except CallFailed as failure:
            raise Passing(self._without_key(str(failure))[:400]) from None
        return response

    def _given_up(self, fault: Passing, tries: int) -> CallFailed:
        self._failures += 1
        if isinstance(fault, Unreachable) and not self._answered:
            return Stop(str(fault))
        if fault.wait is not None and fault.wait > LONGEST_WAIT:
            return Stop(f"the server asks to wait {fault.wait:.0f} s ({fault})")
        if self._failures >= FAILURES_IN_A_ROW:
            return Stop(f"{self._failures} calls in a row failed, the last with: {fault}")
        return CallFailed(f"{fault} (tried {tries} times)")

    def _without_key(self, text: str) -> str:
        key = self.endpoint.key()
        return text.replace(key, "[key]") if key else text
