"""The campaign in the browser."""

import os

import pytest
from playwright.sync_api import expect

# Measures what the engine's stream sends to the speakers, and counts the samples played beside it.
LISTEN = """
window.samplesPlayed = 0;
window.loudness = () => 0;
AudioBufferSourceNode.prototype.start = () => samplesPlayed++;
const connect = AudioNode.prototype.connect;
AudioWorkletNode.prototype.connect = function (target) {
  const meter = connect.call(this, new AnalyserNode(this.context));
  const samples = new Float32Array(meter.fftSize);
  window.loudness = () => (meter.getFloatTimeDomainData(samples), Math.max(...samples));
  return connect.call(this, target);
};
"""


def digest(player):
    return player.ask("session.state.digest()")


def test_a_campaign_is_made_and_continued_after_a_reload(device, host):
    player = device.new_tab().open(host.address)
    player.press("%NewGame", "%Onward", "%Race2", "%Calling3", "%Pool0", "%Pool1", "%Pool2", "%SuggestName", "%Enter", "%Skip")
    made = digest(player)
    player.reload().press("%Continue")
    assert digest(player) == made


def test_a_battle_is_fought_and_goes_on_after_a_reload(device, host):
    player = device.new_tab().open(host.address)
    player.ask('session.settings.set("hints", false)')
    assert player.ask("save_a_battle()")
    player.reload().press("%Continue")
    before = digest(player)

    def has_struck():
        any(map(player.press_if_shown, ["%Notice/%Dismiss", "%RadialMenu/%Wide", "%RetroList/%Wide"]))
        return digest(player) != before

    player.until(has_struck, "a blow")
    struck = digest(player)
    player.reload().press("%Continue")
    assert (player.screen(), digest(player)) == ("BattleScreen", struck)


def test_a_panic_is_shown_and_loses_nothing(new_device, host):
    player = new_device().new_tab().open(host.address)
    player.ask('session.settings.set("hints", false)')
    assert player.ask("save_a_battle()")
    player.reload().press("%Continue")
    assert player.ask("stop_autosaving()")
    player.ask('session.state.set("ore", 777)')
    player.ask("panic_at_the_next_update()")
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#stopped-cause")).to_contain_text("already bound", timeout=60_000)
    with player.page.expect_navigation():
        player.page.click("#start-again")
    player.errors.clear()
    player.log.clear()
    player.wait_for_game().press("%Continue")
    assert player.ask("session.state.ore") == 777


def test_music_is_streamed_after_the_first_touch_and_offline(new_device, host):
    device = new_device("phone")
    device.context.add_init_script(LISTEN)
    player = device.new_tab().open(host.address)
    player.until(lambda: player.ask("is_music_playing()"), "the instruments")
    player.page.close()
    host.stop()
    player = device.new_tab().open(host.address)
    player.ask('session.settings.set("ambience_volume", 0)')
    player.ask('session.settings.set("effects_volume", 0)')
    player.press("%Settings")
    player.until(lambda: player.page.evaluate("loudness()") > 0.002, "music")
    assert player.page.evaluate("samplesPlayed") == 0


def test_autoplay_reaches_the_digest_of_the_program_for_this_system(new_device, host):
    expected = os.environ.get("AUTOPLAY_RESULT") or pytest.fail("AUTOPLAY_RESULT is not set: run .ci/check_web")
    device = new_device()
    device.context.add_init_script('engineArgs = ["--disable-render-loop", "--fixed-fps", "60"]; gameArgs = ["--autoplay", "7"]')
    player = device.new_tab()
    with player.page.expect_console_message(lambda line: line.text.startswith("autoplay:"), timeout=900_000) as result:
        player.page.goto(host.address)
    assert result.value.text.strip() == expected
