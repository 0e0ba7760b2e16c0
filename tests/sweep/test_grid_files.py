import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sweep_support import write_grid, write_notebook

from evalkit.errors import InputError
from evalkit.paths import GRIDS
from evalkit.sweep.grid import load_grid

GRID = """\
notebook: run_msqa  # 5 °C
fixed:
  max_tokens: 16
axes:
  model: [a, b]
  cot: [false, true]
"""


def points(text, **overrides):
    return [point.parameters for point in load_grid(write_grid(text), overrides).points]


def test_axes_are_crossed_and_combinations_added_and_left_out():
    found = points(GRID + "exclude:\n- {model: b, cot: yes}\ninclude:\n- {model: c, cot: no}\n- {model: a, k: 2}")
    assert [(p["model"], p["cot"], p.get("k")) for p in found] == [
        ("a", False, None),
        ("a", True, None),
        ("b", False, None),
        ("c", False, None),
        ("a", False, 2),
        ("a", True, 2),
    ]
    assert {point["max_tokens"] for point in found} == {16}


def test_a_named_value_sets_several_parameters():
    text = "notebook: run_msqa\naxes:\n  setting:\n    plain:\n    rag: {rag: sample, k: 2}\n  model: [a, b]\n"
    grid = load_grid(write_grid(text + "exclude: [{setting: rag, model: b}]"))
    assert [point.title for point in grid.points] == [
        "setting=plain, model=a",
        "setting=plain, model=b",
        "setting=rag, model=a",
    ]
    assert grid.points[2].parameters == {"rag": "sample", "k": 2, "model": "a"}


def test_the_command_line_replaces_an_axis_and_equal_points_run_once():
    assert points(GRID + "include: [{cot: true, k: 5}]\nexclude: [{model: b}]", model="z") == [
        {"max_tokens": 16, "model": "z", "cot": False},
        {"max_tokens": 16, "model": "z", "cot": True},
    ]


def test_values_arrive_as_they_were_meant():
    [found] = points("""
        notebook: run_msqa
        fixed:
          model: 3.10
          judge: NO
          cot: NO
          temperature: 0.50
          rag: null
          extra: {seed: 1, top_p: 0.80, min_p: 1e-2, stop: ["1", NO, 007], think: false, user: 'true'}
          prices: {a: {input: 1, output: 2.50}}
    """)
    extra = {"seed": 1, "top_p": 0.8, "min_p": 0.01, "stop": ["1", "NO", "007"], "think": False, "user": "true"}
    meant = {"model": "3.10", "judge": "NO", "cot": False, "temperature": 0.5, "rag": None, "extra": extra}
    assert json.dumps(found) == json.dumps(meant | {"prices": {"a": {"input": 1.0, "output": 2.5}}})


@pytest.mark.parametrize(
    ("declared", "written", "meant"),
    [
        ('x = "a"', "3.10", "3.10"),
        ('x = "a"', "false", "false"),
        ("x = True", "NO", False),
        ("x = 1.5", "3.10", 3.1),
        ("x = 0", "2", 2),
        ("x = 0", "0.5", 0.5),
        ("x = None", "3.10", "3.10"),
        ("x = None", "NO", "NO"),
        ("x = None", "false", False),
        ("x = None", "12", 12),
        ("x = None", "'12'", "12"),
        ("x: float | None = None", "3.10", 3.1),
        ("x: list[str] = []", "[1, NO]", ["1", "NO"]),
        ("x: Unknown = 'a'", "1", "1"),
        ("x = ['a']", "[3.10]", ["3.10"]),
        ("%config x\nx = {}", "{a: [1, 2.5]}", {"a": [1, 2.5]}),
    ],
)
def test_an_own_notebook_gives_types_by_its_parameters_cell(declared, written, meant):
    write_notebook(declared)
    assert repr(points(f"notebook: mine.ipynb\nfixed:\n  x: {written}")) == repr([{"x": meant}])


@pytest.mark.parametrize(
    ("added", "line", "said"),
    [
        ("  temprature: [0]", 7, "Did you mean 'temperature'"),
        ("  k:\n  - 1\n  - five", 9, "k cannot be 'five'"),
        ("  k: [0]", 7, "greater than or equal to 1"),
        ("  temperature: [nan]", 7, "temperature cannot be"),
        ("  rule: [verdit]", 7, "Did you mean 'verdict'"),
        ("  judge: a, b", 7, "in brackets"),
        ("  judge: []", 7, "in brackets"),
        ("  max-tokens: [1]", 7, "given twice"),
        ("  cot: [true]", 7, "given twice"),
        ("  max_cost: [1, 2]", 7, "whole sweep"),
        ("  size: {big: {model: c}}", 7, "both set model"),
        ("  task: [msqa-long]", 4, "cot is for msqa-binary"),
        ("  api_key_env: [sk-abc-123]", 7, "not the key itself"),
        ("  base_url: ['http://me:word@localhost/v1']", 7, "no key or query"),
        ("exlude: []", 7, "Did you mean 'exclude'"),
        ("exclude:\n- {model: a}\n- {model: c}", 9, "leaves nothing out"),
        ("exclude: [{model: a}, {model: b}]", 7, "every point"),
        ("exclude: {model: a}", 7, "a list of combinations"),
        ("include:\n- {modle: c}", 8, "Did you mean 'model'"),
        ("format: 2", 7, "format 1"),
        ("\tk: [1]", 7, "Indent with spaces"),
    ],
)
def test_a_fault_names_its_line(added, line, said):
    with pytest.raises(InputError, match=rf"grid.yaml, line {line}: .*{said}"):
        points(GRID + added)


def test_faults_outside_the_grid():
    write_notebook("size: int = 1")
    with pytest.raises(InputError, match=r"line 2: size cannot be '2\.5'"):
        points("notebook: mine\nfixed: {size: 2.5}")
    with pytest.raises(InputError, match=r"command line: 'max_cost' is not a parameter of mine\.ipynb"):
        points("notebook: mine", max_cost=1)
    with pytest.raises(InputError, match="Did you mean 'run_msqa'"):
        points("notebook: run_mqsa")
    with pytest.raises(InputError, match=r"no such grid.*chemo_ablation"):
        load_grid("ablation")


def test_a_key_in_a_grid_is_refused_and_not_shown(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "made-up-for-this-test")
    with pytest.raises(InputError, match="extra holds a key") as caught:
        points("notebook: run_msqa\nfixed: {extra: {token: made-up-for-this-test}}")
    assert "made-up" not in str(caught.value)


@pytest.mark.parametrize(
    "saved",
    [
        GRID.encode("utf-8-sig"),
        GRID.replace("\n", "\r\n").encode("utf-16"),
        GRID.encode("cp1252"),
        f"# My grid\n\n---\n{GRID}\n\n".replace(":\n", ":  \n\n").encode(),
        GRID.replace("axes", "Axes").replace("max_tokens", "Max Tokens").replace("true", "TRUE").encode(),
        GRID.replace("max_tokens: 16", "<<: {max-tokens: '16'}").encode(),
        b'{"notebook": "run_msqa", "fixed": {"max_tokens": 16}, "axes": {"model": ["a", "b"], "cot": [false, true]}}',
    ],
)
def test_grids_as_people_save_them(saved):
    Path("saved.yaml").write_bytes(saved)
    assert load_grid("saved.yaml").points == load_grid(write_grid(GRID)).points


def test_a_grid_past_the_limit_is_refused_before_it_is_expanded():
    axes = "".join(f"  {name}: {list(range(1, 101))}\n" for name in ("k", "limit", "repeats", "max_tokens", "retries"))
    with pytest.raises(InputError, match="limit of 10,000 points"):
        points("notebook: run_msqa\naxes:\n" + axes)


def test_the_shipped_grids():
    sizes = {path.stem: len(load_grid(path.stem).points) for path in GRIDS.glob("*.yaml")}
    assert sizes == {"chemo_ablation": 4, "judges": 2, "local": 6, "msqa_paper": 15, "rag_k": 6}


WORDS = st.sampled_from(["model", "k", "cot", "extra", "roles", "without", "1", "true", "", "~x", "1e999", "\0"])
TREES = st.recursive(WORDS | st.none(), lambda sub: st.lists(sub, max_size=3) | st.dictionaries(WORDS, sub, max_size=3))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(["notebook", "fixed", "axes", "include", "exclude", "metric"]), TREES))
def test_any_shape_gives_points_or_a_message(fields):
    try:
        assert points(json.dumps({"notebook": "run_chemo"} | fields))
    except InputError as error:
        assert "grid.yaml" in str(error)
