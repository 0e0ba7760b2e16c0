"""Prices, the limit on spending, and the estimate of a dry run."""

import asyncio
import os
import uuid
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from evalkit.llm.faults import Stop
from evalkit.llm.providers import Endpoint
from evalkit.llm.store import Store
from evalkit.options import Price

SHARED_BUDGET = "EVALKIT_BUDGET"  # processes with the same value here, and one store, spend from one limit
BATCH_SHARE = 0.5
_GENAI_IDS = {"gemini": "google", "xai": "x-ai"}


@dataclass(frozen=True)
class Rates:
    """US dollars per token."""

    input: float
    cached: float
    output: float

    def cost(self, input_tokens: float, output_tokens: float, cached_tokens: int = 0, batched: bool = False) -> float:
        full = (input_tokens - cached_tokens) * self.input + cached_tokens * self.cached + output_tokens * self.output
        return full * BATCH_SHARE if batched else full


def find_rates(endpoint: Endpoint, own: Mapping[str, Price]) -> Rates | None:
    """The user's price, else the list price, else None: an unknown price is never taken for 0."""
    if price := own.get(endpoint.name) or own.get(endpoint.model):
        return Rates(price.input / 1e6, price.input / 1e6, price.output / 1e6)
    if endpoint.provider == "local":
        return Rates(0, 0, 0)
    if endpoint.provider in ("ollama", "vllm"):
        return None
    from genai_prices import Usage, calc_price

    def rate(**tokens: int) -> float:
        provider = endpoint.provider and _GENAI_IDS.get(endpoint.provider, endpoint.provider)
        return float(calc_price(Usage(**tokens), endpoint.model, provider_id=provider).total_price) / 1000

    try:
        rates = Rates(
            rate(input_tokens=1000), rate(input_tokens=1000, cache_read_tokens=1000), rate(output_tokens=1000)
        )
    except LookupError:
        return None
    return rates if rates.input or rates.output else None


class Budget:
    """Lets a call start while the money spent, and that likely owed for calls in flight, is under the limit."""

    def __init__(self, limit: float, store: Store, name: str = "") -> None:
        self.limit = limit
        self._store = store
        self._name = name or os.environ.get(SHARED_BUDGET) or uuid.uuid4().hex
        self._in_flight = 0
        self._dearest: float | None = None

    def left(self) -> float:
        rows = self._store.execute("SELECT dollars FROM spending WHERE budget = ?", self._name)
        return self.limit - sum(float(dollars) for (dollars,) in rows)

    def charge(self, dollars: float) -> None:
        self._dearest = max(self._dearest or 0, dollars)
        self._store.execute(
            "INSERT INTO spending VALUES (?, ?)"
            " ON CONFLICT (budget) DO UPDATE SET dollars = dollars + excluded.dollars",
            *(self._name, dollars),
        )

    def reached(self) -> Stop:
        return Stop(f"the cost limit of ${self.limit:g} (max_cost) is reached")

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        while self._in_flight and (self._dearest is None or self._in_flight * self._dearest >= self.left()):
            await asyncio.sleep(0.02)
        if self.left() <= 0:
            raise self.reached()
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1


Range = tuple[float, float]


@dataclass(frozen=True)
class Planned:
    """Calls that a dry run did not make, as lowest and highest guesses."""

    calls: Range
    input_tokens: Range
    output_tokens: Range
    cost: Range | None


@dataclass(frozen=True)
class Estimate:
    """What a dry run found. Calls are known by their keys, so that `total` counts a shared call once."""

    planned: Mapping[str, Planned]
    stored: frozenset[str]
    complete = True

    @classmethod
    def total(cls, estimates: Iterable["Estimate"]) -> "Estimate":
        parts = list(estimates)
        planned = {key: plan for part in parts for key, plan in part.planned.items()}
        return cls(planned, frozenset(key for part in parts for key in part.stored))

    @property
    def summary(self) -> dict[str, Any]:
        summary: dict[str, Any] = {"dry_run": True, "calls_stored": len(self.stored)}
        for field in ("calls", "input_tokens", "output_tokens", "cost"):
            ranges = [getattr(plan, field) for plan in self.planned.values()]
            for end, name in enumerate((f"{field}_low", f"{field}_high")):
                total = None if None in ranges else sum(ends[end] for ends in ranges)
                summary[name] = total and round(total, 6 if field == "cost" else None)
        return summary | {"calls_needed": summary["calls_high"]}

    def require_complete(self) -> None:
        """As on a run, so that a notebook treats both alike. An estimate is always complete."""

    def __repr__(self) -> str:
        def span(field: str, shape: str) -> str:
            low, high = (shape.format(self.summary[f"{field}_{end}"]) for end in ("low", "high"))
            return low if low == high else f"{low} to {high}"

        unknown = self.summary["cost_low"] is None
        return (
            "Dry run: nothing was called.\n"
            f"  calls needed    {span('calls', '{:,}')}\n"
            f"  already stored  {self.summary['calls_stored']:,}\n"
            f"  input tokens    {span('input_tokens', '{:,}')}\n"
            f"  output tokens   {span('output_tokens', '{:,}')}\n"
            f"  cost            {'unknown; give the price with --prices' if unknown else span('cost', '${:,.4f}')}"
        )
