// Any two sides, of a book or of a corpus: how their people are drawn, their style, and their words.
import { field, form, h, heading, joined, later, link, paged, section } from "../../report/static/dom.js";
import { rowsOf, where } from "../../report/static/frame.js";
import { ROLES } from "../../report/static/open-traits.js";
import { downloads } from "../../report/static/panels.js";
import { change, openSidebar } from "../../report/static/shell.js";
import { dataTable } from "../../report/static/table.js";
import { textInput } from "./dialogs.js";

const SIDES = ["first", "second"];
const INTRO =
  "A side is a name, or terms with semicolons between them: chapters=1-9, story=2, gender=female, any label, " +
  "top=3 for the most mentioned, or said_by=narrator.";
const OF_BOOKS = " Choose books by book=, author=, year<1850 or any column of the metadata.";
const printed = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

/** The traits or the words that mark each side. `open(row, side)` gives the function that shows a count's passages. */
function marked(rows, open) {
  const columns = [
    { name: "item", label: "Word" },
    rows.some((row) => row.role) && { name: "role", print: (role) => ROLES[role].toLowerCase() },
    { name: "first_count", label: "First" },
    { name: "second_count", label: "Second" },
    { name: "z", label: "z", hint: "Of the word’s log-odds. Above 2 is unlikely to be chance." },
  ].filter(Boolean);
  const opener = (row, column) => column.endsWith("_count") && row[column] > 0 && open(row, column.split("_")[0]);
  const table = (side) =>
    h("div", h("h3", `More in the ${side}`), dataTable(where(rows, { marks: side }), columns, { opener }));
  const explanation = "The figures are counts. “More” allows for the size of each side.";
  return [h("p.explanation", explanation), h("div.grid", SIDES.map(table))];
}

async function tables(source, name, options, open) {
  const rows = rowsOf(await source.get(`table/${name}`, options));
  const styleColumns = [
    { name: "item", label: "Measure", format: "words" },
    ...SIDES.map((side) => ({ name: side, print: printed })),
  ];
  return [
    section("Characterisation", marked(where(rows, { aspect: "characterisation" }), open)),
    section("Distinctive words", marked(where(rows, { aspect: "words" }), open)),
    section("Style", dataTable(where(rows, { aspect: "style" }), styleColumns)),
    h("p", joined(downloads(source, name, options), " · ")),
  ];
}

/** `examples` are `[label, first, second]`, and `opener(row, side, options)` opens a count. */
function view({ source, name, intro, examples, opener }) {
  const render = (params) => {
    const [first, second] = SIDES.map((side) => params[side] || undefined);
    const boxes = [textInput(first), textInput(second, { required: false, placeholder: "All the rest" })];
    const choose = (one, other) => change({ first: one, second: other || null });
    const submit = () => choose(...boxes.map((box) => box.value.trim()));
    const fields = h("div.controls.sides", field("First", boxes[0]), field("Second", boxes[1]), h("button", "Compare"));
    const tries = examples().map(([label, ...sides]) => link(label, () => choose(...sides)));
    const options = { first, second };
    const results = () => tables(source, name, options, (row, side) => opener(row, side, options));
    const node = h(
      "div.column.wide",
      heading("Contrast", intro),
      form(submit, fields),
      h("p.explanation", "Try ", joined(tries, " · ")),
      first && later("div", results),
    );
    return { node };
  };
  return { slug: "contrast", title: "Contrast", render };
}

function examplesIn(book) {
  const [lead, next] = book.cast.map(({ name }) => name);
  const keys = book.chapters.map(({ chapter }) => chapter);
  const middle = Math.floor(keys.length / 2);
  const half = (some) => `${lead}; chapters=${some[0]}-${some.at(-1)}`;
  return [
    next && [`${lead} and ${next}`, lead, next],
    lead && middle > 0 && [`${lead} early and late`, half(keys.slice(0, middle)), half(keys.slice(middle))],
    ["women and men", "gender=female", "gender=male"],
  ].filter(Boolean);
}

export const contrastView = (book) =>
  view({
    source: book.source,
    name: "contrast",
    intro: INTRO,
    examples: () => examplesIn(book),
    opener: (...given) => book.openers.contrastRow(...given),
  });

/** A corpus's page holds no text, so each use is its sentence, with a link into its book. */
async function usesInBooks(source, { item, role }, side, options) {
  const uses = rowsOf(await source.get("table/corpus_contrast_passages", { ...options, item, role }));
  const line = ({ book, start, end, character, sentence }) => {
    const href = `/books/${encodeURIComponent(book)}/#/text?at=${start}-${end}`;
    const header = h("header", h("a.place", { href }, book), " ", h("span.caption", character));
    return h("li", header, h("blockquote.excerpt", h("p", sentence)));
  };
  const list = h("ol.passages");
  return [list, paged(list, where(uses, { side }), line, 25)];
}

export const corpusContrastView = (source) =>
  view({
    source,
    name: "corpus_contrast",
    intro: INTRO + OF_BOOKS,
    examples: () => [["each book’s leading woman and leading man", "gender=female; top=1", "gender=male; top=1"]],
    opener: (row, side, options) => () => {
      const uses = later("div", () => usesInBooks(source, row, side, options));
      openSidebar(`“${row.item}”`, uses);
    },
  });
