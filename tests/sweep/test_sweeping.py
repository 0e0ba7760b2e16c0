import json
import os
import random
import signal
import threading
from pathlib import Path

import pytest
from stub import error
from sweep_support import (
    is_alive,
    kernels_below,
    read_rows,
    repeated,
    start_sweep,
    varied_reply,
    wait_until,
    write_grid,
    write_notebook,
)

from evalkit.errors import InputError
from evalkit.llm.local import SHARED_SERVER
from evalkit.sweep import sweep

PRICES = "{a: &p {input: 1000, output: 0}, b: *p, c: *p}"  # ten cents for each of the stub's replies


def test_shared_answers_are_counted_once_and_paid_for_once(stub):
    write_grid(f"""
        notebook: run_msqa
        fixed:
          task: msqa-long
          limit: 4
          concurrency: 2
          judge_base_url: {stub.url}
          extra: {{seed: 1, top_p: 0.8}}
        axes:
          judge: [b, c]
    """)

    def reply_once_both_points_ask(request):
        if len(stub.requests) == 1:
            wait_until(lambda: sum(map(is_asking, kernels_below(os.getpid()))) == 2)
        return varied_reply(request)

    def is_asking(kernel):
        return any(file.path.endswith("calls.claims") for file in kernel.open_files())

    stub.reply = reply_once_both_points_ask
    options = {"model": "a", "base_url": stub.url}
    before = sweep("grid.yaml", dry_run=True, **options).summary
    assert (before["calls_needed"], before["calls_stored"], before["cost_high"]) == (12, 0, None)
    assert list(Path().iterdir()) == [Path("grid.yaml")] and not stub.requests

    swept = sweep("grid.yaml", **options)
    assert swept.complete and len(stub.requests) == 12
    assert (stub.requests[0]["seed"], stub.requests[0]["top_p"]) == (1, 0.8)
    for row in read_rows():
        manifest = json.loads(Path("results/runs", row["run"], "manifest.json").read_text())
        assert (manifest["judge"], manifest["summary"]["accuracy"]) == (row["judge"], float(row["accuracy"]))
        assert f'judge = \\"{row["judge"]}\\"' in (swept.folder / row["notebook"]).read_text()
        assert row["cost"] == "unknown"
    assert (swept.folder / "results.png").read_bytes().startswith(b"\x89PNG")
    after = sweep("grid.yaml", dry_run=True, **options).summary
    assert (after["calls_needed"], after["calls_stored"]) == (0, 12)


def test_a_failed_point_stops_no_other_and_only_it_is_run_again(stub, cli):
    write_grid("notebook: run_msqa\nfixed: {limit: 3}\naxes: {model: [gone, a]}")
    stub.reply = lambda request: error(404, "no such model") if request["model"] == "gone" else "YES"
    first = cli("sweep", "grid.yaml", "--base-url", stub.url)
    assert first.status == 3 and "no such model" in first.stderr
    assert [(row["state"], row["n"]) for row in read_rows()] == [("failed", ""), ("complete", "3")]

    stub.reply, stub.requests[:] = varied_reply, []
    second = cli("sweep", "grid.yaml", "--base-url", stub.url, "--json")
    assert second.status == 0 and json.loads(second.stdout)["executed"] == 1
    assert [request["model"] for request in stub.requests] == ["gone"] * 3


def test_the_cost_limit_holds_for_the_whole_sweep(stub):
    write_grid(f"notebook: run_msqa\nfixed: {{limit: 4, prices: {PRICES}}}\naxes: {{model: [a, b, c]}}")
    swept = sweep("grid.yaml", base_url=stub.url, max_cost=0.55, workers=1)
    assert len(stub.requests) == 6 and not swept.complete
    assert [row["state"] for row in read_rows()] == ["complete", "incomplete", "not started"]
    assert all("max_cost" in row["note"] for row in read_rows()[1:])


@pytest.mark.parametrize(
    ("axis", "options", "said"),
    [
        ("dataset: [sample, missing.csv]", {}, "missing.csv"),
        ("k: [1]", {"max_cost": 1}, "price of a"),
        ("api_key_env: [null, UNSET_API_KEY]", {}, "UNSET_API_KEY"),
    ],
)
def test_nothing_runs_if_any_point_cannot(stub, axis, options, said):
    with pytest.raises(InputError, match=said):
        sweep(write_grid(f"notebook: run_msqa\naxes:\n  {axis}"), model="a", base_url=stub.url, **options)
    assert not stub.requests and list(Path().iterdir()) == [Path("grid.yaml")]


def test_an_own_notebook_reports_metrics_and_is_run_again_when_its_file_changes():
    write_notebook(
        "file = ''\nconcurrency = 9",
        "metrics = {'length': len(open(file).read()), 'slots': concurrency, 'said': '=1+1'}",
    )
    write_grid("notebook: mine.ipynb\naxes: {file: [a.txt, b.txt]}")
    Path("a.txt").write_text("a")
    Path("b.txt").write_text("bb")
    assert sweep("grid.yaml", dry_run=True).summary["calls_needed"] is None
    assert sweep("grid.yaml").metric == "length"
    assert [(row["length"], row["slots"], row["said"]) for row in read_rows()] == [
        ("1", "4", "'=1+1"),
        ("2", "4", "'=1+1"),
    ]
    Path("b.txt").write_text("bbb")
    assert sweep("grid.yaml").executed == 1
    assert [row["length"] for row in read_rows()] == ["1", "3"]


def test_an_own_notebook_has_a_dry_run_in_a_kernel(stub):
    write_notebook(
        "model = ''\nbase_url = None\ndry_run = False",
        "import evalkit\nrun = evalkit.msqa.run(model=model, base_url=base_url, dry_run=dry_run, limit=2)",
        "metrics = {'items': len(run.items)}",
    )
    estimate = sweep(write_grid("notebook: mine"), model="a", base_url=stub.url, dry_run=True)
    assert estimate.summary["calls_needed"] == 2 and not stub.requests


def test_one_local_server_serves_all_points(monkeypatch):
    starts = []
    monkeypatch.setattr("evalkit.llm.local.pinned", lambda name: f"{name}@0")
    monkeypatch.setattr("evalkit.llm.local.LocalServer.start", lambda self: starts.append(self) or "the-url")
    write_notebook(
        "model = 'local'\nk = 1",
        f"import os  # in place of evalkit.msqa.run()\nmetrics = {{'server': os.environ['{SHARED_SERVER}']}}",
    )
    sweep(write_grid("notebook: mine\naxes: {k: [1, 2]}"))
    assert len(starts) == 1 and [row["server"] for row in read_rows()] == ["the-url"] * 2


@pytest.mark.parametrize(("seed", "stop"), [(1, signal.SIGKILL), (7, signal.SIGINT)])
def test_a_killed_sweep_stops_its_kernels_and_repeats_only_calls_in_flight(stub, seed, stop):
    write_grid("notebook: run_msqa\nfixed: {limit: 10, concurrency: 4}\naxes: {model: [a, b]}")
    moment, released = random.Random(seed).randrange(1, 19), threading.Event()

    def hanging_from_that_moment(request):
        if len(stub.requests) > moment:
            released.wait()
        return varied_reply(request)

    stub.reply = hanging_from_that_moment
    process = start_sweep("--base-url", stub.url)
    try:
        wait_until(lambda: len(stub.requests) > moment)
        kernels = kernels_below(process.pid)
        process.send_signal(stop)
        assert process.wait(120) == (3 if stop == signal.SIGINT else -stop)
        assert kernels
        wait_until(lambda: not any(map(is_alive, kernels)))
    finally:
        process.kill()
        released.set()

    assert sweep("grid.yaml", base_url=stub.url).complete
    assert 1 <= repeated(stub.requests) <= 4
    for row in read_rows():
        items = map(json.loads, Path("results/runs", row["run"], "items.jsonl").read_text().splitlines())
        asked = {r["messages"][0]["content"]: varied_reply(r) for r in stub.requests if r["model"] == row["model"]}
        assert {item["prompt"]: item["reply"] for item in items} == asked
