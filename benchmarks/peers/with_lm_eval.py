"""The benchmark's task by lm-eval's Python API, in the peers' environment. Its many built-in tasks are not indexed."""

import json
import sys
from pathlib import Path

import datasets
import lm_eval
from lm_eval.tasks import TaskManager


def main(questions: str, url: str, prompt: str, concurrency: str, retries: str) -> None:
    rows = datasets.Dataset.from_list(json.loads(Path(questions).read_text()))
    task = {
        "task": "yes_no",
        "custom_dataset": lambda **_: {"test": rows},
        "test_split": "test",
        "output_type": "generate_until",
        "doc_to_text": lambda row: prompt.format(question=row["true_false_question"]),
        "doc_to_target": "true_false_question_answer",
        "generation_kwargs": {"until": [], "do_sample": False},
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
    }
    server = {"model": "stub", "base_url": f"{url}/chat/completions"}
    output = lm_eval.simple_evaluate(
        model="local-chat-completions",
        model_args=server | {"num_concurrent": int(concurrency), "max_retries": int(retries) + 1},  # it counts tries
        tasks=[task],
        task_manager=TaskManager(include_defaults=False),
        apply_chat_template=True,
        use_cache="cache",
        torch_random_seed=None,
    )
    answers = {sample["doc"]["id"]: sample["filtered_resps"][0] for sample in output["samples"]["yes_no"]}
    headline = output["results"]["yes_no"] | output["n-samples"]["yes_no"]
    Path("result.json").write_text(json.dumps({"headline": headline, "answers": answers}, default=str))


if __name__ == "__main__":
    main(*sys.argv[1:])
