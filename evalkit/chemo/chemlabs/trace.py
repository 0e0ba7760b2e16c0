"""A part's trace is a list of events, stored as JSON. docs/chemlabs.md lists their fields."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

Event = dict[str, Any]
Trace = list[Event]

_COUNTS = (
    "plans",
    "plan_fallbacks",
    "figures_read",
    "drafts",
    "revisions",
    "rejected_by_code",
    "rejected_by_model",
    "unreadable_audits",
    "unresolved",
)


def count_events(traces: Iterable[Trace]) -> dict[str, int]:
    """What the agents did, for a run's summary."""
    counts = Counter(name for event in _once(traces) for name in _counted_as(event))
    return {name: counts[name] for name in _COUNTS}


def tokens_by_role(traces: Iterable[Trace]) -> dict[str, dict[str, int | None]]:
    """Each role's calls and tokens. Tokens are None if a server left any unreported."""
    calls: dict[str, list[Event]] = {}
    for event in _once(traces):
        if "role" in event:
            calls.setdefault(event["role"], []).append(event)

    def total(events: list[Event], field: str) -> int | None:
        tokens = [event[field] for event in events]
        return None if None in tokens else sum(tokens)

    return {
        role: {"calls": len(own), **{field: total(own, field) for field in ("input_tokens", "output_tokens")}}
        for role, own in calls.items()
    }


def _once(traces: Iterable[Trace]) -> Iterator[Event]:
    """Work that several parts share is in the trace of each, and is marked as a copy in all but the first."""
    return (event for trace in traces for event in trace if not event.get("copy"))


def _counted_as(event: Event) -> list[str]:
    match event:
        case {"step": "perceive"}:
            return ["figures_read"]
        case {"step": "plan", "fallback": fallback}:
            return ["plans", "plan_fallbacks"] if fallback else ["plans"]
        case {"step": "solve", "round": number}:
            return ["revisions" if number else "drafts"]
        case {"step": "audit", "verdict": "reject", "by": by}:
            return [f"rejected_by_{by}"]
        case {"step": "audit", "verdict": "unreadable"}:
            return ["unreadable_audits"]
        case {"step": "finish", "outcome": "repeated" | "rejected"}:
            return ["unresolved"]
    return []
