// Starts the game in the page.

import { followBackButton } from "./back_button.js";
import { followKeyboard, followPastes, followScreen } from "./canvas.js";
import { GameLink } from "./game_link.js";
import { waitForTurn } from "./one_tab.js";
import { element } from "./screens.js";
import { install } from "./updates.js";

const build = JSON.parse(element("build").textContent);
const game = (window.starmarch = new GameLink());
const save = () => game.save();

element("start-again").onclick = () => save().then(() => location.reload());
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", save);
// A fault in the engine or the rules leaves their memory in no state to go on with.
for (const event of ["error", "unhandledrejection"]) {
  addEventListener(event, ({ error, reason }) => {
    const fault = error ?? reason;
    if (fault instanceof WebAssembly.RuntimeError || !element("loading").hidden) game.crashed(String(fault));
  });
}

try {
  if (!isSecureContext) throw new Error("The game must be served over HTTPS, or from this computer.");
  await install(build, save);
  await waitForTurn(save, () => game.stop());
  element("progress").removeAttribute("value");
  element("loading-step").textContent = "Starting…";
  await loadScript("godot.js");
  followScreen();
  followBackButton();
  followKeyboard(() => game.send("keyboard"));
  followPastes((text) => game.send("paste", text));
  await game.start(new URLSearchParams(location.search).has("tabletop") ? ["--tabletop"] : []);
} catch (error) {
  game.crashed(error.message);
}

function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("The game could not be loaded. Check your connection."));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
