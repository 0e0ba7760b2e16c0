from pathlib import Path

import pytest
from stub import completion

from evalkit import InputError, msqa

CENT_A_CALL = {"m": {"input": 50, "output": 500}}  # the stub reports 100 tokens in and 10 out


def run(stub, **options):
    return msqa.run(**{"model": "m", "base_url": stub.url} | options)


def test_prices_are_own_listed_or_unknown(stub):
    assert run(stub, prices=CENT_A_CALL).cost == pytest.approx(0.42)
    assert run(stub, model="gpt-4o-2024-08-06", limit=1).cost == pytest.approx((100 * 2.5 + 10 * 10) / 1e6)
    unknown = run(stub, model="home-made", limit=1)
    assert unknown.cost is None and "cost unknown" in repr(unknown)


def test_without_usage_the_cost_is_unknown(stub):
    stub.script(completion("YES", usage=None))
    assert run(stub, prices=CENT_A_CALL, limit=1).cost is None


def test_max_cost_stops_at_the_limit_and_keeps_what_was_paid_for(stub):
    stopped = run(stub, prices=CENT_A_CALL, max_cost=0.095)
    assert (stopped.summary["n"], stopped.summary["failed"], len(stub.requests)) == (10, 32, 10)
    assert "max_cost" in stopped.summary["notes"][0]
    assert run(stub, prices=CENT_A_CALL, max_cost=1).complete
    assert len(stub.requests) == 42


def test_max_cost_holds_where_the_server_reports_no_usage(stub):
    stub.script(completion("YES", usage=None))
    assert 0 < run(stub, prices=CENT_A_CALL, max_cost=0.02).summary["n"] < 42


def test_max_cost_refuses_an_unknown_price(stub):
    with pytest.raises(InputError, match="price"):
        run(stub, max_cost=1)
    assert not stub.requests


def test_a_dry_run_needs_no_key_and_writes_nothing():
    estimate = msqa.run("msqa-long", model="gpt-4o-mini", dry_run=True).summary
    assert estimate["calls_needed"] == 84
    assert 0 < estimate["cost_low"] < estimate["cost_high"] < 1
    assert not list(Path().iterdir())
