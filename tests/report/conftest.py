import shutil
from types import SimpleNamespace

import pytest
from scripted_runs import MARKUP, WRONG_MOLECULES, binary_run, exam_run, mixed
from stub import Stub, error


@pytest.fixture(scope="session")
def made(tmp_path_factory):
    """Scripted runs, made once. A test that changes their folder takes `copied`."""
    out, stub = tmp_path_factory.mktemp("scripted"), Stub()
    broken = "ANSWER FORM\nA: C1CC\nB: CC1CCCCC1=O\nC: CC"
    runs = {
        "direct": binary_run(stub, out, "mine", mixed),
        "cot": binary_run(stub, out, "mine", lambda n, right, wrong: wrong if n in (1, 7, 8) else right, cot=True),
        "rag": binary_run(stub, out, MARKUP, lambda n, right, wrong: right, rag="sample", k=1, limit=20, repeats=6),
        "exam": exam_run(stub, out, "mine", {"3.1": WRONG_MOLECULES, "3.2": MARKUP, "9.3": error(400, "no good")}),
        "agents": exam_run(stub, out, "mine", {"3.1": [broken, WRONG_MOLECULES]}, agents=True, limit=3),
    }
    stub.close()
    return SimpleNamespace(out=out, **runs)


@pytest.fixture
def copied(made, tmp_path):
    shutil.copytree(made.out / "runs", tmp_path / "out" / "runs")
    return tmp_path / "out"
