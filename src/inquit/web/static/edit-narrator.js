// Correcting who tells a stretch of the book, in the reader and in the queue of doubts.
import { h } from "../../report/static/dom.js";
import { adding } from "./corrector.js";
import { pickPerson } from "./dialogs.js";
import { choice, keyed } from "./key-buttons.js";

const MOST_NARRATORS = 6;

/** The answers to "who tells this?". To choose the present narrator confirms them. */
export function tellerOptions(book, correct, { start, end, character }, names, keys) {
  const tell = (name) => correct("set_narrator", { name, start, end });
  const other = () => pickPerson(book, "Who says “I” here?", tell, adding(correct));
  return [
    names.map((name, at) => choice(keys, at + 1, () => tell(name), name, name === character)),
    keyed(keys, "s", other, "Someone else…"),
    keyed(keys, "0", () => tell(null), "Nobody: it is in the third person"),
  ];
}

export function narratorEditor(book, correct, row, rows, about) {
  const keys = {};
  const stretch = { start: row.whole_start, end: row.whole_end, character: row.character };
  const narrators = book.cast.filter((person) => person.narrator).map((person) => person.name);
  const names = [...new Set([row.character, ...narrators])].filter(Boolean).slice(0, MOST_NARRATORS);
  const move = (by) => () =>
    correct("set_narrator", { name: row.character, start: stretch.start, end: stretch.end, level: row.level + by });
  const frame = [
    row.level > 0 && keyed(keys, "o", move(-1), "One level further out"),
    row.level != null && keyed(keys, "i", move(1), "One level further in"),
    row.quoted && keyed(keys, "x", () => correct("not_a_tale", { start: row.start }), "Not a tale, only a speech"),
  ];
  return {
    node: [
      about,
      h("h3", "It is told by"),
      h("div.options", tellerOptions(book, correct, stretch, names, keys)),
      h("h3", "Its frame"),
      h("div.options", frame),
      h("p.advice", "To change only part of it, select the words and choose “Narrated by…”."),
    ],
    keys,
  };
}
