// The parts of a page on which one item at a time is judged: the item in its context, and the answers beside it.
import { button, fill, h, later } from "../../report/static/dom.js";
import { paragraphsOf } from "../../report/static/passages.js";
import { address } from "../../report/static/shell.js";
import { overlaps, partsOf } from "../../report/static/text.js";
import { highlight, typeset } from "../../report/static/typeset.js";

const REACH = 10;
const EMPHASIS = ["span", "i", "b"];
let guidelinesOpen = false;

/** The paragraphs around a span, which the user can extend. Each of `quotations` is headed by its speaker. */
export function context(book, span, quotations = []) {
  const own = paragraphsOf(book, span);
  const marks = highlight(...(span.parts ? partsOf(span) : [span]));
  const others = quotations.filter((row) => row.speaker && row.start !== span.start).flatMap(partsOf);
  const set = (paragraph) => {
    const speakers = new Set(others.filter((part) => overlaps(part, paragraph)).map((part) => part.row.speaker));
    const said = h("span.said", [...speakers].join(", "));
    return h("p", { class: own.includes(paragraph) && "own" }, said, typeset(book.text, paragraph, [marks]));
  };
  let [first, last] = [book.paragraphs.indexOf(own[0]), book.paragraphs.indexOf(own.at(-1)) + 1];
  const extendBack = () => {
    earlier.after(...book.paragraphs.slice(Math.max(0, first - REACH), Math.max(0, first)).map(set));
    earlier.hidden = (first -= REACH) <= 0;
  };
  const extendOn = () => {
    further.before(...book.paragraphs.slice(last, (last += REACH)).map(set));
    further.hidden = last >= book.paragraphs.length;
  };
  const [earlier, further] = [
    button("Read earlier", extendBack, { class: "more" }),
    button("Read further", extendOn, { class: "more" }),
  ];
  const node = h(
    "div.context",
    { tabindex: 0, role: "region", "aria-label": "Context" },
    earlier,
    own.map(set),
    further,
  );
  extendBack();
  extendOn();
  return node;
}

/** Bring the item into the middle of its context. */
export function centre() {
  const [box, mark] = [document.querySelector(".context"), document.querySelector(".context mark")];
  if (mark) box.scrollTop = mark.offsetTop - Math.max(40, (box.clientHeight - mark.offsetHeight) / 2);
}

/** The item `by` places from `at`, or the first or last if there is none so far off. */
export const stepped = (items, at, by) => items[Math.max(0, Math.min(at + by, items.length - 1))];

/** The place of the first item that passes the first test that any passes; failing all, 0. */
export const firstPlace = (items, ...tests) => tests.map((test) => items.findIndex(test)).find((at) => at >= 0) ?? 0;

export const stepKeys = (step) => ({ j: () => step(1), k: () => step(-1) });

// Were a click to give a button the focus, Enter would press it again instead of moving on.
const keepFocus = (event) => event.target.closest("button") && event.preventDefault();

export function itemPage(book, span, { position, text, answers, step, even }) {
  const place =
    span.end > span.start &&
    h("a.place", { href: book.placeOf(span), title: "Read in the text" }, book.reference(span.start));
  const steps = h(
    "span.tools",
    button("← Previous", () => step(-1), { class: "link", id: "previous" }),
    button("Next →", () => step(1), { class: "link", id: "next" }),
  );
  return h(
    "div.item",
    { class: even && "even", onmousedown: keepFocus },
    h("div", h("header.item-head", h("span", position), place, steps), text),
    h("div.answers", answers),
  );
}

/** Links that set one parameter of a view. `labels` has the label of each of its values. */
export function tabs(slug, name, labels, current, tools) {
  const tab = ([value, text]) =>
    h("a", { href: address(slug, { [name]: value }), "aria-current": value === current ? "page" : "false" }, text);
  return h("nav.tabs", Object.entries(labels).map(tab), tools);
}

export function guidelines(book, kind, open = guidelinesOpen) {
  const run = ([stars, words]) => h(EMPHASIS[stars], words);
  const paragraphs = async () => (await book.source.get("guidance", { kind })).map((runs) => h("p", runs.map(run)));
  const node = h("details.guidelines", { open });
  const summary = h("summary", { onclick: () => (guidelinesOpen = !node.open) }, "Guidelines");
  return fill(node, summary, later("div", paragraphs));
}

export function toggleGuidelines() {
  document.querySelector(".guidelines summary").click();
  document
    .querySelector(guidelinesOpen ? ".guidelines" : "main")
    .scrollIntoView({ block: guidelinesOpen ? "nearest" : "start" });
}
