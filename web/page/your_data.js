// Tells the player how safe their files are, and offers the backup.

import { swapNote } from "./notes.js";
import { element, showBanner } from "./screens.js";

const WARNING_MILLISECONDS = 12_000;

export class YourData {
  #game;
  #failure = "";
  #hasAskedToPersist = false;

  constructor(game) {
    this.#game = game;
    element("back-up").onclick = () => game.send("backup");
    element("restore").onclick = () => game.send("restore");
    element("data").onclose = () => element("canvas").focus();
    addEventListener("beforeinstallprompt", (offer) => {
      element("install").hidden = false;
      element("install").onclick = () => offer.prompt().finally(() => (element("install").hidden = true));
    });
  }

  async show() {
    element("data-state").textContent =
      this.#failure ||
      ((await navigator.storage.persisted())
        ? "Your data is kept in this browser, until you clear it."
        : "Your data is kept in this browser, which may clear it when it is short of space or the game goes unused.");
    this.say("");
    element("data").showModal();
  }

  say(message, isRefusal = false) {
    Object.assign(element("data-outcome"), { textContent: message, className: isRefusal ? "refusal" : "" });
  }

  /** Restored settings and saves show only after a restart. */
  showOutcome(isRestored, message) {
    this.say(message, !isRestored);
    if (!element("data").open) element("data").showModal();
    if (isRestored) element("data").onclose = async () => (await this.#game.save()) && location.reload();
  }

  /** Takes the outcome of a write. A failure is shown once, until a write has worked again. */
  report(error) {
    if (!error) {
      this.#failure = "";
      element("not-stored").hidden = true;
    } else if (!this.#failure) {
      const cause =
        error.name === "QuotaExceededError"
          ? "The browser's storage is full."
          : `The browser refuses to store anything: ${error.message ?? error}`;
      this.#failure = `${cause} What you do lasts only until this tab closes, unless you download a backup.`;
      showBanner("not-stored", { text: this.#failure, act: () => this.#game.send("backup") });
    }
  }

  /** Some browsers ask the player, so this waits until there is something to keep. */
  async askToPersist() {
    if (this.#hasAskedToPersist || this.#failure) return;
    this.#hasAskedToPersist = true;
    if (!(await navigator.storage.persist()) && !element("data").open && !swapNote("warned of clearing", "yes")) {
      const act = () => {
        element("not-persistent").hidden = true;
        this.show();
      };
      showBanner("not-persistent", { act });
      // It lies over the game's own buttons, and Your data goes on saying the same.
      setTimeout(() => (element("not-persistent").hidden = true), WARNING_MILLISECONDS);
    }
  }
}
