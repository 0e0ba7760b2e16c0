"""`local` models: weights from Hugging Face, imported into an Ollama server that lives as long as we do."""

import logging
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from evalkit.errors import InputError
from evalkit.files import digest
from evalkit.llm.ollama import native
from evalkit.paths import user_cache

log = logging.getLogger(__name__)

CONTEXT = 8192
MAX_TOKENS = 512  # unless the user sets a limit: small models can repeat themselves for ever
SHARED_SERVER = "EVALKIT_LOCAL_SERVER"  # the URL of a server that a sweep started for all its points
# Runs the server until its standard input closes, which happens even when we are killed outright.
_KEEPER = """
import subprocess, sys, threading
server = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
threading.Thread(target=lambda: (sys.stdin.buffer.raw.read(), server.terminate()), daemon=True).start()
server.wait()
"""


def pinned(name: str) -> str:
    """`ORG/NAME@COMMIT` for `ORG/NAME[@REVISION]`. A revision already downloaded is kept, and needs no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    repo, _, revision = name.partition("@")
    try:
        config = try_to_load_from_cache(repo, "config.json", revision=revision or None)
        if not isinstance(config, str):
            config = hf_hub_download(repo, "config.json", revision=revision or None)
    except Exception as error:  # the hub's errors share no base class
        raise _not_downloaded(repo, error) from None
    return f"{repo}@{Path(config).parent.name}"


class LocalServer:
    """Starts on first use. As a context manager, it stops the server afterwards."""

    def __init__(self) -> None:
        self._url = os.environ.get(SHARED_SERVER)
        self._keeper: subprocess.Popen[bytes] | None = None
        self._home = user_cache() / "ollama"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        if self._keeper is not None:
            self._keeper.communicate()
            self._keeper = self._url = None

    def start(self) -> str:
        """The server's base URL."""
        if self._url:
            return self._url
        command = [sys.executable, "-c", _KEEPER, _ollama(), "serve"]
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._url = f"http://127.0.0.1:{probe.getsockname()[1]}/v1"
        self._home.mkdir(parents=True, exist_ok=True)
        server_log = self._home / "server.log"
        with server_log.open("wb") as output:
            self._keeper = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, env=self._env(), start_new_session=True
            )
        deadline = time.monotonic() + 120
        while native(self._url, "/api/version") is None:
            if self._keeper.poll() is not None or time.monotonic() > deadline:
                raise InputError(f"Ollama did not start; see {server_log}")
            time.sleep(0.1)
        return self._url

    def serve(self, model: str) -> tuple[str, str]:
        """The base URL and the server's name for a pinned model, imported if it is new."""
        from filelock import FileLock

        url = self.start()
        repo, _, commit = model.partition("@")
        name = f"{re.sub(r'[^a-z0-9.]+', '-', repo.lower().rpartition('/')[2])[:60]}:{digest(model)[:12]}"
        with FileLock(self._home / "import.lock"):
            if native(url, "/api/show", {"model": name}) is None:
                self._import(repo, commit, name)
        return url, name

    def _import(self, repo: str, commit: str, name: str) -> None:
        from huggingface_hub import snapshot_download

        log.info("Downloading %s and importing it into Ollama. This happens once.", repo)
        wanted = ["*.json", "*.safetensors", "*.jinja", "merges.txt", "tokenizer.model"]
        try:
            snapshot = Path(snapshot_download(repo, revision=commit, allow_patterns=wanted, ignore_patterns=["*/*"]))
        except Exception as error:
            raise _not_downloaded(repo, error) from None
        with tempfile.TemporaryDirectory(dir=self._home) as folder:
            shutil.copytree(snapshot, Path(folder, "weights"))  # Ollama does not follow the hub cache's links
            # Ollama's threads spin while they wait for one another: on two cores, any other work slows it tenfold.
            threads = "PARAMETER num_thread 1\n" if (os.cpu_count() or 1) <= 2 else ""
            Path(folder, "Modelfile").write_text(f"FROM ./weights\n{threads}")
            command = [_ollama(), "create", name, "-q", "q8_0"]
            done = subprocess.run(command, cwd=folder, env=self._env(), capture_output=True, text=True, check=False)
        if done.returncode:
            raise InputError(f"Ollama cannot import {repo}: {done.stderr.rpartition('Error:')[2].strip()[-300:]}")

    def _env(self) -> dict[str, str]:
        return os.environ | {
            "OLLAMA_HOST": str(self._url).removesuffix("/v1"),
            "OLLAMA_MODELS": str(self._home / "models"),
            "OLLAMA_CONTEXT_LENGTH": str(CONTEXT),
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_NOPRUNE": "1",  # another process may be in the middle of an import
        }


def _ollama() -> str:
    beside_python = str(Path(sys.executable).parent)
    if program := shutil.which("ollama") or shutil.which("ollama", path=beside_python):
        return program
    raise InputError(
        "Local models need Ollama, which is not on the PATH. Install it with `conda install -c conda-forge ollama`, "
        "or from https://ollama.com/download."
    )


def _not_downloaded(repo: str, error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0]
    return InputError(f"{repo} cannot be downloaded from Hugging Face ({cause}). A local model is local/ORG/NAME.")
