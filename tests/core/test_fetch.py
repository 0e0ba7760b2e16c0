import json
import random
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from evalkit.files import digest
from evalkit.paths import SAMPLE

QUESTIONS, CORPUS = "data/MSQA_Dataset.json", "baselines/rag_db/rag_database.json"
FETCHED = Path("data/downloads/msqa")


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)


@pytest.fixture
def mirror():
    put(f"mirror/{QUESTIONS}", (SAMPLE / "questions.json").read_bytes())
    put(f"mirror/{CORPUS}", json.dumps([f"paragraph {n}" for n in range(20_000)]).encode())
    return Path("mirror").resolve()


@pytest.fixture
def server(mirror, monkeypatch):
    """Serves the mirror with ranges. `interrupt(content)` may cut an answer short by returning a length."""
    monkeypatch.setattr("evalkit.fetch.download.FIRST_WAIT", 0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not (path := mirror / self.path[1:]).exists():
                self.send_error(404)
                return
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * http.ranges
            http.asked.append((path.name, start))
            content = path.read_bytes()[start:]
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: http.interrupt(content)])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        http.asked, http.ranges, http.interrupt = [], True, lambda content: None
        http.url = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield http
        http.shutdown()


def fetch(cli, source, mirror):
    done = cli("fetch", source, "--mirror", mirror, "--json")
    return done.status, json.loads(done.stdout)


def test_a_file_is_skipped_only_if_it_came_whole_from_the_same_source(cli, mirror, server):
    assert fetch(cli, "msqa", mirror)[1]["fetched"] == [QUESTIONS, CORPUS]
    record = json.loads((FETCHED / "fetched.json").read_text())["files"][CORPUS]
    assert (record["source"], record["sha256"]) == (f"{mirror}/{CORPUS}", digest((mirror / CORPUS).read_bytes()))
    assert fetch(cli, "msqa", mirror)[1]["fetched"] == []
    (FETCHED / CORPUS).write_text("[]")
    assert fetch(cli, "msqa", mirror)[1]["fetched"] == [CORPUS]
    assert fetch(cli, "msqa", server.url)[1]["fetched"] == [QUESTIONS, CORPUS]


@pytest.mark.parametrize("content", [b"<html>Sign in</html>", b"[]", b'[{"question": "only"}]'])
def test_a_file_of_the_wrong_shape_replaces_nothing(cli, mirror, server, content):
    fetch(cli, "msqa", mirror)
    put(mirror / QUESTIONS, content)
    status, summary = fetch(cli, "msqa", server.url)
    assert (status, list(summary["refused"])) == (2, [QUESTIONS])
    assert (FETCHED / QUESTIONS).read_bytes() == (SAMPLE / "questions.json").read_bytes()


@pytest.mark.parametrize("ranges", [True, False])
def test_a_dropped_download_resumes(cli, mirror, server, ranges):
    server.ranges = ranges
    server.interrupt = lambda content: 100_000 if len(server.asked) == 2 else None
    assert fetch(cli, "msqa", server.url)[0] == 0
    assert (FETCHED / CORPUS).read_bytes() == (mirror / CORPUS).read_bytes()
    assert (server.asked[-1][1] > 0) == ranges


def test_a_killed_download_leaves_no_half_file_and_resumes(cli, mirror, server):
    def interrupt(content):
        if len(server.asked) == 3:
            process.kill()
        return random.Random(0).randrange(50_000, 200_000) if len(server.asked) in (2, 3) else None

    server.interrupt = interrupt
    process = subprocess.Popen([sys.executable, "-m", "evalkit", "fetch", "msqa", "--mirror", server.url])
    assert process.wait() == -9 and not (FETCHED / CORPUS).exists()
    assert fetch(cli, "msqa", server.url)[1]["skipped"] == [QUESTIONS]
    assert (FETCHED / CORPUS).read_bytes() == (mirror / CORPUS).read_bytes() and server.asked[-1][1] > 0


@pytest.mark.parametrize(
    ("source", "folder", "taken", "missing"), [("msqa-runs", "msqa", 9, 41), ("icho2025", "icho2025", 1, 64)]
)
def test_a_partial_mirror_gives_what_it_has_and_lists_the_rest(cli, shared, source, folder, taken, missing):
    status, summary = fetch(cli, source, shared / "data" / folder)
    assert (status, len(summary["fetched"]), len(summary["missing"])) == (3, taken, missing)


def test_a_downloaded_file_cannot_name_a_path_outside_its_folder(cli):
    turns = [{"label": "1 1.1", "question_images": [{"src": "../../../escaped.png"}]}]
    put("m/static/data/details/icho2025/openai__gpt-5.5.json", json.dumps({"turns": turns}).encode())
    assert "leaves the folder" in fetch(cli, "icho2025", "m")[1]["refused"]["../../../escaped.png"]


def test_chemo_is_listed_and_not_parsed(cli):
    put("m/a/b.cdxml", b"<x/>")
    done = cli("fetch", "chemo", "--mirror", "m")
    assert (done.status, Path("data/downloads/chemo/a/b.cdxml").read_bytes()) == (0, b"<x/>")
    assert "a/b.cdxml" in done.stdout and "evalkit reformulate" in done.stdout


@pytest.mark.parametrize("spelling", ["file://{folder}/m", "~/m"])
def test_a_mirror_of_chemo_may_be_a_file_url_or_start_from_home(cli, monkeypatch, spelling):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    put("m/a/b.cdxml", b"<x/>")
    done = cli("fetch", "chemo", "--mirror", spelling.format(folder=Path.cwd()), "--json")
    assert json.loads(done.stdout)["fetched"] == ["a/b.cdxml"]
