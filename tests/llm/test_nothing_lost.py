"""Kills, rivals, faults and damage: what was paid for stays, and the result is that of a clean run."""

import asyncio
import json
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path
from zlib import crc32

import pytest
from stub import DROP, completion, error, prompt_of

import evalkit
from evalkit import InputError, msqa

CONCURRENCY = 4


def steady(request):
    """The same reply to the same request, good for every task."""
    choice = crc32(prompt_of(request).encode()) % 2
    if request["model"] == "judge":
        return json.dumps({"reasoning": "why", "judgment": ["correct", "incorrect"][choice]})
    return ["YES", "NO"][choice]


def start(stub, task, *more, **popen):
    servers = ["--model", "m", "--base-url", stub.url, "--concurrency", str(CONCURRENCY)]
    servers += ["--judge", "judge", "--judge-base-url", stub.url] * (task == "msqa-long")
    command = [sys.executable, "-m", "evalkit", "run", *task.split(), *servers, *more]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen)


def finish(cli, stub, task, folder="."):
    arguments = [
        "--model",
        "m",
        "--base-url",
        stub.url,
        "--out",
        f"{folder}/results",
        "--cache",
        f"{folder}/data/calls",
    ]
    arguments += ["--judge", "judge", "--judge-base-url", stub.url] * (task == "msqa-long")
    done = cli("run", *task.split(), *arguments, "--json")
    assert done.status == 0, done.stderr
    return (Path(json.loads(done.stdout)["run"]) / "items.jsonl").read_text()


@pytest.mark.parametrize(
    ("task", "kill", "window"),
    [
        ("msqa-binary", signal.SIGINT, (0.2, 0.8)),
        ("msqa-binary", signal.SIGKILL, (0.2, 0.8)),
        ("msqa-long", signal.SIGKILL, (0.6, 0.9)),  # in the judge's pass
        ("chemo --agents --no-figures", signal.SIGKILL, (0.2, 0.8)),
    ],
)
def test_after_a_kill_only_calls_in_flight_are_paid_again(cli, stub, task, kill, window):
    stub.reply = steady
    clean, needed = finish(cli, stub, task, "clean"), len(stub.requests)
    moment = needed + int(needed * random.Random(task).uniform(*window))
    stub.reply = lambda request: (len(stub.requests) == moment and process.send_signal(kill)) or steady(request)
    process = start(stub, task, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (3 if kill == signal.SIGINT else -kill)
    assert finish(cli, stub, task) == clean
    assert len(stub.requests) <= 2 * needed + CONCURRENCY


@pytest.mark.parametrize("task", ["msqa-long", "chemo --agents --no-figures"])
def test_mixed_faults_change_no_result(cli, stub, task):
    stub.reply = steady
    clean, needed = finish(cli, stub, task, "clean"), len(stub.requests)
    chance, faults = random.Random(0), [error(429, "busy"), error(500, "oops"), DROP, {"choices": []}, completion(None)]
    stub.reply = lambda request: chance.choice(faults) if chance.random() < 0.1 else steady(request)
    assert finish(cli, stub, task) == clean
    assert len(stub.requests) > 2 * needed


def test_two_processes_share_a_store_and_agree(cli, stub):
    chance = random.Random(0)
    stub.reply = lambda request: chance.choice(["YES", "NO"])
    rivals = [start(stub, "msqa-binary", "--out", out) for out in "ab"]
    assert [(rival.communicate(), rival.returncode)[1] for rival in rivals] == [0, 0]
    paid = len(stub.requests)
    assert {next(Path(out).glob("runs/*/items.jsonl")).read_text() for out in "ab"} == {
        finish(cli, stub, "msqa-binary")
    }
    assert len(stub.requests) == paid


def test_a_full_disk_names_the_file_and_keeps_what_was_stored(cli, stub):
    stub.reply = lambda request: "x" * 9000 + "\nYES"
    process = start(stub, "msqa-binary", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (250_000,) * 2))
    stderr = process.communicate()[1]
    assert (process.returncode, "calls.sqlite" in stderr, "Traceback" in stderr) == (3, True, False)
    assert 0 < len(stub.requests) < 42
    finish(cli, stub, "msqa-binary")
    assert len(stub.requests) <= 42 + CONCURRENCY


def test_a_damaged_store_is_named_and_left_alone(stub):
    store = Path("data/calls/calls.sqlite")
    store.parent.mkdir(parents=True)
    store.write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"calls\.sqlite.*damaged"):
        msqa.run(model="m", base_url=stub.url)
    assert (store.read_bytes(), stub.requests) == (b"not a database" * 100, [])


def test_a_newer_store_is_refused(stub):
    msqa.run(model="m", base_url=stub.url, limit=1)
    sqlite3.connect("data/calls/calls.sqlite").execute("PRAGMA user_version = 99").connection.close()
    with pytest.raises(InputError, match="newer evalkit"):
        msqa.run(model="m", base_url=stub.url, limit=1)


@pytest.mark.parametrize("name", ["items.jsonl", "manifest.json"])
@pytest.mark.parametrize(
    "damage", [lambda text: text[:-30], lambda text: text.partition("\n")[0] + "\n", lambda _: "[]"]
)
def test_a_damaged_run_is_named_and_rebuilt_for_free(stub, name, damage):
    path = msqa.run(model="m", base_url=stub.url, limit=3).folder / name
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=name):
        evalkit.load_runs()
    msqa.run(model="m", base_url=stub.url, limit=3)
    assert (len(evalkit.load_runs()), len(stub.requests)) == (3, 3)


def test_calls_run_together_from_inside_an_event_loop(stub):
    together = threading.Barrier(6, timeout=20)
    stub.reply = lambda request: (together.wait(), "YES")[1]

    async def cell():
        return msqa.run(model="m", base_url=stub.url, limit=12, concurrency=6, retries=0)

    assert asyncio.run(cell()).complete


def test_equal_requests_are_paid_for_once(stub):
    Path("q.csv").write_text("true_false_question,true_false_question_answer\n" + "Same?,YES\n" * 5)
    assert (msqa.run(model="m", base_url=stub.url, dataset="q.csv").summary["n"], len(stub.requests)) == (5, 1)
