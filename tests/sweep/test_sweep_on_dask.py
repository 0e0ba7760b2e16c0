import logging
import threading
from pathlib import Path

import pytest
from sweep_support import (
    is_alive,
    kernels_below,
    read_rows,
    repeated,
    start_sweep,
    varied_reply,
    wait_until,
    write_grid,
)

from evalkit.sweep import sweep

distributed = pytest.importorskip("distributed")
KEY = "made-up-key-of-the-workers"
GRID = """
    notebook: run_msqa
    fixed:
      limit: 6
      concurrency: 4
      api_key_env: STUB_API_KEY
      prices: {a: &p {input: 1000, output: 0}, b: *p}
    axes:
      model: [a, b]
"""


@pytest.fixture(scope="module")
def cluster():
    """A real scheduler and two worker processes, which alone have the key."""
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, env={"STUB_API_KEY": KEY}, **settings) as running:
        yield running


def hang_after(stub, requests):
    released = threading.Event()

    def reply(request):
        if len(stub.requests) > requests:
            released.wait()
        return varied_reply(request)

    stub.reply = reply
    return released


def test_the_same_csv_as_on_one_machine_though_a_worker_is_killed(stub, cluster, monkeypatch):
    write_grid(GRID)
    released = hang_after(stub, 3)
    process = start_sweep("--base-url", stub.url, "--scheduler", cluster.scheduler_address)
    try:
        wait_until(lambda: len(stub.requests) > 3 and len({request["model"] for request in stub.requests}) == 2)
        [kernel] = kernels_below(cluster.workers[0].pid)
        kernel.parent().kill()
        wait_until(lambda: not is_alive(kernel))
        released.set()
        assert process.wait(240) == 0
    finally:
        process.kill()
        released.set()
    assert 1 <= repeated(stub.requests) <= 2
    assert {headers["Authorization"] for headers in stub.headers} == {f"Bearer {KEY}"}
    assert not any(KEY.encode() in path.read_bytes() for path in Path().rglob("*") if path.is_file())
    assert len(list(Path("data/calls/points").glob("*/calls.sqlite"))) == 2
    assert sweep("grid.yaml", base_url=stub.url, dry_run=True).summary["calls_needed"] == 0

    monkeypatch.setenv("STUB_API_KEY", KEY)
    sweep("grid.yaml", base_url=stub.url, out="here", cache="own")
    assert Path("here/sweeps/grid/results.csv").read_text() == Path("results/sweeps/grid/results.csv").read_text()


def test_a_killed_sweep_stops_its_points_and_the_cost_limit_is_divided(stub, cluster):
    write_grid(GRID)
    cluster.wait_for_workers(2)
    released = hang_after(stub, 0)
    process = start_sweep("--base-url", stub.url, "--scheduler", cluster.scheduler_address)
    try:
        wait_until(lambda: len({request["model"] for request in stub.requests}) == 2)
        kernels = [kernel for worker in cluster.workers.values() for kernel in kernels_below(worker.pid)]
        process.kill()
        assert len(kernels) == 2
        wait_until(lambda: not any(map(is_alive, kernels)))
    finally:
        process.kill()
        process.wait()
        released.set()

    sweep("grid.yaml", base_url=stub.url, scheduler=cluster.scheduler_address, max_cost=0.5)
    assert [(row["state"], row["n"]) for row in read_rows()] == [("incomplete", "3")] * 2
