// Building elements. Strings always become text nodes, so nothing in a book can act as markup.

export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (attributes?.constructor !== Object) return fill(node, attributes, children);
  for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
  return fill(node, children);
}

function setAttribute(node, name, value) {
  if (value == null || value === false) return;
  if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
  else if (name.startsWith("--")) node.style.setProperty(name, value);
  else if (name === "class") node.classList.add(...value.split(" ").filter(Boolean));
  else node.setAttribute(name, value === true ? "" : value);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const link = (label, onclick, attributes = {}) => button(label, onclick, { class: "link", ...attributes });

export const note = (...message) => h("p.note", message);

export const field = (label, control) => h("label.field", h("span", label), control);

export const joined = (items, between = ", ") => items.flatMap((item, at) => (at ? [between, item] : [item]));

export const section = (title, ...children) => h("section", h("h2", title), children);

export const heading = (title, intro) => h("header.title", h("h1", title), intro && h("p.intro", intro));

/** A list of `[term, value]` pairs; those that are false are left out. */
export const facts = (...pairs) =>
  h(
    "dl.facts",
    pairs.filter(Boolean).map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );

/** A menu of `[value, label]` pairs. The values keep their types. */
export function select(choices, current, onchange, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { selected: value === current }, label));
  const menu = h("select", { onchange: () => onchange?.(menu.chosen()), ...attributes }, options);
  menu.chosen = () => choices[menu.selectedIndex]?.[0];
  return menu;
}

export function checkbox(label, checked, onchange, attributes = {}) {
  const box = h("input", { type: "checkbox", checked, onchange: () => onchange(box.checked), ...attributes });
  return h("label.check", box, label);
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h("form", { onsubmit: submit }, children);
}

export const keyHints = (...pairs) =>
  h(
    "p.hints",
    pairs.filter(Boolean).map(([keys, what]) =>
      h(
        "span",
        keys.split(" ").map((key) => h("kbd", key)),
        what,
      ),
    ),
  );

/** Show the first `size` items in `holder`, and a button that adds more. */
export function paged(holder, items, render, size) {
  let shown = 0;
  const more = button("", () => more.showUpTo(shown + size * 4), { class: "more" });
  more.showUpTo = (count) => {
    holder.append(...items.slice(shown, count).map(render));
    shown = Math.max(shown, count);
    more.dataset.shown = shown;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  };
  more.showUpTo(size);
  return more;
}

/** Fill `node` with what `make` gives, or with the reason why it could not. */
export async function loadInto(node, make) {
  node.setAttribute("aria-busy", "true");
  try {
    fill(node, await make());
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    fill(node, note(error.message));
  }
  node.removeAttribute("aria-busy");
}

export function later(selector, make) {
  const node = h(selector);
  loadInto(node, make);
  return node;
}

/** An error whose message is meant for the user. */
export class Refusal extends Error {
  name = "Refusal";
}

export function download(name, address) {
  h("a", { href: address, download: name }).click();
}
