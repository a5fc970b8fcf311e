"""The site as an app: its size, starting offline, and new versions."""

import gzip
import json

from playwright.sync_api import expect

FIRST_LOAD_BYTES, WHOLE_BYTES = 18_000_000, 24_000_000
HOLD_BACK_INSTRUMENTS = """
const realFetch = fetch;
fetch = (address, options) => (address === "instruments.sf2" ? new Promise(() => {}) : realFetch(address, options));
"""


def publish_new_version(site, news):
    """Returns the folder of the new build. The old one is gone, as it is after a real upload."""
    old = next(site.glob("build-*"))
    new = old.rename(site / (old.name + "2"))
    for name in ["index.html", "service_worker.js", "manifest.webmanifest"]:
        text = (site / name).read_text().replace(old.name, new.name)
        (site / name).write_text(text.replace('"news":[', f'"news":[{json.dumps(news)},'))
    return new


def running_build(player):
    return player.page.evaluate("document.baseURI").split("/")[-2]


def test_the_download_is_small_enough(new_device, host):
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) for path in host.site.rglob("*") if path.is_file()}
    # What counts is all that the game needs to start.
    device = new_device()
    device.context.add_init_script(HOLD_BACK_INSTRUMENTS)
    device.new_tab().open(host.address)
    first_load = sum(sizes[path] for path in host.sent if path in sizes)
    assert any(path.name == "starmarch.wasm" for path in host.sent)
    print(f"Gzipped: {first_load} bytes at first, {sum(sizes.values())} in all")
    assert first_load <= FIRST_LOAD_BYTES and sum(sizes.values()) <= WHOLE_BYTES


def test_it_can_be_installed_and_starts_with_the_host_gone(device, host):
    player = device.new_tab().open(host.address)
    tools = device.context.new_cdp_session(player.page)
    obstacles = [error["errorId"] for error in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]]
    assert set(obstacles) <= {"in-incognito"}
    tools.send("Network.clearBrowserCache")
    player.page.close()
    host.stop()
    assert device.new_tab().open(host.address + "?tabletop").screen() == "TabletopScreen"


def test_a_new_version_is_offered_with_its_news_and_keeps_the_data(new_device, host):
    player = new_device().new_tab().open(host.address + "?tabletop")
    player.make_fighter("Brann")
    old, new = running_build(player), publish_new_version(host.site, "Dice are <b>rounder</b>.")

    # An upload that is only half done must not be offered, nor spoil the build that works.
    pack = (new / "starmarch.pck").read_bytes()
    (new / "starmarch.pck").write_bytes(pack[:1000])
    outcome = player.page.evaluate(
        """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => (installing.onstatechange = resolve));
          return installing.state;
        }"""
    )
    assert outcome == "redundant"

    (new / "starmarch.pck").write_bytes(pack)
    assert running_build(player.reload()) == old
    expect(player.page.locator("#update")).to_contain_text("Dice are <b>rounder</b>.", timeout=120_000)
    with player.page.expect_navigation():
        player.page.click("#update .act")
    player.wait_for_game().press("Brann")
    assert running_build(player) == new.name
    assert [name.split()[-1] for name in player.page.evaluate("caches.keys()")] == [new.name]


def test_a_phone_gets_large_text_where_the_layout_is_shrunk_and_back_is_cancel(new_device, host):
    player = new_device("phone").new_tab().open(host.address)
    text_size = 'screen().get_theme_default_font_size()'
    on_the_title = player.ask(text_size)
    player.press("%Tabletop")
    assert player.ask(text_size) < on_the_title
    player.page.evaluate("history.back()")
    player.until(lambda: player.screen() == "TitleScreen", "the title")
    assert player.ask(text_size) == on_the_title
