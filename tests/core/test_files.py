"""Files as people really save them, and the limits on them."""

import contextlib
import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalkit import InputError, limits
from evalkit.files import inside, read_json, read_text, write_text
from evalkit.replies import read_json_object
from evalkit.sheets import Row, read_table
from evalkit.yamlfile import line_of, read_yaml

ROWS = [["007", "None"], ["1.10", "NA"], ["1.1", "NO"], ["4", 'At 5 °C, "no";\tthen\nyes']]
NEEDS = [("question", "id"), "response"]


def read(name):
    return [[row["id"], row["response"]] for row in read_table(Path(name), NEEDS)]


def delimited(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("top", [[["id", "response"]], [["Answers, May"], [], [" ID ", "Response ", ""], ["", ""]]])
def test_delimited_forms(encoding, delimiter, top):
    Path("a.csv").write_bytes(delimited([*top, *ROWS, []], delimiter, "\r\n").encode(encoding))
    assert read("a.csv") == ROWS


def test_json_forms():
    records = [{"ID": id_, " Response": response} for id_, response in ROWS]
    Path("a.json").write_text(json.dumps(records, indent=2), "utf-16")
    Path("a.txt").write_text("\r\n\r\n".join(map(json.dumps, records)).replace('"1.10"', "1.10"), "utf-8-sig")
    assert read("a.json") == read("a.txt") == ROWS


def test_a_code_fence_around_a_table_is_no_row():
    Path("a.csv").write_text(f"```csv\n{delimited([['id', 'response'], *ROWS])}```\n")
    assert read("a.csv") == ROWS


def test_a_workbook_is_read_as_it_is_shown():
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet()
    for row in [["Answers"], [], ["Id", "RESPONSE"], [7, "None"], [1.1, "NA"], [1.1, "NO"], [], [4, ROWS[3][1]]]:
        sheet.append(row)
    sheet["A4"].number_format, sheet["A5"].number_format = "000", "0.00"
    book.save("a.xlsx")
    assert read("a.xlsx") == ROWS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"id,reply\n1,x", "no column response.*id, reply"),
        ("a.csv", b"id,response\n1,yes, it is", "row 2: 3 cells under 2 columns"),
        ("a.csv", b'id,response\n1,"open\n2,NO', "row 2: a double quote is never closed"),
        ("a.csv", b"id,response,Response\n1,a,b", "row 1: the column response appears twice"),
        ("a.csv", "id,response\n1,°\n2,".encode() + b"\xb0", "line 3: not readable"),
        ("a.csv", b"", "no column"),
        ("a.jsonl", b'{"id": 1, "response": "a"}\n{"id": 2', "line 2: not valid JSON"),
        ("a.json", b'[{"id": 1}]', "record 1: no field response"),
        ("a.json", b'[{"id": 1, "response": ["a"]}]', "must be text"),
        ("a.json", b"[" * 100_000, "nested"),
        ("a.xlsx", b"id,response", "not a readable workbook"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_is_named(name, content, message):
    Path(name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name)


def test_labels():
    cells = ["Yes", "TRUE", "1", True, " no", "False", "0", ""]
    assert [Row("", {"label": cell}).truth("label") for cell in cells] == [True] * 4 + [False] * 3 + [None]
    with pytest.raises(InputError, match="row 3: label is 'maybe'"):
        Row("row 3", {"label": "maybe"}).truth("label")


def test_yaml_scalars_stay_as_typed():
    Path("a.yaml").write_text("base: &b {x: NO}\nparts:\n  - {<<: *b, id: 1.10, n: 007, none: , word: None}\n")
    assert read_yaml(Path("a.yaml"))["parts"] == [{"x": "NO", "id": "1.10", "n": "007", "none": None, "word": "None"}]
    assert line_of(Path("a.yaml"), ["parts", 0, "id"]) == 3


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ALIAS_BOMB, "limit"),
        ("&a [*a]", "limit"),
        ("[" * 50_000, "nest"),
        ("a: 1\na: 2", "line 2"),
        ("a:\n\tb", "line 2"),
    ],
    ids=["aliases", "cycle", "nesting", "twice", "tab"],
)
def test_bad_yaml(text, message):
    Path("a.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_yaml(Path("a.yaml"))


def test_sizes_are_limited():
    with Path("big").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    Path("many.json").write_text("[" + "[]," * limits.SEPARATORS + "[]]")
    for reader, name in ((read_text, "big"), (read_json, "many.json")):
        with pytest.raises(InputError, match="limit"):
            reader(Path(name))


@pytest.mark.parametrize("relative", ["../x", "/etc/hostname", "a/../../x", "..\\x", "link/x", "a\0"])
def test_a_path_cannot_leave_its_folder(tmp_path, relative):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/link").symlink_to(tmp_path)
    with pytest.raises(InputError, match="leaves the folder"):
        inside(tmp_path / "folder", relative)


def test_a_failed_write_names_the_file_and_keeps_the_old_one(monkeypatch):
    write_text(Path("a.txt"), "old")

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OSError, match=r"No space.*'a\.txt'"):
        write_text(Path("a.txt"), "new")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


PIECES = [
    b"id",
    b"response",
    *(bytes([byte]) for byte in b',;"\n\r\t{}[]:-&*!|1 \0\xff\xfe\x81\\'),
    b"<<",
    b"\xef\xbb\xbf",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join), st.sampled_from([b"", b"id,response\n"]))
def test_any_bytes_are_read_or_refused_clearly(tmp_path_factory, content, header):
    folder = tmp_path_factory.mktemp("fuzz")
    for name, reader in (("a.csv", read), ("a.json", read), ("a.yaml", read_yaml)):
        (folder / name).write_bytes(header + content)
        with contextlib.suppress(InputError):
            assert isinstance(reader(folder / name), list | dict | str | None)


@given(st.lists(st.lists(st.text('ab,;"\t\n é', min_size=1).map(lambda text: f"x{text}"), min_size=2, max_size=2)))
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("round") / "a.csv"
    path.write_text(delimited([["id", "response"], *rows], ";"))
    assert read(path) == rows


@given(st.dictionaries(st.text("abc", min_size=1), st.text('ab"\\{}/é\n '), min_size=1))
def test_valid_json_in_a_reply_is_read_unchanged(value):
    assert read_json_object(f"So {{x}}:\n```json\n{json.dumps(value)}\n```") == value
