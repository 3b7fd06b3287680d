// Every place where a word or phrase occurs, and who says it.
import { field, h, heading, select } from "./dom.js";
import { tally, where } from "./frame.js";
import { howMany, passageList } from "./passages.js";
import { searchPattern } from "./phrases.js";
import { searchBox } from "./reader.js";
import { change } from "./shell.js";
import { partsOf, spanHolding } from "./text.js";
import { count } from "./wording.js";

const NARRATION = "Narration";
const HOW = "For part of a word, use a star: marri*";

/** The matches in the body, each with the `speaker` of its innermost quotation and a `voice` to print. */
export async function occurrences(book, pattern) {
  const parts = (await book.spans("quotations")).flatMap(partsOf).sort((a, b) => a.start - b.start);
  const levels = [1, 0].map((depth) => parts.filter((part) => Math.min(part.row.depth, 1) === depth));
  const voiced = (hit) => {
    const quotation = levels.map((level) => spanHolding(level, hit.start)).find(Boolean)?.row;
    const voice = quotation ? (quotation.speaker ?? "Unknown speaker") : NARRATION;
    return { ...hit, speaker: quotation?.speaker, doubtful: quotation?.doubtful ?? false, voice };
  };
  const inOneParagraph = (hit) => spanHolding(book.paragraphs, hit.start) && !/\n\s*\n/.test(book.text.slice(hit));
  return book.text.find(pattern).filter(inOneParagraph).map(voiced);
}

async function results(book, { for: query = "", voice }) {
  const hits = query.trim() ? await occurrences(book, searchPattern(query)) : [];
  const voices = tally(hits, "voice").map(([name, rows]) => [name, `${name} (${count(rows.length)})`]);
  const menu = select([[undefined, "Anyone"], ...voices], voice, (name) => change({ voice: name }), { id: "voice" });
  const shown = where(hits, { voice });
  const title = query.replace(/^["“‘'](.+)["”’']$/, "$1");
  const found = shown.length ? `${howMany(book, shown, "occurrence")}.` : "These words do not occur in the book.";
  return h(
    "div.column",
    heading(`“${title}”`, `${found} ${HOW}`),
    h("div.controls", searchBox(query), hits.length > 0 && field("In the words of", menu)),
    shown.length > 0 && passageList(book, shown, (hit) => hit.voice),
  );
}

export const searchView = (book) => ({
  slug: "search",
  title: "Search",
  under: "text",
  render: (params) => results(book, params),
});
