// Correcting speech and thought that have no quotation marks.
import { h } from "../../report/static/dom.js";
import { remember } from "../../report/static/shell.js";
import { candidates } from "./candidates.js";
import { adding } from "./corrector.js";
import { pickPerson } from "./dialogs.js";
import { choice, keyed } from "./key-buttons.js";

const OTHER = { thought: "speech", speech: "thought", free: "indirect", indirect: "free" };

export function reportedEditor(book, correct, row, rows, about) {
  const keys = {};
  const parts = [row.start, row.end];
  const set = (change) => correct("set_reported", { parts, character: row.character, ...change });
  const give = (character) => set({ character });
  const owners = candidates(book, row, rows).map((name, at) =>
    choice(keys, at + 1, () => give(name), name, name === row.character),
  );
  const others = [
    keyed(keys, "s", () => pickPerson(book, "Whose is it?", give, adding(correct)), "Someone else…"),
    keyed(keys, "0", () => give(null), "Unknown"),
  ];
  const kinds = [
    keyed(keys, "m", () => set({ mode: OTHER[row.mode] }), `It is ${OTHER[row.mode]}`),
    keyed(keys, "f", () => set({ form: OTHER[row.form] }), `It is ${OTHER[row.form]}`),
    keyed(keys, "x", () => correct("not_reported", { parts }), "The narrator’s own words"),
  ];
  return { node: [about, h("h3", "It belongs to"), h("div.options", owners, others), h("div.options", kinds)], keys };
}

/** What can be said of words that the user has selected. */
export function reportedActions(book, correct, { start, end }) {
  const parts = [start, end];
  const show = () => remember({ pick: `reported:${start}` });
  const mark = (mode) => () =>
    pickPerson(book, `Whose ${mode}?`, (character) => correct("set_reported", { parts, character, mode }, show), {
      ...adding(correct),
      nobody: "Unknown",
    });
  return [
    ["The thought of…", mark("thought")],
    ["The speech of…", mark("speech")],
    ["The narrator’s own words", () => correct("not_reported", { parts })],
  ];
}
