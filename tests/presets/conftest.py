import functools
import json
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from presets import cohorts
from presets.scaling import PRESETS, scaled_down
from studies import ROOT

ON_DISK = ("hcp_netmats", "aomic", "hcp_young_adult", "hcp_aging")


class Handler(SimpleHTTPRequestHandler):
    """Serves a folder, but for `server.lacking`. Breaks off `server.dropping`, once each."""

    def do_GET(self):
        self.server.asked.append(self.path[1:])
        if self.path[1:] in self.server.lacking:
            self.send_error(404)
        else:
            super().do_GET()

    def copyfile(self, source, destination):
        drops = self.path[1:] in self.server.dropping
        self.server.dropping.discard(self.path[1:])
        destination.write(source.read(100 if drops else -1))

    def log_message(self, *_):
        pass


class Laboratory:
    """Every cohort, and a server that stands in for ABIDE's."""

    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.address = f"http://127.0.0.1:{server.server_port}"
        self.roots = {name: {"root": str(folder / "cohorts" / name)} for name in ON_DISK}
        self.tables = {name: getattr(cohorts, name)(folder / "cohorts" / name) for name in ON_DISK}
        self.tables["abide"] = cohorts.abide(folder / "served")
        (folder / "small.yaml").write_text(yaml.safe_dump(scaled_down(self.address)))

    def run(self, directory, *arguments):
        """All presets at once, with the roots on the command line, as the manual gives them."""
        self.server.asked.clear()
        command = [sys.executable, "-m", "snakemake", *arguments, "--directory", directory]
        command += ["--configfile", *PRESETS, self.folder / "small.yaml"]
        command += ["--config", f"datasets={json.dumps(self.roots)}"]
        # Should a real address slip through, it ends at this server, which refuses to relay it.
        proxies = {"https_proxy": self.address, "http_proxy": self.address, "no_proxy": "127.0.0.1"}
        done = subprocess.run(
            command, cwd=ROOT, env=os.environ | proxies, capture_output=True, text=True
        )
        printed = done.stdout + done.stderr
        assert done.returncode == 0, printed[-4000:]
        return printed


@pytest.fixture(scope="package")
def laboratory(tmp_path_factory):
    folder = tmp_path_factory.mktemp("presets")
    handler = functools.partial(Handler, directory=folder / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.lacking, server.dropping = [], set(), set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Laboratory(folder, server)
        server.shutdown()
