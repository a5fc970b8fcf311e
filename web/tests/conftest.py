"""Gives each test a host of its own, and devices that run Chromium."""

import shutil

import pytest
from hosting import ROOT, Host, chromium_options
from player import ADD_PROBE, Player
from playwright.sync_api import sync_playwright

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True},
}


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path / "host")
    yield host
    host.stop()
    shutil.rmtree(host.site)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        yield browser
        browser.close()


class Device:
    """One browser profile, whose tabs share their storage."""

    def __init__(self, chromium, kind):
        self.context = chromium.new_context(**DEVICES[kind])
        self.context.add_init_script(ADD_PROBE)
        self.by_touch, self.players = kind == "phone", []

    def new_tab(self):
        self.players.append(Player(self.context.new_page(), self.by_touch))
        return self.players[-1]


@pytest.fixture
def new_device(chromium, request):
    devices = []

    def make(kind="desktop"):
        devices.append(Device(chromium, kind))
        return devices[-1]

    yield make
    players = [player for device in devices for player in device.players]
    for player in [player for player in players if not player.page.is_closed()][-1:]:
        player.page.screenshot(path=ROOT / f"target/reports/web/{request.node.name}.png")
    for device in devices:
        device.context.close()
    assert [error for player in players for error in player.errors] == []
    assert [line for player in players for line in player.log if "ERROR:" in line] == []


@pytest.fixture(params=DEVICES)
def device(new_device, request):
    return new_device(request.param)
