"""The Batch API, against a stub whose answers are the SDK's own types."""

import json

import pytest
from openai.types import Batch, FileObject
from openai.types.chat import ChatCompletion
from stub import DROP, Response, completion

from evalkit import msqa


class BatchServer:
    def __init__(self, stub):
        self.url, self.files, self.batches, self.lose_next_answer = stub.url, {}, {}, False
        stub.routes = {
            "POST /v1/files": self.upload,
            "GET /v1/files/": lambda path, _: Response(200, self.files[path.split("/")[3]]),
            "POST /v1/batches": self.create,
            "GET /v1/batches/": lambda path, _: self.batches[path.split("/")[3]].model_dump(),
            "GET /v1/batches": lambda *_: {"data": [b.model_dump() for b in self.batches.values()], "has_more": False},
        }

    def upload(self, _, content):
        name = self.store([json.loads(line) for line in content.splitlines() if line.startswith(b'{"custom_id"')])
        fields = {"bytes": 1, "created_at": 0, "filename": "f", "purpose": "batch", "status": "processed"}
        return FileObject(id=name, object="file", **fields).model_dump()

    def store(self, rows):
        name = f"file-{len(self.files)}"
        self.files[name] = "\n".join(map(json.dumps, rows)).encode()
        return name

    def create(self, _, content):
        name = f"batch-{len(self.batches)}"
        self.batches[name] = Batch(id=name, object="batch", created_at=0, status="in_progress", **json.loads(content))
        lose, self.lose_next_answer = self.lose_next_answer, False
        return DROP if lose else self.batches[name].model_dump()

    def requests(self, index=-1):
        return [json.loads(line) for line in self.files[list(self.batches.values())[index].input_file_id].splitlines()]

    def end(self, status="completed", reply=lambda body: "YES", answered=None, errors=0, error="too long"):
        batch, rows = list(self.batches.values())[-1], self.requests()
        good, bad = [], []
        for row in rows[:errors]:
            bad.append({"custom_id": row["custom_id"], "response": {"status_code": 400, "body": {"error": error}}})
        for row in reversed(rows[errors:][:answered]):
            body = ChatCompletion(created=0, **completion(reply(row["body"]))).model_dump()
            good.append({"custom_id": row["custom_id"], "response": {"status_code": 200, "body": body}, "error": None})
        batch.status = status
        batch.output_file_id, batch.error_file_id = (self.store(rows) if rows else None for rows in (good, bad))

    def run(self, task="msqa-binary", **options):
        fixed = {"model": "gpt-4o-2024-08-06", "base_url": self.url, "limit": 6, "batch": True, "batch_wait": 0}
        return msqa.run(task, **fixed | options)


@pytest.fixture
def server(stub):
    return BatchServer(stub)


def test_a_later_command_collects_at_half_the_price_and_never_submits_twice(server, stub):
    for batch in (True, True, False):
        assert "batch-0" in server.run(batch=batch).items[0]["reason"]
    server.end(reply=lambda body: body["messages"][0]["content"])
    run = server.run()
    assert (run.complete, len(server.batches), stub.requests) == (True, 1, [])
    assert all(item["reply"] == item["prompt"] for item in run.items)
    assert run.cost == pytest.approx(6 * (100 * 2.5 + 10 * 10) / 1e6 / 2)


@pytest.mark.parametrize(
    ("status", "ending", "kept"),
    [("completed", {"errors": 2}, 4), ("expired", {"answered": 2}, 2), ("failed", {"answered": 0}, 0)],
)
def test_no_finished_row_is_lost_and_only_the_rest_is_submitted_again(server, status, ending, kept):
    server.run()
    server.end(status, **ending)
    assert (server.run().summary["n"], len(server.batches)) == (kept, 1)
    server.run()
    assert len(server.requests()) == 6 - kept
    server.end()
    assert server.run().complete


def test_a_batch_whose_id_never_arrived_is_found_again(server):
    server.lose_next_answer = True
    server.run()
    server.end()
    assert (server.run().complete, len(server.batches)) == (True, 1)


def test_a_refused_field_is_left_out_of_the_next_batch(server):
    server.run()
    server.end(errors=6, error="Unsupported value: 'temperature'")
    server.run()
    assert "temperature" not in server.requests()[0]["body"]
    server.end()
    assert server.run().manifest["usage"]["solver"]["dropped"] == ["temperature"]


def test_verdicts_go_into_a_second_batch(server, stub):
    options = {"judge": "gpt-4o", "judge_base_url": server.url}
    server.run("msqa-long", **options)
    server.end(reply=lambda body: "An answer.")
    server.run("msqa-long", **options)
    server.end(reply=lambda body: '{"reasoning": "", "judgment": "correct"}')
    assert (server.run("msqa-long", **options).summary["correct"], len(server.batches), stub.requests) == (6, 2, [])


def test_max_cost_bounds_what_is_submitted(server):
    server.run(max_tokens=1000, max_cost=0.012)  # each may cost a little over half a cent
    assert len(server.requests()) == 2
