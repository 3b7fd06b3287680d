// The entry point of a corpus's report. It holds no book's text, so a book opens as a card of its figures.
import { placeInBook, showCorpus } from "./corpus-views.js";
import { facts, h, note } from "./dom.js";
import { rowsOf } from "./frame.js";
import { openSidebar } from "./shell.js";
import { embeddedSource } from "./source.js";
import { count, label, percent } from "./wording.js";

const source = embeddedSource();

function printed(name, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (name.endsWith("_share")) return percent(value);
  return ["words", "characters", "quotations"].includes(name) ? count(value) : String(value);
}

async function showCard(row, column, outline) {
  const { title, ...book } = rowsOf(await source.get("table/books")).find((each) => each.book === row.book) ?? {};
  const known = Object.entries(book).filter(([, value]) => value != null);
  const href = `books/${encodeURIComponent(row.book)}.inquit/report.html${placeInBook(row, column)}`;
  openSidebar(title ?? row.book, [
    outline.reports.includes(row.book)
      ? h("p.onward", h("a", { href }, "The book’s own report →"))
      : note("In the workbench (inquit serve), this opens the book itself."),
    facts(...known.map(([name, value]) => [label(name), printed(name, value)])),
  ]);
}

showCorpus(source, (row, column, outline) => () => showCard(row, column, outline));
