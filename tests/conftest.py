import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from stub import Stub

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data, which lies beside the checkout where it exists at all."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs ../shared/data, which is not part of the project")
    return folder


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test works in an empty folder, with no real key within reach and no long wait between retries."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("evalkit.llm.transport.FIRST_WAIT", 0.001)
    for name in list(os.environ):
        if name.endswith("_API_KEY") or name.startswith("OPENAI_"):
            monkeypatch.delenv(name)


@pytest.fixture
def stub():
    server = Stub()
    yield server
    server.close()


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str


@pytest.fixture
def cli():
    """The command line, run in this process."""
    from evalkit.cli import main

    def invoke(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return invoke
