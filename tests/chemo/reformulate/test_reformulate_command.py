import json
import re
from pathlib import Path

import pytest
from PIL import Image
from printed_exam import EXAM, faithful, marking_scheme, part_of, print_pdf, questions
from rdkit import Chem
from stub import error, prompt_of

import evalkit
from evalkit.chemo import load_exam, mark, validate
from evalkit.chemo.reformulate import reformulate
from evalkit.errors import InputError

QUESTIONS = """# Problem 1: An ester

Ethanol and acetic acid give **A**.

![the scheme](scheme.png)

**1.1 Draw** the structure of **A**. (3 points)

The ester is then <script>alert(1)</script> weighed.

**1.2** Find the mass of 0.50 mol of it. (2 points)
"""
SCHEME = "1.1 A: CCOC(C)=O\n\n1.2 m = 44.1 g\n"
REPLIES = {
    "1.1": {
        "rewrites": [{"old": "Draw the structure of A.", "new": "Give the SMILES of A."}],
        "slots": [{"id": "A", "ask": "the SMILES of A", "kind": "structure", "answers": ["CCOC(C)=O"]}],
        "next_starts": "The ester is then",
    },
    "1.2": {"slots": [{"id": "m", "ask": "the mass", "kind": "number", "unit": "g", "answers": ["44.1 g"]}]},
}


@pytest.fixture
def draft(stub):
    """Reformulates a small exam in Markdown."""
    Path("source").mkdir()
    Path("source/exam.md").write_text(QUESTIONS)
    Path("scheme.txt").write_text(SCHEME)
    Image.new("RGB", (30, 30), "white").save("source/scheme.png")
    stub.reply = lambda request: json.dumps(REPLIES[part_of(request)])
    usual = {"model": "m", "base_url": stub.url, "out": "draft", "solutions": "scheme.txt"}
    return lambda source="source", **options: reformulate(source, **usual | options)


def test_a_drawing_becomes_a_smiles_for_the_same_points(draft, stub):
    result = draft()
    first, second = load_exam("draft").parts
    assert (first.text, first.points, first.slots[0].key.smiles) == ("Give the SMILES of A.", 3, "CCOC(C)=O")
    assert first.original == "**1.1 Draw** the structure of **A**. (3 points)"
    assert first.slots[0].source == "scheme.txt, line 1: 1.1 A: CCOC(C)=O"
    assert second.text.startswith("The ester is then")
    assert (result.summary["scored"], len(stub.requests)) == (2, 2)
    assert all("image_url" in json.dumps(request) for request in stub.requests)

    page = Path("draft/review.html").read_text()
    assert "data:image/svg+xml" in page
    assert "<script>" not in page
    assert Path("draft", re.search(r'<img src="(figures[^"]*)', page)[1]).is_file()

    stub.reply = lambda request: "ANSWER FORM\nA: O=C(C)OCC\nm: 44 g"
    run = evalkit.chemo.run(model="m", base_url=stub.url, dataset="draft")
    assert (run.summary["score"], run.summary["flags"]) == (100, ["unreviewed draft"])


def test_the_practice_exam_survives_printing(stub, cli):
    print_pdf("exam.pdf", questions())
    print_pdf("scheme.pdf", marking_scheme())
    stub.reply = faithful
    done = cli(*f"reformulate exam.pdf --solutions scheme.pdf --model m --base-url {stub.url} --out d --json".split())
    assert done.status == 0
    assert validate("d") == []
    summary, exam = json.loads(done.stdout), load_exam("d")
    assert len(stub.requests) == len(EXAM.parts)
    assert all(len(re.findall(r"Problem \d", prompt_of(request))) == 1 for request in stub.requests)

    def described(own):
        pieces = (*own.problems, *own.parts)
        return [(p.id, re.sub(r"\[Image \d\]", "", p.text).split(), p.points, len(p.figures)) for p in pieces]

    assert described(exam) == described(EXAM)
    assert exam.instructions.split() == EXAM.instructions.split()
    # 6.2 is marked by a table of right minus wrong, which the printed scheme leaves out.
    assert [part.id for part in exam.parts if not part.scored] == ["6.2"]
    marks = mark(exam, {part.id: part.solution for part in EXAM.parts})
    assert sum(own.by_rule for own in marks.values()) == summary["points"] == 104


def test_a_real_problem_without_points_or_scheme(stub, shared):
    def reply(request):
        task = re.search(r'<part id=".*">\n(.*)', prompt_of(request))[1]
        names = re.findall(r"\*\*([A-Z]|i-Cy)\*\*", task) or ["answer"]
        slots = [{"id": name, "ask": f"the SMILES of {name}", "kind": "structure"} for name in names]
        return json.dumps({"rewrites": [{"old": task[6:], "new": "Give the SMILES."}], "slots": slots})

    stub.reply = reply
    result = reformulate(shared / "data/icho2025-problem1", model="m", base_url=stub.url, out="d")
    exam = load_exam("d")
    assert validate("d") == []
    assert [part.id for part in exam.parts] == [f"1.{n}" for n in range(1, 10)]
    assert len(exam.figures) == 7
    assert all(part.points is None and not any(slot.key for slot in part.all_slots) for part in exam.parts)
    assert all("The source gives it no points." in part.review for part in exam.parts)
    assert result.summary["scored"] == 0


def test_faults_go_back_a_bounded_number_of_times(draft, stub):
    def invented(request):
        slot = REPLIES["1.2"]["slots"][0] | {"answers": [f"{len(stub.requests)}0 g"]}
        return json.dumps({"slots": [slot]} if part_of(request) == "1.2" else REPLIES["1.1"])

    stub.reply = invented
    result = draft(repairs=3)
    asked = [prompt_of(request) for request in stub.requests if part_of(request) == "1.2"]
    assert ["does not say" in prompt for prompt in asked] == [False, True, True, True]
    assert "Part 1.2: m: the source does not say" in result.summary["review"][0]
    assert (result.summary["scored"], result.complete) == (1, True)
    assert "key: null" in Path("draft/p1.yaml").read_text()


def test_a_repair_is_taken_and_a_worse_one_is_not(draft, stub):
    half = json.dumps({"slots": REPLIES["1.1"]["slots"]})
    queues = {"1.1": [half, "Sorry.", "Sorry!"], "1.2": ['{"slots": 3}', json.dumps(REPLIES["1.2"])]}
    stub.reply = lambda request: queues[part_of(request)].pop(0)
    result = draft()
    assert result.summary["scored"] == 2
    assert "still asks for a drawing" in result.summary["review"][0]


def test_nonsense_ends_in_a_draft_and_a_review_list(draft, stub):
    stub.reply = lambda request: "the the the"
    result = draft(no_figures=True)
    assert validate("draft") == []
    assert [part.points for part in load_exam("draft").parts] == [3, 2]
    assert (len(result.summary["review"]), result.complete) == (2, True)
    assert len(stub.requests) == 4  # a model that repeats itself is not asked a third time
    assert "image_url" not in json.dumps(stub.requests)


def test_a_failed_call_is_made_up_for_and_a_dry_run_makes_none(draft, stub):
    estimate = draft(dry_run=True).summary
    assert (estimate["calls_low"], estimate["calls_high"], Path("draft").exists()) == (2, 6, False)
    usual = stub.reply
    stub.reply = lambda request: error(500, "down") if part_of(request) == "1.2" else usual(request)
    assert not draft(retries=0).complete
    stub.reply = usual
    assert draft().summary["scored"] == 2
    assert len(stub.requests) == 3


@pytest.mark.parametrize("name", ["p1.yaml", "exam.yaml", "figures/image-1.png"])
def test_an_edited_draft_is_never_replaced(draft, stub, name):
    draft()
    edited = Path("draft", name).read_bytes() + b"# checked\n"
    Path("draft", name).write_bytes(edited)
    with pytest.raises(InputError, match=f"{name} has been written or edited"):
        draft(model="other")
    assert (Path("draft", name).read_bytes(), len(stub.requests)) == (edited, 2)


def test_files_that_are_not_ours_are_never_replaced(draft):
    Path("draft").mkdir()
    Path("draft/p1.yaml").write_text("mine")
    with pytest.raises(InputError, match=r"p1\.yaml"):
        draft()
    with pytest.raises(InputError, match="holds the source"):
        draft(out=".")
    assert [path.name for path in Path("draft").iterdir()] == ["p1.yaml"]


def test_a_draft_inside_its_source_is_not_read_back(draft):
    assert draft(out="source/draft").summary["review"] == draft(out="source/draft").summary["review"]


@pytest.mark.parametrize("target", ["../private.png", "link.png", "%2E%2E/private.png", "absolute", "url"])
def test_nothing_outside_the_source_is_read(draft, stub, target):
    Image.new("RGB", (30, 30), "red").save("private.png")
    Path("source/link.png").symlink_to("../private.png")
    stub.routes["GET /"] = lambda *_: pytest.fail("an image was downloaded")
    target = {"absolute": str(Path("private.png").resolve()), "url": f"{stub.url}/a.png"}.get(target, target)
    Path("source/exam.md").write_text(QUESTIONS.replace("scheme.png", target))
    result = draft()
    assert not load_exam("draft").figures
    assert "image_url" not in json.dumps(stub.requests)
    assert any("exam.md, line 5" in note and "left out" in note for note in result.summary["review"])


@pytest.mark.parametrize("suffix", ["mol", "sdf", "cdxml"])
def test_structure_files_give_exact_keys(draft, suffix):
    mol = Chem.MolFromSmiles("CCOC(C)=O")
    atoms = "".join(
        f'<n id="{a.GetIdx() + 1}" p="{a.GetIdx()} 0" Element="{a.GetAtomicNum()}"/>' for a in mol.GetAtoms()
    )
    bonds = "".join(
        f'<b id="{b.GetIdx() + 20}" B="{b.GetBeginAtomIdx() + 1}" E="{b.GetEndAtomIdx() + 1}" '
        f'Order="{b.GetBondTypeAsDouble():g}"/>'
        for b in mol.GetBonds()
    )
    contents = {
        "mol": Chem.MolToMolBlock(mol),
        "sdf": "$$$$\n".join([Chem.MolToMolBlock(mol), Chem.MolToMolBlock(Chem.MolFromSmiles("CCO")), ""]),
        "cdxml": f'<CDXML BondLength="1"><page id="50"><fragment id="51">{atoms}{bonds}</fragment></page></CDXML>',
    }
    Path(f"source/A.{suffix}").write_text(contents[suffix])
    Path(f"source/broken.{suffix}").write_text("no molecule")
    result = draft(solutions=None, repairs=0)
    first = load_exam("draft").parts[0]
    assert (first.slots[0].key.smiles, first.slots[0].source.split(":")[0]) == ("CCOC(C)=O", f"A.{suffix}")
    assert "CCO" not in first.text
    assert any(f"broken.{suffix}" in note for note in result.summary["review"])


RECORD = {
    "intro": "Ethanol and acetic acid give A.",
    "pic": "img/s.png",
    "items": [{"q": "Draw the structure of A.", "gold": "CCOC(C)=O", "points": 3}],
}


@pytest.fixture
def fetched(stub):
    Path("data/downloads/chemo/img").mkdir(parents=True)
    Path("data/downloads/chemo/all.json").write_text(json.dumps({"exam": [RECORD, RECORD | {"intro": "Again."}]}))
    Path("data/downloads/chemo/README.md").write_text("# 1. About this data set")
    Image.new("RGB", (30, 30), "white").save("data/downloads/chemo/img/s.png")

    def run(sorting):
        stub.reply = lambda request: json.dumps(sorting if "<fields>" in prompt_of(request) else REPLIES["1.1"])
        return reformulate("chemo", model="m", base_url=stub.url, out="draft"), load_exam("draft")

    return run


def test_json_is_sorted_by_the_model_and_copied_by_code(fetched):
    result, exam = fetched({"opening": [1, 2], "parts": [{"id": "a", "question": [3], "solution": [4, 5]}]})
    assert [(part.id, part.text, part.points) for part in exam.parts] == [
        ("a", "Give the SMILES of A.", 3),
        ("2.a", "Give the SMILES of A.", 3),
    ]
    assert exam.parts[1].slots[0].source.startswith("all.json, field exam[1].items[0].gold")
    assert (len(exam.figures), result.summary["review"]) == (1, [])


@pytest.mark.parametrize("sorting", [{}, {"parts": [{"id": "a", "question": [3, 4], "solution": [4, 99]}]}])
def test_an_unsorted_record_is_kept_from_the_solver(fetched, sorting):
    result, exam = fetched(sorting)
    assert [part.text for part in exam.parts] == ["", ""]
    assert "Draw the structure of A." in exam.parts[0].solution
    assert "could not be sorted" in result.summary["review"][0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("exam.pdf", b"%PDF-1.4 cut off", "damaged"),
        ("exam.docx", b"PK", "give a PDF"),
        ("exam.md", b" \n", "holds no exam"),
        ("exam.json", b'{"a": ', "not valid JSON"),
        ("exam.json", b"[" * 200 + b"1" + b"]" * 200, "nested deeper"),
        ("exam.txt", b"A long exam.\n" * 10_000, "Problem 2"),
        ("chemo", None, "evalkit fetch chemo"),
        ("absent.pdf", None, "no such file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_before_any_call(draft, stub, name, content, message):
    if content:
        Path(name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        draft(name)
    assert not (stub.requests or Path("draft").exists())


def test_a_scan_is_refused(draft):
    Image.new("RGB", (300, 300), "grey").save("scan.pdf")
    with pytest.raises(InputError, match="text layer"):
        draft("scan.pdf")
