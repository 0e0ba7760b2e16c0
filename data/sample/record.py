"""Record the sample's runs again with real local models: `python data/sample/record.py [binary] [long] ...`.

It needs Ollama, and resumes from the call store.
"""

import itertools
import os
import sys

import evalkit
from evalkit.msqa import audits
from evalkit.paths import SAMPLE
from evalkit.runs import RECORDING

SMALL = "local/HuggingFaceTB/SmolLM2-135M-Instruct@12fd25f77366fa6b3b4b768ec3050bf629380bac"
MEDIUM = "local/HuggingFaceTB/SmolLM2-360M-Instruct@a10cc1512eabd3dde888204e902eca88bddb4951"
JUDGE = "local/HuggingFaceTB/SmolLM2-1.7B-Instruct@31b70e2e869a7173562077fd711b654946d38674"


def record_binary() -> None:
    for model in (SMALL, MEDIUM):
        for setting in ({"max_tokens": 16}, {"max_tokens": 200, "cot": True}, {"max_tokens": 16, "rag": "sample"}):
            print(evalkit.msqa.run("msqa-binary", model=model, out=SAMPLE, **setting))


def record_long() -> None:
    for model in (SMALL, MEDIUM):
        for rag in (None, "sample"):
            judging = {"judge": JUDGE, "judge_max_tokens": 200}
            print(evalkit.msqa.run("msqa-long", model=model, out=SAMPLE, max_tokens=200, rag=rag, **judging))


def record_chemo() -> None:
    # One call at a time, so that the server reuses the start of a problem's prompt.
    fixed = {"out": SAMPLE, "no_figures": True, "max_tokens": 200, "concurrency": 1}
    for agents, sve in itertools.product((False, True), repeat=2):
        print(evalkit.chemo.run(model=MEDIUM, agents=agents, sve=sve, **fixed))
    print(evalkit.chemo.run(model=SMALL, **fixed))


def record_audits() -> None:
    print(audits.probe_judge(judge=JUDGE, judge_max_tokens=200, limit=3, out=SAMPLE))


RECORDINGS = {"binary": record_binary, "long": record_long, "chemo": record_chemo, "audits": record_audits}

if __name__ == "__main__":
    os.environ[RECORDING] = "1"
    for name in sys.argv[1:] or RECORDINGS:
        RECORDINGS[name]()
