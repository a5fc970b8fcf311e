"""Plays the game in one tab, with a mouse or a finger."""

import json
import time
from pathlib import Path

from hosting import with_autoload

ADD_PROBE = with_autoload((Path(__file__).parent / "probe.gd").read_text())
PATIENCE_SECONDS = 60


class Player:
    def __init__(self, page, by_touch):
        self.page, self.by_touch, self.log, self.errors = page, by_touch, [], []
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("console", lambda line: self.log.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, address):
        self.page.goto(address)
        return self.wait_for_game()

    def wait_for_game(self):
        self.page.wait_for_function("!document.querySelector('.cover:not([hidden]):not(#stopped)')")
        assert self.page.text_content("#stopped-cause") == "", self.log
        self.page.wait_for_function("'probe' in window")
        self.wait_frames(2)
        return self

    def reload(self):
        self.page.reload()
        return self.wait_for_game()

    def ask(self, question):
        return json.loads(self.page.evaluate("question => (probe(question), probeAnswer)", question))

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert time.monotonic() < deadline, f"waited in vain for {what} on {self.screen()}"
            self.page.wait_for_timeout(50)
        return found

    def wait_frames(self, count):
        wanted = self.ask("frames()") + count
        self.until(lambda: self.ask("frames()") >= wanted, "frames")

    def screen(self):
        return self.ask("screen().get_class()")

    def place(self, called):
        return self.ask(f"place({json.dumps(called)})")

    def press(self, *controls):
        for called in controls:
            self.point_at(self._resting_place(called))

    def press_if_shown(self, called):
        is_shown = self.place(called) is not None
        if is_shown:
            self.press(called)
        return is_shown

    def point_at(self, shares):
        for dismiss in self.page.locator("#not-persistent:visible .dismiss").all():
            dismiss.click()
        canvas = self.page.locator("#canvas").bounding_box()
        spot = canvas["x"] + shares[0] * canvas["width"], canvas["y"] + shares[1] * canvas["height"]
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*spot)
        self.wait_frames(3)

    def enter(self, text):
        """Types into the field that has the focus. A phone's keyboard sends text, and not keys."""
        if self.by_touch:
            self.point_at(self.ask("place_of_focus()"))
            self.page.wait_for_selector("#stage input:focus", state="attached")
            self.page.keyboard.insert_text(text)
        else:
            self.page.keyboard.type(text)
        self.wait_frames(2)
        self.page.keyboard.press("Enter")
        self.wait_frames(2)

    def choose_files(self, called, files):
        with self.page.expect_file_chooser() as chooser:
            self.press(called)
        chooser.value.set_files(files)

    def download(self, called):
        with self.page.expect_download() as download:
            self.press(called)
        return download.value

    def make_fighter(self, name):
        """From Tabletop's list of characters to a dwarf fighter's sheet."""
        self.press("%Next", "%Next")
        for answer in [name, "dwarf", "fighter"]:
            self.enter(answer)
            self.press("%Next")
        self.press("%Picker/%Close", "%Tab0")

    def press_in_header(self, button, row):
        """A phone has the header's buttons as the rows of a menu."""
        self.press(*(["%Menu", row] if self.by_touch else [button]))

    def summary(self):
        return self.ask("screen().sheet.summary()")

    def _resting_place(self, called):
        def resting():
            before = self.place(called)
            self.wait_frames(2)
            return before if before == self.place(called) else None

        return self.until(resting, called)
