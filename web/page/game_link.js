// The game, as the page sees it. It is also `window.starmarch`, which the game calls; the other end
// is `boundary/page.rs` and `browser/` in the extension.

import { revealField } from "./canvas.js";
import { FileStore } from "./file_store.js";
import { pickFiles } from "./picker.js";
import { showCover, showStopped } from "./screens.js";
import { YourData } from "./your_data.js";

const WORTH_KEEPING = /^(saves|characters)\//;

export class GameLink {
  #yourData = new YourData(this);
  #store = new FileStore((error) => this.#yourData.report(error));
  #stored;
  #engine;
  #listener;

  /** Reads the player's files, and runs the game with these arguments. */
  async start(args) {
    const missing = window.Engine.getMissingFeatures({ threads: false });
    if (missing.length > 0) throw new Error(`This browser lacks what the game needs:\n${missing.join("\n")}`);
    this.#stored = await this.#store.open();
    this.#engine = new window.Engine({
      executable: "godot",
      mainPack: "starmarch.pck",
      gdextensionLibs: ["starmarch.wasm"],
      args: ["--", ...args],
      canvasResizePolicy: 0,
      experimentalVK: true,
      persistentDrops: true,
      persistentPaths: [],
      onExit: (code) => this.crashed(`The game ended with code ${code}.`),
    });
    await this.#engine.startGame();
    if (!this.#listener) throw new Error("The game's library of rules could not be loaded.");
    showCover();
    this.#engine.config.canvas.focus();
    this.#fetchInstruments().catch((error) => console.warn("There will be no music.", error));
  }

  /** They are a sixth of the download, so the game starts without them. */
  async #fetchInstruments() {
    const response = await fetch("instruments.sf2");
    if (!response.ok) throw new Error(`The instruments gave ${response.status}`);
    this.#engine.copyToFS("/tmp/instruments.sf2", await response.arrayBuffer());
    this.send("instruments");
  }

  send(event, detail) {
    this.#listener?.(event, detail);
  }

  /** Has the game save, and resolves to whether the browser has stored everything. */
  save() {
    this.send("save");
    return this.#store.settle();
  }

  /** Another tab has taken over. */
  stop() {
    this.#store.close();
    this.#listener = null;
  }

  // The game calls the rest.

  listen(listener) {
    this.#listener = listener;
  }

  storedFiles() {
    return JSON.stringify([...this.#stored].map(([path, { modified }]) => [path, modified]));
  }

  takeStored(path) {
    const { bytes } = this.#stored.get(path);
    this.#stored.delete(path);
    return bytes;
  }

  store(path, modified, base64) {
    const letters = atob(base64);
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
    this.#store.set(path, { modified, bytes });
    if (WORTH_KEEPING.test(path)) this.#yourData.askToPersist();
  }

  forget(path) {
    this.#store.set(path, null);
  }

  commit() {
    this.#store.commit();
  }

  storageFailed(cause) {
    this.#yourData.report(cause);
  }

  async choose(kind, extensions, folder) {
    const files = await pickFiles(kind, extensions).catch((error) => alert(error.message));
    files?.forEach(({ path, bytes }) => this.#engine.copyToFS(`${folder}/${path}`, bytes));
    this.send("answer");
  }

  async readClipboard() {
    this.send("answer", await navigator.clipboard.readText().catch(() => null));
  }

  sendToTable(request) {
    document.dispatchEvent(new CustomEvent("Beyond20_SendMessage", { detail: [JSON.parse(request)] }));
  }

  revealField = revealField;

  showData() {
    this.#yourData.show();
  }

  backupMade(message) {
    this.#yourData.say(message);
  }

  backupDone(isRestored, message) {
    this.#yourData.showOutcome(isRestored, message);
  }

  crashed(cause) {
    this.#listener = null;
    showStopped(cause);
  }
}
