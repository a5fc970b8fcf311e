// The page's own messages: covers that hide the game, and banners that lie over it.

export const element = (id) => document.getElementById(id);

/** Shows one cover, or with no id, the game. */
export function showCover(id) {
  document.querySelectorAll(".cover").forEach((cover) => (cover.hidden = cover.id !== id));
  element("stage").inert = Boolean(id);
  element("data").close();
}

export function showProgress(loaded, total) {
  element("progress").value = loaded / total;
  element("loading-step").textContent = `${Math.floor((100 * loaded) / total)}%. After this, the game works offline.`;
}

/** The first cause is the one that stays, since the errors that follow come from it. */
export function showStopped(cause) {
  element("stopped-cause").textContent ||= cause;
  showCover("stopped");
}

/** `text` fills the banner's paragraph, `lines` its list, and `act` answers its main button. */
export function showBanner(id, { text, lines, act }) {
  const banner = element(id);
  const listItem = (line) => Object.assign(document.createElement("li"), { textContent: line });
  if (text) banner.querySelector("p").textContent = text;
  if (lines) banner.querySelector("ul").replaceChildren(...lines.map(listItem));
  if (act) banner.querySelector(".act").onclick = act;
  banner.querySelector(".dismiss").onclick = () => {
    banner.hidden = true;
    element("canvas").focus();
  };
  banner.hidden = false;
}
