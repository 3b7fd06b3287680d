// Buttons that each have a key. `keys` collects the keys, for the view or the sidebar to listen to.
import { button, h } from "../../report/static/dom.js";

/** The option on Enter is the one to press next, and stands out. */
export function keyed(keys, key, act, text) {
  keys[key] = act;
  return button([h("kbd", key), h("span", text)], act, { class: key === "Enter" ? "option primary" : "option" });
}

/** One of several answers, ticked if it is the one `chosen`. */
export function choice(keys, key, act, text, chosen) {
  const node = keyed(keys, key, act, [text, chosen && " ✓"]);
  node.setAttribute("aria-pressed", chosen);
  return node;
}
