// The reader's layer that says who tells. Its rows are the tellings, cut to the chapters.
import { facts, h } from "./dom.js";
import { holds } from "./text.js";
import { percent, plural } from "./wording.js";

const place = ({ level }) => (level ? `inside ${plural(level, "frame")}` : "the outermost narration");

export const narration = {
  kind: "narrator",
  label: "Narrators",
  table: "narrators",
  marks: () => [],
  aside(book, rows, paragraph, pickable) {
    const text = (row) => [
      h("small", row.level ? `${"›".repeat(row.level)} told by` : "told by"),
      row.character ?? "unknown",
      row.unsure && h("abbr", { title: "Uncertain" }, " ?"),
    ];
    const here = rows.filter((row) => holds(paragraph, row.start));
    return here.map((row) => pickable(row, h("span.teller", text(row))));
  },
  legend(book, rows) {
    const tellers = new Map(rows.map((row) => [row.character, row]));
    const line = (row) => h("span", book.personLink(row.character), row.level > 0 && `, ${place(row)}`);
    return h("p.legend", tellers.size ? [...tellers.values()].map(line) : "This chapter is in the third person.");
  },
  title: (row) => (row.quoted ? "Tale" : "Narration"),
  about: (book, row) =>
    facts(
      ["Told by", [book.personLink(row.character), row.confidence != null && ` (${percent(row.confidence)})`]],
      row.addressee && ["To", book.personLink(row.addressee)],
      row.level != null && ["Place", place(row)],
      ["Runs from", book.reference(row.whole_start)],
      ["Runs to", book.reference(row.whole_end - 1)],
    ),
};
