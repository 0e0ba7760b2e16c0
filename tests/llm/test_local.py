import os
import signal
import subprocess
import sys
import time

import pytest

from evalkit import InputError, msqa
from evalkit.llm import local, ollama

SMALLEST = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
real_model = pytest.mark.skipif(
    not os.environ.get("EVALKIT_TEST_REAL_MODEL"),
    reason="downloads a model and needs Ollama: set EVALKIT_TEST_REAL_MODEL=1",
)


def test_a_local_model_is_stored_by_revision_and_never_by_port(stub, monkeypatch):
    for revision, path, calls in (("a", "/one", 1), ("a", "/two", 1), ("b", "/two", 2)):
        monkeypatch.setattr(local, "pinned", lambda name, revision=revision: f"{name}@{revision}")
        monkeypatch.setattr(local.LocalServer, "serve", lambda self, model, path=path: (stub.url + path, "served"))
        run = msqa.run(model="local", limit=1)
        assert (len(stub.requests), run.manifest["settings"]["solver"]["revision"], run.cost) == (calls, revision, 0)


def test_missing_ollama_gives_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr(local, "pinned", lambda name: f"{name}@a")
    monkeypatch.setattr(local.shutil, "which", lambda *_, **__: None)
    with pytest.raises(InputError, match="conda install -c conda-forge ollama"):
        msqa.run(model="local", limit=1)


@real_model
def test_a_real_model_answers():
    run = msqa.run(model=SMALLEST, limit=4, max_tokens=16)
    assert run.complete and all(item["reply"] for item in run.items)
    assert 4 <= run.manifest["usage"]["solver"]["output_tokens"] <= 4 * 16


@real_model
def test_a_real_text_model_is_sent_no_figures(cli):
    done = cli("run", "chemo", "--model", SMALLEST, "--max-tokens", 1, "--limit", 2)
    assert (done.status, "--no-figures" in done.stderr) == (2, True)


@real_model
def test_the_server_ends_when_its_owner_is_killed():
    program = "from evalkit.llm.local import LocalServer; s = LocalServer(); print(s.start(), flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as owner:
        url = owner.stdout.readline().strip()
        assert ollama.native(url, "/api/version")
        owner.send_signal(signal.SIGKILL)
    for _ in range(100):
        if not ollama.native(url, "/api/version"):
            return
        time.sleep(0.1)
    pytest.fail("Ollama outlived its owner")
