// One page of the text, with its layers, and whichever of its spans is picked.
import { h } from "./dom.js";
import { copyButtons, excerpt, paragraphsOf } from "./passages.js";
import { closeSidebar, openSidebar, remember, route } from "./shell.js";
import { holds } from "./text.js";
import { highlight, selectedSpan, typeset } from "./typeset.js";
import { label, plural } from "./wording.js";

const VERSE_LINE = 52;
const UNDER_TOOLBAR = 120;
const SELECTING_MS = 500;

/** The page that is shown, and the kind of span that `step` moves through. */
export const reading = { page: null, stepping: "quotation" };

/** Pass clicks and selections to the page. A drag may end outside it, and a finger's selection ends with no click. */
export function watchTextPage() {
  const page = () => (reading.page?.node.isConnected ? reading.page : null);
  let pause;
  document.addEventListener("click", ({ target }) => {
    if (target.isConnected && !target.closest("aside, dialog, .toolbar, .status")) page()?.clicked(target);
  });
  document.addEventListener("keyup", ({ key }) => key === "Shift" && page()?.selected());
  document.addEventListener("selectionchange", () => {
    clearTimeout(pause);
    if (matchMedia("(hover: none)").matches) pause = setTimeout(() => page()?.selected(), SELECTING_MS);
  });
}

const identify = (layer, row) => `${layer.kind}:${layer.identify?.(row) ?? row.start}`;

export class TextPage {
  /** `page` is a span with its `chapter`; `rows` has the rows of each layer; `target` is a span to highlight. */
  constructor(book, page, rows, target) {
    const { chapter } = page;
    Object.assign(this, { book, chapter, rows, target, nodes: new Map(), picks: new WeakMap() });
    this.marks = [...rows].flatMap(([layer, found]) => layer.marks(book, found, this.pickable(layer)));
    const asides = book.aside.filter((span) => holds(page, span.start));
    const blocks = [...paragraphsOf(book, page), ...asides].sort((a, b) => a.start - b.start);
    this.node = h(
      "article.text-page",
      h(
        "header",
        chapter.division && h("p.division", chapter.division),
        h("h1", book.chapterName(chapter), page.start > chapter.start && h("small", ", continued")),
        h("p.extent", `${book.chapters.indexOf(chapter) + 1} of ${book.chapters.length} · ${plural(chapter.words, "word")}`),
      ),
      blocks.map((block) => (block.kind ? this.aside(block) : [this.sectionBreak(block), this.paragraph(block)])),
    );
  }

  pickable(layer) {
    return (row, node) => {
      this.picks.set(node, [layer, row]);
      this.nodes.set(row, [...(this.nodes.get(row) ?? []), node]);
      return node;
    };
  }

  /** The heading or the ornament above a paragraph that begins a section. */
  sectionBreak({ start }) {
    const section = this.book.sections.get(start);
    if (!section) return null;
    const mark = section.title ? h("h2.section-break", section.title) : h("hr.section-break");
    return h("div.paragraph", h("div.margin"), mark);
  }

  paragraph(span) {
    const { book } = this;
    const lines = book.text.slice(span).split("\n");
    const verse = lines.length > 1 && lines.every((line) => line.trim().length < VERSE_LINE);
    const words = h(
      "p",
      { class: verse && "verse" },
      typeset(book.text, span, [...this.marks, highlight(this.target)]),
    );
    const beside = (side) =>
      [...this.rows].map(([layer, rows]) => layer[side]?.(book, rows, span, this.pickable(layer)));
    return h("div.paragraph", h("div.margin", beside("margin")), words, h("div.margin.outer", beside("aside")));
  }

  aside(span) {
    const words = typeset(this.book.text, span, [highlight(this.target)]);
    const open = Boolean(this.target) && holds(span, this.target.start);
    return h(
      "div.paragraph",
      h("div.margin"),
      h("details.aside", { open }, h("summary", `Set aside: ${label(span.kind).toLowerCase()}`), words),
    );
  }

  clicked(target) {
    if (this.selected()) return;
    for (let node = target; node; node = node.parentNode) {
      if (this.picks.has(node)) return this.pick(...this.picks.get(node));
    }
  }

  /** Offer what can be done with the words that the user has selected. */
  selected() {
    const span = selectedSpan(this.book.text, this.node);
    if (!span) return false;
    const editor = this.book.editors.selection?.(span, this.chapter);
    this.unpick();
    openSidebar("Selection", [editor?.node, this.quoted(span)], { focus: false });
    return true;
  }

  quoted(span) {
    const place = h("span.place", this.book.reference(span.start));
    return h("div.quoted", h("header", copyButtons(this.book, span), place), excerpt(this.book, span));
  }

  pick(layer, row) {
    this.unpick();
    this.picked = row;
    reading.stepping = layer.kind;
    remember({ pick: identify(layer, row) });
    for (const node of this.nodes.get(row) ?? []) node.classList.add("picked");
    const about = layer.about(this.book, row);
    const editor = this.book.editors[layer.kind]?.(row, this.rows.get(layer), about);
    openSidebar(layer.title(row), [editor?.node ?? about, this.quoted(row)], {
      keys: editor?.keys,
      onclose: () => this.unpick(),
      focus: false,
    });
    this.nodes.get(row)?.[0].scrollIntoView({ block: "nearest" });
  }

  unpick() {
    for (const node of this.nodes.get(this.picked) ?? []) node.classList.remove("picked");
    this.picked = null;
    if (route().params.pick && this.node.isConnected) remember({ pick: null });
  }

  /** Pick the next row of the layer last used; with none picked, the first that is in sight. */
  step(direction) {
    const layers = [...this.rows.keys()];
    const layer = layers.find(({ kind }) => kind === reading.stepping) ?? layers[0];
    const rows = (this.rows.get(layer) ?? []).filter((row) => this.nodes.has(row));
    const inSight = () => rows.find((row) => this.nodes.get(row)[0].getBoundingClientRect().bottom > UNDER_TOOLBAR);
    const row = rows.includes(this.picked) ? rows[rows.indexOf(this.picked) + direction] : inSight();
    if (row) this.pick(layer, row);
  }

  restore(arriving) {
    reading.page = this;
    const wanted = route().params.pick;
    if (arriving) this.node.querySelector("mark")?.scrollIntoView({ block: "center" });
    for (const [layer, rows] of this.rows) {
      const row = rows.find((each) => identify(layer, each) === wanted);
      if (row) return this.pick(layer, row);
    }
    closeSidebar();
  }
}
