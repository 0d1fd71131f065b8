import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from connpredict.errors import InputError
from connpredict.inputs import downloads
from connpredict.inputs.downloads import fetch, fetch_cohort

BODY = b"1 2 3\n" * 1000


class Handler(BaseHTTPRequestHandler):
    """Answers each path with its scripted replies in turn, and after those with the file."""

    def do_GET(self):
        self.server.asked.append(self.path)
        reply = (self.server.replies.get(self.path) or [200]).pop(0)
        body = reply if isinstance(reply, bytes) else BODY
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if reply == "drop" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(downloads, "PAUSES", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.replies = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("fault", ["drop", 503, 429, b"", b"<!DOCTYPE html>Sign in"])
def test_a_passing_fault_is_retried_and_a_lasting_one_leaves_no_file(server, tmp_path, fault):
    server.replies = {"/passing": [fault] * 2, "/lasting": [fault] * 3}
    fetch(f"{server.url}/passing", tmp_path / "passing")
    with pytest.raises(InputError, match="in 3 attempts"):
        fetch(f"{server.url}/lasting", tmp_path / "lasting")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"passing": BODY}


def test_the_checksum_is_held_against_old_and_new_files(server, tmp_path):
    path, checksum = tmp_path / "atlas", hashlib.sha256(BODY).hexdigest()
    path.write_text("stale")
    fetch(f"{server.url}/atlas", path, checksum)
    fetch(f"{server.url}/atlas", path, checksum)
    assert (path.read_bytes(), server.asked) == (BODY, ["/atlas"])
    with pytest.raises(InputError, match="wrong checksum"):
        fetch(f"{server.url}/atlas", tmp_path / "other", "0" * 64)


def test_missing_files_are_exclusions_and_a_rerun_asks_only_for_them(server, tmp_path):
    server.replies = {"/b_cc.1D.gz": [404], "/c_cc.1D.gz": [403], "/d%20%3F_cc.1D.gz": ["drop"]}
    pattern, subjects = server.url + "/{subject}_cc.1D.gz", ["a", "b", "c", "d ?"]
    assert [e.subject for e in fetch_cohort(pattern, subjects, tmp_path)] == ["b", "c"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.1D.gz", "d ?.1D.gz"]
    server.asked.clear()
    assert fetch_cohort(pattern, subjects, tmp_path) == []
    assert sorted(server.asked) == ["/b_cc.1D.gz", "/c_cc.1D.gz"]


def test_ids_stay_within_the_folder(server, tmp_path):
    subjects = ["a", "../b", "..", str(tmp_path / "c")]
    assert len(fetch_cohort(server.url + "/{subject}.1D", subjects, tmp_path / "in")) == 3
    assert [path.name for path in tmp_path.rglob("*.1D")] == ["a.1D"]


@pytest.mark.parametrize(
    ("status", "message"), [(500, "run again"), (404, "Nothing could be"), (401, "answers 401")]
)
def test_a_server_that_gives_nothing_is_an_error(server, tmp_path, status, message):
    server.replies = {"/a": [status] * 3, "/b": [status] * 3}
    with pytest.raises(InputError, match=message):
        fetch_cohort(server.url + "/{subject}", ["a", "b"], tmp_path)
