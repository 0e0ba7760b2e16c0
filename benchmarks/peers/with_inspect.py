"""The benchmark's task in Inspect AI, in the peers' environment, without its display, live log and control server."""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.scorer import match
from inspect_ai.solver import generate


def main(questions: str, url: str, prompt: str, concurrency: str, retries: str) -> None:
    samples = [
        Sample(
            prompt.format(question=row["true_false_question"]), target=row["true_false_question_answer"], id=row["id"]
        )
        for row in json.loads(Path(questions).read_text())
    ]
    [log] = inspect_ai.eval(
        inspect_ai.Task(dataset=samples, solver=generate(cache=True), scorer=match("exact")),
        model="openai-api/stub/stub",
        model_base_url=url,
        model_args={"api_key": "none"},
        temperature=0,
        max_connections=int(concurrency),
        max_retries=int(retries),
        display="none",
        log_realtime=False,
        ctl_server=False,
    )
    if log.status != "success":  # `eval` returns the error, where the other tools raise it
        sys.exit(log.error.message)
    answers = {score.sample_id: score.answer for score in log.reductions[0].samples}
    Path("result.json").write_text(json.dumps({"headline": log.results.model_dump(mode="json"), "answers": answers}))


if __name__ == "__main__":
    main(*sys.argv[1:])
