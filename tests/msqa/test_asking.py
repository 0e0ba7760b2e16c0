import json
import subprocess
import sys
from pathlib import Path

import pytest
from scipy.stats import binomtest
from stub import error, prompt_of

import evalkit
from evalkit import InputError, msqa
from evalkit.msqa.questions import load_dataset
from evalkit.paths import SAMPLE
from evalkit.stats.intervals import wilson


def run(stub, **options):
    return msqa.run(**{"model": "m", "base_url": stub.url} | options)


def test_the_sample_is_balanced_over_seven_types():
    questions = load_dataset("sample").questions
    assert [question.true_false_question_answer for question in questions].count("YES") * 2 == len(questions) >= 42
    assert len({question.question_type for question in questions}) == 7


def test_json_summary(cli, stub):
    stub.script("Yes.")
    done = cli("run", "msqa-binary", "--model", "m", "--base-url", stub.url, "--json")
    summary = json.loads(done.stdout)
    assert (done.status, summary["n"], summary["correct"], summary["accuracy"]) == (0, 42, 21, 50)
    assert summary["by_rule"] == {"exact": 0, "keyword": 0, "verdict": 50}
    assert run(stub, rule="exact").summary["unanswered"] == 42


def test_a_failed_call_is_no_wrong_answer_and_the_next_run_finishes(cli, stub):
    first = load_dataset("sample").questions[0].true_false_question
    stub.reply = lambda request: error(400, "too long") if first in prompt_of(request) else "YES"
    command = ("run", "msqa-binary", "--model", "m", "--base-url", stub.url)
    done = cli(*command)
    assert (done.status, len(stub.requests)) == (3, 42)
    assert "1 failed" in done.stdout and "of 41" in done.stdout and "too long" in done.stdout
    assert set(evalkit.load_runs()["note"]) == {"incomplete: 1 failed"}
    stub.script("YES")
    assert (cli(*command).status, len(stub.requests)) == (0, 43)
    assert set(evalkit.load_runs()["note"]) == {""}


@pytest.mark.parametrize(("correct", "n"), [(0, 10), (10, 10), (29, 56)])
def test_wilson_agrees_with_scipy(correct, n):
    assert wilson(correct / n, n) == pytest.approx(tuple(binomtest(correct, n).proportion_ci(method="wilson")))


def test_repeats_are_separate_calls_but_do_not_narrow_the_interval(stub):
    once, five = run(stub, limit=8).summary, run(stub, limit=8, repeats=5).summary
    assert (five["n"], len(stub.requests)) == (40, 40)
    assert (five["ci_low"], five["ci_high"]) == (once["ci_low"], once["ci_high"])


def test_retrieved_paragraphs_follow_the_question_and_are_kept(stub):
    [item] = run(stub, rag="sample", k=3, limit=1).items
    assert len(item["paragraphs"]) == 3
    assert all(
        item["prompt"].index(paragraph) > item["prompt"].index(item["question"]) for paragraph in item["paragraphs"]
    )


def test_unmatched_queries_are_reported(stub):
    Path("c.json").write_text('["zz", "yy", "xx"]')
    assert "2 of 2 queries match nothing" in run(stub, rag="c.json", limit=2).summary["notes"][0]


def test_paper_settings(stub):
    Path("c.json").write_text('["word, YES NO, nothing", "zz", "yy"]')
    paper = run(stub, paper_settings=True, limit=1, rag="c.json", k=1)
    assert paper.items[0]["paragraphs"] == ["word, YES NO, nothing"]  # found through the instruction
    assert paper.summary["rule"] == "keyword"
    assert stub.requests[-1].items() >= {"temperature": 0.8, "top_p": 0.95, "max_tokens": 3600}.items()
    run(stub, paper_settings=True, limit=1, model="gpt-4o")
    assert stub.requests[-1].items() >= {"temperature": 0.85, "top_p": 0.8}.items()
    run(stub, paper_settings=True, limit=1, temperature=0)
    assert stub.requests[-1]["temperature"] == 0


def test_a_users_prompt_keeps_its_other_braces(stub):
    Path("p.txt").write_text('{question} Reply {"answer": ...} or \\boxed{YES} {{x}} {answer}')
    [item] = run(stub, prompt="p.txt", limit=1).items
    assert item["prompt"] == item["question"] + ' Reply {"answer": ...} or \\boxed{YES} {{x}} {answer}'
    Path("p.txt").write_text("no placeholder")
    with pytest.raises(InputError, match=r"\{question\}"):
        run(stub, prompt="p.txt")


def test_different_settings_never_share_a_folder(stub):
    changes = [{}, {"cot": True}, {"temperature": 1}, {"max_tokens": 9}, {"limit": 1}, {"extra": {"seed": 1}}]
    changes += [{"rule": "exact"}, {"rag": "sample"}, {"rag": "sample", "k": 2}, {"model": "M"}, {"repeats": 2}]
    assert len({run(stub, **{"limit": 2} | change).folder for change in changes}) == len(changes)
    table = evalkit.load_runs()[["run", "model", "setting", "variant"]].drop_duplicates()
    assert not table.duplicated(["model", "setting", "variant"]).any()


@pytest.mark.parametrize("model", ["../../x", "a/b:c*?", "模型", "x" * 500, ".."])
def test_any_model_name_gives_a_safe_folder(stub, model):
    folder = run(stub, model=model, limit=1).folder
    assert folder.parent == Path("results/runs")
    assert folder.name.isascii() and len(folder.name) < 120 and not set(folder.name) & set(':*?"<>|')


def test_a_data_set_is_known_by_its_content():
    records = json.loads((SAMPLE / "questions.json").read_text())

    def named(rows):
        Path("q.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return load_dataset("q.jsonl").id.name

    upstream = [records[0] | {"question": f"q{n}", "source": "papers/10.1@x.json"} for n in range(1757)]
    assert (named(records), named(upstream)) == ("sample", "msqa")
    assert named(records[1:]).startswith("questions-")
    assert named(upstream[1:]).startswith("msqa-excerpt-")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sve"], "--sve is not an option of msqa-binary"),
        (["--limit", "0"], "limit"),
        (["--extra", "{oops"], "not valid JSON"),
        (["--extra", '{"messages": []}'], "may not set messages"),
        (["--dataset", "msqa"], "evalkit fetch msqa"),
        (["--dataset", "nowhere.csv"], "nowhere.csv"),
        (["--rule", "kind"], "verdict"),
    ],
)
def test_bad_input_exits_with_2(cli, stub, arguments, message):
    done = cli("run", "msqa-binary", "--model", "m", "--base-url", stub.url, *arguments)
    assert (done.status, stub.requests) == (2, [])
    assert message in done.stderr


def test_a_stored_run_imports_nothing_heavy(stub):
    run(stub, limit=1)
    program = f"import sys, evalkit; evalkit.msqa.run(model='m', base_url='{stub.url}', limit=1); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "evalkit.msqa" in modules
    assert not {"pandas", "statsmodels", "scipy", "openai", "rdkit"} & set(modules)
