// The frame around every view: the masthead, the routes, the sidebar, messages and the keyboard.
//
// A view is `{slug, title, render(params)}`. `render` gives a node, or `{node, keys, mounted}`; `keys` maps the
// names of keys to what they do.
import { button, fill, h, note, Refusal } from "./dom.js";
import { loaded, placeIn, returnTo } from "./place.js";

const PAUSE_MS = 120; // browsers limit how often a page may write to its history

const main = h("main", { tabindex: -1 });
const sidebar = h("aside.sidebar", { hidden: true, tabindex: -1, "aria-label": "Details" });
const status = h("div.status", { role: "status" });
const state = {
  views: [],
  title: "",
  keys: {},
  everywhere: {},
  sidebar: null,
  turn: 0,
  timer: 0,
  holds: 0,
  typedAhead: [],
  byKeyboard: false,
  shownAt: null, // the address whose view is on the page, once the user's place in it has been put back
  openers: {},
  opening: null, // the call of an opener that is under way
};

export function address(slug, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== ""));
  return `#/${slug}${String(query) ? `?${query}` : ""}`;
}

export function route() {
  const [, slug, query] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? ["", "", ""];
  return { slug, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Put these values in the address, without drawing the view again. */
export function remember(changes) {
  const { slug, params } = route();
  const wasShown = state.shownAt === location.hash;
  history.replaceState(history.state, "", address(slug, { ...params, ...changes }));
  if (wasShown) state.shownAt = location.hash;
}

export function change(changes) {
  remember(changes);
  closeSidebar();
  return holdingKeys(refresh());
}

export function go(slug, params) {
  keepPlace();
  location.hash = address(slug, params);
}

/** `corpus` is the address of the corpus's pages, for the way back if the book was opened from them. */
export function start({ title, home, corpus, aside, views, keys = {} }) {
  Object.assign(state, { title, views, everywhere: keys });
  const entry = (view) => h("a", { href: address(view.slug), "data-slug": view.slug, class: view.class }, view.title);
  const listed = views.filter((view) => !view.under);
  const masthead = h(
    "header.masthead",
    h(home ? "a.brand" : "span.brand", { href: home, title: home && "The library" }, "Inquit"),
    corpus && wayBack(corpus),
    title && h("a.book-title", { href: address("") }, title),
    aside,
    listed.length > 1 && h("nav", { "aria-label": "Sections" }, listed.map(entry)),
  );
  document.body.prepend(
    button("Skip to the content", () => main.focus(), { class: "skip" }),
    masthead,
    main,
    sidebar,
    status,
  );
  addEventListener("hashchange", () => show(true));
  addEventListener("keydown", pressed);
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof Refusal) event.preventDefault();
    say(event.reason.message, { problem: true });
  });
  watchPlace();
  return show(true);
}

function wayBack(corpus) {
  const view = new URLSearchParams(location.search).get("corpus");
  return view !== null && h("a.way-back", { href: `${corpus}#${view}` }, "← Corpus");
}

/** The user's place is kept with each entry of the browser's history, for Back, Forward and Reload. */
function watchPlace() {
  history.scrollRestoration = "manual";
  let pause;
  const keepSoon = () => {
    clearTimeout(pause);
    pause = setTimeout(keepPlace, PAUSE_MS);
  };
  for (const type of ["scroll", "click", "keyup"]) addEventListener(type, keepSoon, true);
  addEventListener("click", ({ target }) => target.closest("a, .chart") && keepPlace(), true);
  addEventListener("beforeunload", keepPlace);
  addEventListener("keydown", () => (state.byKeyboard = true), true);
  addEventListener("pointerdown", () => (state.byKeyboard = false), true);
}

function currentPlace() {
  const call = state.sidebar?.call;
  const list = call && { call, ...placeIn(sidebar), scroll: sidebar.scrollTop };
  return { ...placeIn(main), scroll: scrollY, height: main.offsetHeight, list };
}

function keepPlace() {
  if (state.shownAt === location.hash) history.replaceState(currentPlace(), "");
}

/** The same openers, but a sidebar that one of them opens is opened again when the user comes back to it. */
export function reopenable(openers) {
  state.openers = openers;
  const recording =
    (name) =>
    (...given) => {
      const action = openers[name](...given);
      return action && (() => callOpener({ name, given: JSON.stringify(given) }, action));
    };
  return Object.fromEntries(Object.keys(openers).map((name) => [name, recording(name)]));
}

function callOpener(call, action, quietly = false) {
  state.opening = { call, quietly };
  action();
  state.opening = null;
}

async function reopen(list) {
  const given = JSON.parse(list.call.given).map((value) => value ?? undefined);
  const action = state.openers[list.call.name]?.(...given);
  if (!action) return closeSidebar();
  callOpener(list.call, action, true);
  await loaded(sidebar);
  returnTo(sidebar, list);
  sidebar.scrollTo(0, list.scroll);
}

/** Draw the view again, keeping the place and the focus. */
export const refresh = () => show(false);

async function show(arriving) {
  const turn = ++state.turn;
  const { slug, params } = route();
  const view = state.views.find((each) => each.slug === slug) ?? state.views[0];
  main.setAttribute("aria-busy", "true");
  if (arriving) state.shownAt = null;
  if (arriving) closeSidebar();
  const page = await rendered(view, params);
  if (turn !== state.turn) return;

  const place = arriving ? history.state : { ...currentPlace(), unfolded: {} };
  const refocus = focusKeeper(arriving);
  const height = arriving ? place?.height : scrollY + innerHeight - main.offsetTop;
  main.style.minHeight = height ? `${height}px` : "";
  fill(main, page.node).className = `view-${view.slug || "overview"}`;
  state.keys = page.keys ?? {};
  state.shownAt = arriving && place ? null : location.hash;
  if (place) returnTo(main, place);
  if (arriving) arrive(view, place?.scroll ?? 0);
  refocus();

  const sidebarBefore = state.sidebar;
  await page.mounted?.(arriving);
  if (!arriving && document.activeElement === document.body) refocus();
  if (place) await loaded(main);
  if (turn !== state.turn) return;
  if (place) returnTo(main, place);
  if (place && arriving) scrollTo(0, place.scroll);
  if (place?.list && state.sidebar === sidebarBefore) await reopen(place.list);
  if (turn !== state.turn) return;
  state.shownAt = location.hash;
  main.removeAttribute("aria-busy");
}

/** A function that gives the focus back to its control. In a new view, only a menu under the arrow keys keeps it. */
function focusKeeper(arriving) {
  const focused = document.activeElement;
  const keeps = focused?.id && (!arriving || (state.byKeyboard && focused.matches("select")));
  return () => keeps && document.getElementById(focused.id)?.focus({ preventScroll: true });
}

async function rendered(view, params) {
  try {
    const page = await view.render(params);
    return page instanceof Node ? { node: page } : page;
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    return { node: note(error.message) };
  }
}

function arrive(view, scroll) {
  document.title = [view.title, state.title || "Inquit"].filter(Boolean).join(" · ");
  for (const entry of document.querySelectorAll(".masthead nav a")) {
    const current = entry.dataset.slug === (view.under ?? view.slug);
    entry.setAttribute("aria-current", current ? "page" : "false");
    if (current) entry.parentNode.scrollLeft = entry.offsetLeft - innerWidth / 2;
  }
  document.getElementById("vg-tooltip-element")?.classList.remove("visible");
  scrollTo(0, scroll);
  main.focus({ preventScroll: true });
}

function pressed(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  if (key === "Escape" && state.sidebar) return closeSidebar();
  if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) return;
  if (["Enter", " "].includes(key) && target.matches("a, button, summary, input")) return;
  const name = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + key;
  const waits = state.holds > 0 && (name.length === 1 || name === "Enter");
  if (!waits && !actionOf(name)) return;
  event.preventDefault();
  if (waits) state.typedAhead.push(name);
  else actionOf(name)();
}

const actionOf = (name) => [state.sidebar?.keys, state.keys, state.everywhere].find((keys) => keys?.[name])?.[name];

/** Keys pressed during `work` wait for it, so that a quick typist's answer lands on the item that comes next. */
export async function holdingKeys(work) {
  state.holds++;
  try {
    return await work;
  } catch (error) {
    state.typedAhead = [];
    throw error;
  } finally {
    state.holds--;
    while (!state.holds && state.typedAhead.length) replay(state.typedAhead.shift());
  }
}

function replay(key) {
  const box = document.querySelector("dialog[open] input");
  if (!box) return actionOf(key)?.();
  if (key !== "Enter") box.value += key;
  box.dispatchEvent(key === "Enter" ? new KeyboardEvent("keydown", { key }) : new Event("input"));
}

export function openSidebar(title, body, { keys, onclose, focus = true } = {}) {
  const opener = sidebar.contains(document.activeElement) ? state.sidebar?.opener : document.activeElement;
  state.sidebar = { keys, onclose, opener, call: state.opening?.call };
  const close = button("×", () => closeSidebar(), { class: "close", "aria-label": "Close", title: "Close (Esc)" });
  fill(sidebar, h("header", h("h2", title), close), h("div.body", body)).hidden = false;
  document.body.classList.add("with-sidebar");
  if (focus && !state.opening?.quietly) sidebar.focus({ preventScroll: true });
}

export function closeSidebar() {
  if (!state.sidebar) return;
  const { opener, onclose } = state.sidebar;
  if (sidebar.contains(document.activeElement)) (opener?.isConnected ? opener : main).focus({ preventScroll: true });
  state.sidebar = null;
  fill(sidebar).hidden = true;
  document.body.classList.remove("with-sidebar");
  onclose?.();
}

/** A passing message at the foot of the window. A problem stays until it is dismissed. */
export function say(message, { action, problem = false } = {}) {
  clearTimeout(state.timer);
  const dismiss = problem && button("×", () => fill(status), { class: "close", "aria-label": "Dismiss" });
  fill(status, h("p", { class: problem && "problem" }, h("span", message), action, dismiss));
  if (!problem) state.timer = setTimeout(() => fill(status), action ? 8000 : 3000);
}

export async function copy(text, what) {
  await navigator.clipboard.writeText(text).catch(() => {
    throw new Refusal("The browser would not let this page copy. Select the text and copy it instead.");
  });
  say(`${what} copied.`);
}

/** A choice that this browser keeps between visits, where it is allowed to. */
export function preference(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`inquit.${name}`, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(`inquit.${name}`));
  } catch {
    return value ?? null;
  }
}
