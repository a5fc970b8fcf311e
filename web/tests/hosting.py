"""Serves the exported site from a plain static host on this machine, and starts Chromium for it."""

import functools
import http.server
import json
import os
import shutil
import threading
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# The game is in a folder of the host, as it is on GitHub Pages.
FOLDER = "starmarch"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, output):
        self.server.sent.add(Path(getattr(source, "name", "")))
        super().copyfile(source, output)


class Host:
    def __init__(self, root):
        self.site = root / FOLDER
        zipfile.ZipFile(ROOT / "dist/starmarch-web.zip").extractall(self.site)
        handler = functools.partial(QuietHandler, directory=root)
        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.sent = self._server.sent = set()
        self.address = f"http://127.0.0.1:{self._server.server_port}/{FOLDER}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def chromium_options():
    return {
        "executable_path": os.environ.get("CHROMIUM") or shutil.which("chromium"),
        "args": ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    }


def with_autoload(script, other_files=None):
    """Returns a script for the page, by which the engine runs this GDScript as an autoload."""
    # The engine takes an autoload from an override.cfg beside its pack.
    files = {"override.cfg": '[autoload]\nAdded="/added.gd"\n', "/added.gd": script, **(other_files or {})}
    return """
const files = %s;
let RealEngine;
Object.defineProperty(window, "Engine", {
  configurable: true,
  set: (engine) => (RealEngine = engine),
  get: () => Object.assign(function (config) {
    const engine = new RealEngine({ ...config, args: [...(window.engineArgs ?? []), ...config.args, ...(window.gameArgs ?? [])] });
    for (const [path, text] of Object.entries(files)) engine.preloadFile(new TextEncoder().encode(text), path);
    return engine;
  }, RealEngine),
});
""" % json.dumps(files)
