// The text, a chapter at a time.
import { checkbox, form, h, keyHints, note, select } from "./dom.js";
import { tally } from "./frame.js";
import { LAYER_MENU, LAYERS } from "./layers.js";
import { TextPage, reading, watchTextPage } from "./text-page.js";
import { paragraphsOf } from "./passages.js";
import { address, change, go, preference } from "./shell.js";
import { overlaps, spanAt } from "./text.js";

const LONGEST_PAGE = 80_000;
let chosenLayers = preference("layers") ?? ["quotation", "narrator"];

export function readerView(book) {
  watchTextPage();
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

/** A page is a chapter, or part of one too long to set at once. `params` leads to it. */
function pagesOf(book) {
  return book.chapters.flatMap((chapter) => {
    const starts = [chapter.start];
    for (const { start } of chapter.end - chapter.start > LONGEST_PAGE ? paragraphsOf(book, chapter) : []) {
      if (start - starts.at(-1) > LONGEST_PAGE) starts.push(start);
    }
    const params = (start) => (start === chapter.start ? { chapter: chapter.chapter } : { from: start });
    return starts.map((start, at) => ({ start, end: starts[at + 1] ?? chapter.end, chapter, params: params(start) }));
  });
}

/** The address gives a span to highlight (`at`), an offset to read `from`, or a `chapter`. */
async function read(book, params) {
  const [, start, end] = params.at?.match(/^(\d+)-(\d+)$/)?.map(Number) ?? [];
  const pages = pagesOf(book);
  const page = spanAt(pages, start ?? Number(params.from ?? book.chapterNumbered(params.chapter)?.start)) ?? pages[0];
  if (!page) return note("This book has no text to read.");
  const { chapter } = page;
  // A layer that a link has turned on stays on, once nothing is picked any more.
  const linked = params.pick?.split(":")[0];
  if (linked && !chosenLayers.includes(linked)) chosenLayers = [...chosenLayers, linked];
  const layers = LAYERS.filter(({ kind }) => chosenLayers.includes(kind));
  const speakers = tally(await book.spans("quotations", { chapter: chapter.chapter }), "speaker").map(([name]) => name);
  book.lendColours(chapter.chapter, speakers);
  const withRows = async (layer) => {
    const rows = await book.spans(layer.table, { chapter: chapter.chapter });
    return [layer, rows.filter((row) => overlaps(row, page))];
  };
  const textPage = new TextPage(
    book,
    page,
    new Map(await Promise.all(layers.map(withRows))),
    end > start ? { start, end } : null,
  );
  const [before, after] = [-1, 1].map((step) => pages[pages.indexOf(page) + step]);
  return {
    node: [
      toolbar(book, chapter, layers),
      textPage.node,
      pageFoot(book, before, after),
      pageKey(book, chapter, textPage.rows),
    ],
    keys: {
      j: () => textPage.step(1),
      k: () => textPage.step(-1),
      "]": () => after && go("text", after.params),
      "[": () => before && go("text", before.params),
      "/": () => document.getElementById("search").focus(),
    },
    mounted: (arriving) => textPage.restore(arriving),
  };
}

function showLayer(kind, on) {
  chosenLayers = preference("layers", [...chosenLayers.filter((each) => each !== kind), ...(on ? [kind] : [])]);
  reading.stepping = on ? kind : "quotation";
  return change({ pick: null });
}

function toolbar(book, chapter, layers) {
  const names = book.chapters.map((each) => [each.chapter, book.reference(each.start)]);
  const toggle = (layer) =>
    checkbox(layer.label, layers.includes(layer), (on) => showLayer(layer.kind, on), { id: `layer-${layer.kind}` });
  return h(
    "div.toolbar",
    select(names, chapter.chapter, (number) => go("text", { chapter: number }), {
      id: "chapter",
      "aria-label": "Chapter",
    }),
    h("div.layers", { role: "group", "aria-label": "Layers" }, LAYER_MENU.map(toggle)),
    searchBox(),
  );
}

function pageFoot(book, before, after) {
  const name = (page) => book.chapterName(page.chapter) + (page.params.from ? ", continued" : "");
  return h(
    "nav.page-turn",
    { "aria-label": "Pages" },
    before ? h("a", { href: address("text", before.params) }, `← ${name(before)}`) : h("span"),
    after && h("a", { href: address("text", after.params) }, `${name(after)} →`),
  );
}

/** The key to the page. On a wide screen it stands where the sidebar opens, so that the text never moves. */
function pageKey(book, chapter, rows) {
  const legends = LAYER_MENU.filter((layer) => rows.has(layer)).map((layer) => [
    h("h3", layer.label),
    layer.legend(book, rows.get(layer), chapter),
  ]);
  return h(
    "aside.page-key",
    { "aria-label": "Key" },
    legends,
    book.editors.chapter?.(chapter) ??
      h("p.advice", "Click a quotation to see more of it. Select any words to copy them with their reference."),
    keyHints(["j k", "next, previous quotation"], ["] [", "next, previous chapter"], ["/", "search"], ["Esc", "close"]),
  );
}
