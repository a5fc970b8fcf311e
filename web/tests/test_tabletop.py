"""Tabletop in the browser: files in and out, typing, and rolls for other sites."""

import http.server
import json
import threading

from hosting import ROOT

ACTOR = ROOT / "godot-project/tools/sample_character.json"
BOOK = ROOT / "godot-project/tools/sample_book.json"


def test_a_character_is_built_printed_and_still_there_after_a_reload(device, host):
    player = device.new_tab().open(host.address + "?tabletop")
    player.make_fighter("Brann")
    built = player.summary()
    assert (built["name"], built["max_hp"]) == ("Brann", 11)
    player.press_in_header("%Print", "Print")
    printed = player.download("Print on A4")
    assert printed.suggested_filename == "Brann-1.pdf"
    assert printed.path().read_bytes().startswith(b"%PDF-")
    player.reload().press("Brann")
    assert player.summary() == built


def test_a_character_and_its_book_come_in_by_the_picker(device, host):
    player = device.new_tab().open(host.address + "?tabletop")
    player.choose_files("Import a file", ACTOR)
    player.choose_files("Import a book", BOOK)
    player.press("Match to it")
    assert "Reedpiper" in player.ask('control("%Dialog/%Text").text')
    player.reload().press("Oda Rushlight")
    assert player.summary()["spell_slots"][:2] == [4, 2]


def test_a_character_comes_in_by_a_drop_and_by_the_paste_button(new_device, host):
    device = new_device()
    device.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player = device.new_tab().open(host.address + "?tabletop")
    tools = device.context.new_cdp_session(player.page)
    for step in ["dragEnter", "dragOver", "drop"]:
        dragged = {"items": [], "files": [str(ACTOR)], "dragOperationsMask": 1}
        tools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": dragged})
    player.press("To the sheet", "%Back")
    player.page.evaluate("text => navigator.clipboard.writeText(text)", ACTOR.read_text().replace("Oda", "Una"))
    player.press("Import what you copied", "To the sheet")
    assert player.summary()["name"] == "Una Rushlight"
    player.press("%Back")
    assert player.place("Oda Rushlight")


def test_fast_typing_on_a_phone_loses_no_letter(new_device, host):
    player = new_device("phone").new_tab().open(host.address + "?tabletop")
    player.press("%Next", "%Next")
    player.point_at(player.ask("place_of_focus()"))
    player.page.wait_for_selector("#stage input:focus", state="attached")
    # Several letters come in each frame, and the keyboard must stay for those of the next.
    for letters in ["Brom", " Ash", "grove"]:
        player.page.evaluate("letters => [...letters].map((letter) => document.execCommand('insertText', false, letter))", letters)
        player.wait_frames(3)
    player.page.keyboard.press("Enter")
    player.until(lambda: player.summary()["name"] == "Brom Ashgrove", "the whole name")


def test_a_phones_keyboard_does_not_cover_the_field_and_the_layout_turns(new_device, host):
    player = new_device("phone").new_tab().open(host.address + "?tabletop")
    player.make_fighter("Brann")
    assert player.ask("screen().size.x") == 390
    assert player.page.evaluate("canvas.width") == 780
    player.press("%HealthPanel/%Amount")
    # Chromium on a desktop has no such keyboard, so its effect on the viewport is acted.
    player.page.evaluate(
        """() => {
          Object.defineProperty(visualViewport, "height", { value: 100 });
          visualViewport.dispatchEvent(new Event("resize"));
        }"""
    )
    player.page.wait_for_function("canvas.style.translate")
    _, centre, _, height = player.ask("place_of_focus()")
    top = player.page.locator("#canvas").bounding_box()["y"]
    assert 0 <= top + (centre - height / 2) * 844 and top + (centre + height / 2) * 844 <= 100

    player.page.set_viewport_size({"width": 844, "height": 390})
    player.until(lambda: player.ask("screen().size.x > screen().size.y"), "a wide layout")


def test_rolls_reach_a_pasted_webhook_and_beyond20(new_device, host):
    posts = []

    class Discord(http.server.BaseHTTPRequestHandler):
        def do_OPTIONS(self):
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Access-Control-Allow-Headers", "Content-Type")
            self.end_headers()

        def do_POST(self):
            posts.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.do_OPTIONS()

    discord = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Discord)
    threading.Thread(target=discord.serve_forever, daemon=True).start()
    device = new_device()
    device.context.grant_permissions(["clipboard-write"])
    player = device.new_tab().open(host.address + "?tabletop")
    player.page.evaluate('window.sent = [], document.addEventListener("Beyond20_SendMessage", (event) => sent.push(...event.detail))')
    player.make_fighter("Brann")
    player.press("%Options", "Roll20 and Foundry", "Discord webhook")
    player.page.evaluate("url => navigator.clipboard.writeText(url)", f"http://127.0.0.1:{discord.server_port}/api/webhooks/1/token")
    player.page.keyboard.press("Control+v")
    player.press("Post my rolls there", "%Picker/%Close", "%Tab1", "Roll: Athletics")
    player.press("%Options", "Roll20 and Foundry", "%Picker/%Close", "Roll: Athletics")

    player.until(lambda: len(posts) == 2, "two posts")
    discord.shutdown()
    assert posts[0][0] == "/api/v10/webhooks/1/token?wait=true" and "Athletics" in posts[0][1]["content"]
    result, formula = player.page.evaluate("sent")
    assert (result["type"], result["character"]["name"]) == ("chat-message", "Brann")
    assert formula["type"] == "ability" and formula["roll"].startswith("1d20")
