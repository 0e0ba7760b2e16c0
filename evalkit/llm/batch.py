"""OpenAI's Batch API. A batch is in the store before it exists, so none is ever submitted twice."""

import asyncio
import json
import logging
import time
from collections.abc import Iterator
from typing import Any

from evalkit.llm.faults import ADAPTABLE, Passing, Refused, classify
from evalkit.llm.reply import CallFailed, read_completion
from evalkit.llm.store import Store, Stored
from evalkit.llm.transport import Transport

log = logging.getLogger(__name__)

MOST_REQUESTS = 50_000
MOST_BYTES = 190_000_000
_ENDED = ("completed", "failed", "expired", "cancelled")


class Batches:
    """The open batches of one model."""

    def __init__(self, transport: Transport, store: Store) -> None:
        self._transport = transport
        self._store = store
        self._owner = (transport.endpoint.url, transport.endpoint.model)
        self.queued: dict[str, dict[str, Any]] = {}
        self.failures: dict[str, str] = {}
        self.waiting = self._waiting()

    async def submit(self) -> None:
        queued, self.queued = self.queued, {}
        dropped = {field for request in queued.values() for field in self._transport.adapted(request)[1]}
        try:
            for lines in self._files(queued):
                with self._transport.faults({}):
                    content = ("requests.jsonl", b"".join(lines.values()))
                    file = await self._transport.client.files.create(file=content, purpose="batch")
                    self._store.execute(
                        "INSERT OR REPLACE INTO batches VALUES (?, NULL, ?, ?, ?, ?)",
                        *(file.id, *self._owner, " ".join(lines), " ".join(sorted(dropped))),
                    )
                    await self._create(file.id)
        except CallFailed as failure:
            self.failures |= dict.fromkeys(queued, f"the batch was not submitted: {failure}")
            raise
        finally:
            self.waiting = self._waiting()

    async def collect(self, wait: float) -> None:
        """Store the rows of each batch that has ended, waiting up to `wait` seconds for the others."""
        deadline, pause = time.monotonic() + wait, 0.25
        while True:
            for file_id, batch_id, keys, dropped in self._open():
                try:
                    with self._transport.faults({}):
                        await self._collect(file_id, batch_id, keys.split(), tuple(dropped.split()))
                except Passing as fault:
                    log.warning("The batch could not be looked up just now: %s", fault)
            self.waiting = self._waiting()
            if not self.waiting or (left := deadline - time.monotonic()) <= 0:
                return
            await asyncio.sleep(min(pause := min(2 * pause, 60), left))

    async def _collect(self, file_id: str, batch_id: str | None, keys: list[str], dropped: tuple[str, ...]) -> None:
        client = self._transport.client
        batch = await client.batches.retrieve(batch_id or await self._recover(file_id))
        if batch.status not in _ENDED:
            return
        errors = "; ".join(str(error.message) for error in (batch.errors and batch.errors.data) or [])
        failures = dict.fromkeys(keys, f"batch {batch.id} is {batch.status} without this reply. {errors}".strip())
        for file in filter(None, (batch.output_file_id, batch.error_file_id)):
            for row in _rows((await client.files.content(file)).content):
                if (key := row.get("custom_id")) not in failures:
                    continue
                try:
                    self._store.put(key, *self._owner, Stored(self._response(row), dropped, batched=True))
                    del failures[key]
                except Refused as refusal:
                    self._transport.learn(refusal)
                    if refusal.field in dropped:
                        failures[key] = str(refusal)
                    else:
                        del failures[key]  # so that it is queued again, without that field
                except CallFailed as failure:
                    failures[key] = str(failure)
        self.failures |= failures
        self._store.execute("DELETE FROM batches WHERE file_id = ?", file_id)

    def _response(self, row: dict[str, Any]) -> Any:
        response = row.get("response") or {}
        if response.get("status_code", 200) != 200:
            # The request is not kept, so any field that can be adapted may be the refused one.
            raise classify(response["status_code"], json.dumps(response.get("body")), {}, dict.fromkeys(ADAPTABLE))
        read_completion(response.get("body") or row)
        return response["body"]

    async def _create(self, file_id: str) -> str:
        try:
            with self._transport.faults({}):
                batch = await self._transport.client.batches.create(
                    input_file_id=file_id, endpoint="/v1/chat/completions", completion_window="24h"
                )
        except CallFailed as failure:
            if not isinstance(failure, Passing):  # after a passing fault, the batch may exist all the same
                self._store.execute("DELETE FROM batches WHERE file_id = ?", file_id)
            raise
        log.info("Submitted batch %s.", batch.id)
        return self._remember(file_id, batch.id)

    async def _recover(self, file_id: str) -> str:
        """The batch of a command that died before it learnt the id."""
        async for batch in self._transport.client.batches.list(limit=100):
            if batch.input_file_id == file_id:
                return self._remember(file_id, batch.id)
        return await self._create(file_id)

    def _remember(self, file_id: str, batch_id: str) -> str:
        self._store.execute("UPDATE batches SET batch_id = ? WHERE file_id = ?", batch_id, file_id)
        return batch_id

    def _files(self, requests: dict[str, dict[str, Any]]) -> Iterator[dict[str, bytes]]:
        lines: dict[str, bytes] = {}
        size = 0
        for key, request in requests.items():
            body = self._transport.adapted(request)[0]
            line = json.dumps({"custom_id": key, "method": "POST", "url": "/v1/chat/completions", "body": body})
            if lines and (len(lines) == MOST_REQUESTS or size + len(line) > MOST_BYTES):
                yield lines
                lines, size = {}, 0
            lines[key] = line.encode() + b"\n"
            size += len(line) + 1
        if lines:
            yield lines

    def _open(self) -> list[Any]:
        query = "SELECT file_id, batch_id, keys, dropped FROM batches WHERE endpoint = ? AND model = ?"
        return self._store.execute(query, *self._owner)

    def _waiting(self) -> dict[str, str]:
        return {key: batch_id or file_id for file_id, batch_id, keys, _ in self._open() for key in keys.split()}


def _rows(content: bytes) -> Iterator[dict[str, Any]]:
    for line in content.splitlines():
        try:
            row = json.loads(line)
        except ValueError:
            continue  # its request counts as failed, and the other rows are kept
        if isinstance(row, dict):
            yield row
