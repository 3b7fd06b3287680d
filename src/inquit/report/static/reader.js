// The text, a chapter at a time.
import { checkbox, form, h, keyHints, note, select } from "./dom.js";
import { LAYER_MENU, LAYERS } from "./layers.js";
import { copyButtons, excerpt, paragraphsOf } from "./passages.js";
import { address, closePanel, go, openPanel, preference, refresh, remember, route } from "./shell.js";
import { holds } from "./text.js";
import { highlight, selectedSpan, typeset } from "./typeset.js";
import { label, plural } from "./words.js";

const VERSE_LINE = 52;
const choices = { shown: preference("layers") ?? ["quotation"], stepping: "quotation" };

let shown = null;

export function readerView(book) {
  const onLeaf = (act) => (event) => shown?.node.isConnected && act(shown, event);
  let pause;
  document.addEventListener(
    "click",
    onLeaf(
      (leaf, event) =>
        event.target.isConnected && !event.target.closest("aside, dialog, .toolbar, .status") && leaf.clicked(event),
    ),
  );
  document.addEventListener(
    "keyup",
    onLeaf((leaf, event) => event.key === "Shift" && leaf.selected()),
  );
  // A finger's selection ends with no click.
  document.addEventListener("selectionchange", () => {
    clearTimeout(pause);
    if (matchMedia("(hover: none)").matches)
      pause = setTimeout(
        onLeaf((leaf) => leaf.selected()),
        500,
      );
  });
  return { slug: "text", title: "Text", render: (params) => read(book, params) };
}

export function searchBox(query = "") {
  const box = h("input", {
    type: "search",
    id: "search",
    value: query,
    placeholder: "Search the text",
    "aria-label": "Search the text",
  });
  return form(() => box.value.trim() && go("search", { for: box.value.trim() }), box);
}

async function read(book, params) {
  const [, start, end] = params.at?.match(/^(\d+)-(\d+)$/)?.map(Number) ?? [];
  const target = end > start ? { start, end } : null;
  const chapter = (target ? book.chapterAt(start) : book.chapters[params.chapter - 1]) ?? book.chapters[0];
  if (!chapter) return note("This book has no text to read.");
  const layers = LAYERS.filter(({ kind }) => choices.shown.includes(kind) || params.pick?.startsWith(`${kind}:`));
  const rows = await Promise.all(layers.map((layer) => book.spans(layer.table, { chapter: chapter.chapter })));
  const page = new Leaf(book, chapter, new Map(layers.map((layer, at) => [layer, rows[at]])), target);
  const turn = (step) => book.chapters[chapter.chapter - 1 + step] && go("text", { chapter: chapter.chapter + step });
  return {
    node: [toolbar(book, chapter, layers), page.node, pageFoot(book, chapter), apparatus(book, chapter, page.rows)],
    keys: {
      j: () => page.step(1),
      k: () => page.step(-1),
      "]": () => turn(1),
      "[": () => turn(-1),
      "/": () => document.getElementById("search").focus(),
    },
    mounted: (arriving) => page.restore(arriving),
  };
}

function toolbar(book, chapter, layers) {
  const names = book.chapters.map((each) => [each.chapter, book.reference(each.start)]);
  const toggle =
    ({ kind }) =>
    (on) => {
      choices.shown = preference("layers", [...choices.shown.filter((each) => each !== kind), ...(on ? [kind] : [])]);
      choices.stepping = on ? kind : "quotation";
      closePanel();
      refresh();
    };
  return h(
    "div.toolbar",
    select(names, chapter.chapter, (number) => go("text", { chapter: number }), { "aria-label": "Chapter" }),
    h(
      "div.layers",
      { role: "group", "aria-label": "Layers" },
      LAYER_MENU.map((layer) =>
        checkbox(layer.label, layers.includes(layer), toggle(layer), { id: `layer-${layer.kind}` }),
      ),
    ),
    searchBox(),
  );
}

function pageFoot(book, { chapter }) {
  const turn = (other, text) =>
    other ? h("a", { href: address("text", { chapter: other.chapter }) }, text(book.chapterName(other))) : h("span");
  return h(
    "nav.turn",
    { "aria-label": "Chapters" },
    turn(book.chapters[chapter - 2], (name) => `← ${name}`),
    turn(book.chapters[chapter], (name) => `${name} →`),
  );
}

/** The key to the page. On a wide screen it stands where the side panel opens, so that the text never moves. */
function apparatus(book, chapter, rows) {
  const legends = LAYER_MENU.filter((layer) => rows.has(layer)).map((layer) => [
    h("h3", layer.label),
    layer.legend(book, rows.get(layer), chapter),
  ]);
  return h(
    "aside.apparatus",
    { "aria-label": "Key" },
    legends,
    book.editors.chapter?.(chapter) ??
      h("p.advice", "Click a quotation to see more of it. Select any words to copy them with their reference."),
    keyHints(["j k", "next, previous quotation"], ["] [", "next, previous chapter"], ["/", "search"], ["Esc", "close"]),
  );
}

const identify = (layer, row) => `${layer.kind}:${layer.identify?.(row) ?? row.start}`;

/** One chapter on the page, and whichever of its spans is picked. */
class Leaf {
  constructor(book, chapter, rows, target) {
    Object.assign(this, { book, chapter, rows, target, nodes: new Map(), picks: new WeakMap() });
    this.marks = [...rows].flatMap(([layer, found]) => layer.marks(book, found, this.pickable(layer)));
    const asides = book.aside.filter((span) => holds(chapter, span.start));
    const blocks = [...paragraphsOf(book, chapter), ...asides].sort((a, b) => a.start - b.start);
    this.node = h(
      "article.leaf",
      h(
        "header",
        chapter.division && h("p.division", chapter.division),
        h("h1", book.chapterName(chapter)),
        h("p.extent", `${chapter.chapter} of ${book.chapters.length} · ${plural(chapter.words, "word")}`),
      ),
      blocks.map((block) => (block.kind ? this.aside(block) : this.paragraph(block))),
    );
  }

  pickable(layer) {
    return (row, node) => {
      this.picks.set(node, [layer, row]);
      this.nodes.set(row, [...(this.nodes.get(row) ?? []), node]);
      return node;
    };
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

  clicked(event) {
    if (this.selected()) return;
    for (let node = event.target; node; node = node.parentNode) {
      if (this.picks.has(node)) return this.pick(...this.picks.get(node));
    }
  }

  /** Offer what can be done with the words that the user has selected. */
  selected() {
    const span = selectedSpan(this.book.text, this.node);
    if (!span) return false;
    const editor = this.book.editors.selection?.(span, this.chapter);
    this.unpick();
    openPanel("Selection", [editor?.node, this.quoted(span)], { focus: false });
    return true;
  }

  quoted(span) {
    const place = h("span.place", this.book.reference(span.start));
    return h("div.quoted", h("header", copyButtons(this.book, span), place), excerpt(this.book, span));
  }

  pick(layer, row) {
    this.unpick();
    this.picked = row;
    choices.stepping = layer.kind;
    remember({ pick: identify(layer, row) });
    for (const node of this.nodes.get(row) ?? []) node.classList.add("picked");
    const about = layer.about(this.book, row);
    const editor = this.book.editors[layer.kind]?.(row, this.rows.get(layer), about);
    openPanel(layer.title(row), [editor?.node ?? about, this.quoted(row)], {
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
    const layer = layers.find(({ kind }) => kind === choices.stepping) ?? layers[0];
    const rows = (this.rows.get(layer) ?? []).filter((row) => this.nodes.has(row));
    const inSight = () => rows.find((row) => this.nodes.get(row)[0].getBoundingClientRect().bottom > 120);
    const row = rows.includes(this.picked) ? rows[rows.indexOf(this.picked) + direction] : inSight();
    if (row) this.pick(layer, row);
  }

  restore(arriving) {
    shown = this;
    const wanted = route().params.pick;
    if (arriving) this.node.querySelector("mark")?.scrollIntoView({ block: "center" });
    for (const [layer, rows] of this.rows) {
      const row = rows.find((each) => identify(layer, each) === wanted);
      if (row) return this.pick(layer, row);
    }
    closePanel();
  }
}
