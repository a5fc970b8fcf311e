"""The `browser` benchmark. Its arguments are an empty project's pack, and the rules' native times."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from hosting import ROOT, Host, chromium_options, with_autoload
from playwright.sync_api import sync_playwright

ROUNDS, TARGET, PATIENCE_MILLISECONDS = 5, 2.0, 60_000
PROJECT = ROOT / "godot-project"
FIRST_FRAME = """extends Node
func _ready() -> void:
	await RenderingServer.frame_post_draw
	print("drawn ", JavaScriptBridge.get_interface("performance").now())
"""
EMPTY_PAGE = """<!doctype html><canvas id="canvas"></canvas><script src="godot.js"></script>
<script>new window.Engine({ executable: "godot", mainPack: "empty.pck", args: [], persistentPaths: [] }).startGame()</script>
"""


def printed(page, address, word):
    """Opens a page, and returns what the game prints after this word."""
    with page.expect_console_message(lambda line: line.text.startswith(word), timeout=PATIENCE_MILLISECONDS) as line:
        page.goto(address)
    return json.loads(line.value.text.removeprefix(word))


def start(playwright, profile, address):
    """Returns the milliseconds to the first frame in a new browser, and the tab's resident megabytes."""
    with playwright.chromium.launch_persistent_context(profile, **chromium_options()) as context:
        context.add_init_script(with_autoload(FIRST_FRAME))
        page = context.pages[0]
        milliseconds = printed(page, address, "drawn ")
        page.wait_for_timeout(2000)
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return milliseconds, max(resident_megabytes(each["id"]) for each in processes if each["type"] == "renderer")


def resident_megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1e3


def rules_in_browser(playwright, address):
    heroes = {"tools/heroes.gd": (PROJECT / "tools/heroes.gd").read_text()}
    with playwright.chromium.launch(**chromium_options()) as browser:
        page = browser.new_page()
        page.add_init_script(with_autoload((PROJECT / "bench/rules.gd").read_text(), heroes))
        page.add_init_script('engineArgs = ["--disable-render-loop"]')
        return printed(page, address, "times ")


def add_empty_project(host, pack):
    """Returns its address, which is outside the game's folder, and so beyond its service worker."""
    folder = host.site.with_name("empty")
    shutil.copytree(next(host.site.glob("build-*")), folder)
    shutil.copy(pack, folder / "empty.pck")
    (folder / "index.html").write_text(EMPTY_PAGE)
    return host.address + "../empty/"


def main(empty_pack, native_times):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host = Host(Path(scratch))
        addresses = {"empty": add_empty_project(host, empty_pack), "game": host.address}
        # The two take turns, and each keeps its profile, so that all but the first start find a full cache.
        rounds = [
            [start(playwright, f"{scratch}/profile-{name}", address) for name, address in addresses.items()]
            for _ in range(ROUNDS)
        ]
        empty, game = [[min(measure) for measure in zip(*starts)] for starts in zip(*rounds)]
        times = rules_in_browser(playwright, host.address)
    rows = [("Start, ms", "Empty project", empty[0], game[0]), ("Resident memory, MB", "Empty project", empty[1], game[1])]
    rows += [(f"{job}, ms", "Native", native, times[job]) for job, native in json.loads(native_times).items()]
    print("| Measure | Compared with | That | In the browser | Ratio |\n|" + " --- |" * 5)
    for measure, against, other, ours in rows:
        print(f"| {measure} | {against} | {other:.0f} | {ours:.0f} | {ours / other:.2f} |")
    return any(ours / other > TARGET for *_, other, ours in rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
