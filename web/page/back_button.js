// Makes the browser's Back act as the game's Cancel. Only a second Back in a row leaves the page.

import { element } from "./screens.js";

const GUARD = "starmarch";

export function followBackButton() {
  const canvas = element("canvas");
  // A browser skips over any entry in its history that was not made at a press.
  const guard = () => history.state !== GUARD && history.pushState(GUARD, "");
  canvas.addEventListener("pointerup", guard);
  addEventListener("popstate", ({ state }) => {
    if (state === GUARD) return;
    if (element("data").open) return element("data").close();
    for (const type of ["keydown", "keyup"]) {
      canvas.dispatchEvent(new KeyboardEvent(type, { key: "Escape", code: "Escape" }));
    }
  });
}
