"""Use an installed evalkit in an empty folder, as someone without the checkout would."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from stub import Stub

import evalkit

assert "site-packages" in evalkit.__file__, f"{evalkit.__file__} is not an installed copy"


def run(*arguments: str) -> None:
    subprocess.run([Path(sys.executable).with_name("evalkit"), *arguments], check=True)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    server = ("--model", "scripted", "--base-url", Stub().url)
    Path("grid.yaml").write_text("notebook: run_msqa\nfixed: {limit: 2}\naxes: {cot: [false, true]}\n")
    run("validate", "icho2025")
    run("run", "msqa-binary", *server, "--rag", "sample")
    run("run", "chemo", *server, "--sve", "--agents")
    run("sweep", "grid.yaml", *server)
    run("reproduce")
    run("report")
    run("init", "own")
    for table in ("msqa_binary", "chemo_table2"):
        text = Path(f"results/sample/tables/{table}.csv").read_text()
        assert "scripted" in text and "SmolLM2" in text, f"{table} lacks the new run or the shipped ones"
    assert Path("results/report/index.html").exists() and Path("own/notebooks/grids").is_dir()
