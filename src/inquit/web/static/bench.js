// The parts of a page on which one item at a time is judged: the item in its context, and the answers beside it.
import { button, fill, h, later } from "../../report/static/dom.js";
import { partsOf } from "../../report/static/layers.js";
import { paragraphsOf } from "../../report/static/passages.js";
import { address } from "../../report/static/shell.js";
import { overlaps } from "../../report/static/text.js";
import { highlight, typeset } from "../../report/static/typeset.js";

const REACH = 10;
const EMPHASIS = ["span", "i", "b"];
let guidelinesOpen = false;

/** The paragraphs around a span, which the user can extend. Each of `quotations` is headed by its speaker. */
export function context(book, span, quotations = []) {
  const own = paragraphsOf(book, span);
  const marks = highlight(...(span.parts ? partsOf(span) : [span]));
  const speakers = (paragraph) =>
    new Set(
      quotations
        .filter(
          (row) => row.speaker && row.start !== span.start && partsOf(row).some((part) => overlaps(part, paragraph)),
        )
        .map((row) => row.speaker),
    );
  const set = (paragraph) =>
    h(
      "p",
      { class: own.includes(paragraph) && "own" },
      h("span.said", [...speakers(paragraph)].join(", ")),
      typeset(book.text, paragraph, [marks]),
    );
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

export function bench(book, span, { position, text, answers, step, even }) {
  const place =
    span.end > span.start &&
    h("a.place", { href: book.placeOf(span), title: "Read in the text" }, book.reference(span.start));
  const steps = h(
    "span.tools",
    button("← Previous", () => step(-1), { class: "link", id: "previous" }),
    button("Next →", () => step(1), { class: "link", id: "next" }),
  );
  return h(
    "div.bench",
    { class: even && "even" },
    h("div", h("header.bench-head", h("span", position), place, steps), text),
    h("div.answers", answers),
  );
}

/** A row of links to `[label, params]` of one view. */
export function tabs(slug, entries, current, ...others) {
  const tab = ([name, params], at) =>
    h("a", { href: address(slug, params), "aria-current": at === current ? "page" : "false" }, name);
  return h("nav.tabs", entries.map(tab), others);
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
