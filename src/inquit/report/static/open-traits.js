// The passages behind the words of characterisation, and behind a contrast. See openers.js.
import { rowsOf } from "./frame.js";
import { opening } from "./passages.js";
import { phrases } from "./wording.js";

export const ROLES = { agent: "Does", patient: "Undergoes", attribute: "Is", possession: "Has", body: "Body" };

export const worded = ({ word, negated }) => (negated ? `not ${word}` : word);

function whoSays({ said_by, speaker }) {
  if (said_by === "narrator") return speaker ? `told by ${speaker}` : "narration";
  return speaker ? `said by ${speaker}` : "speaker unknown";
}

/** The uses that have the `wanted` values. The workbench can correct each. */
export function traits(book, wanted) {
  const title = phrases(wanted.character, ROLES[wanted.role].toLowerCase(), wanted.word && `“${worded(wanted)}”`);
  const caption = (row) => [phrases(!wanted.word && worded(row), whoSays(row)), book.editors.trait?.(row)];
  return opening(book, title, () => book.spans("traits", wanted), caption);
}

/** A row's uses on one `side` of the contrast that these options make. */
export function contrastRow(book, { item, role }, side, options) {
  const find = async () => {
    const uses = rowsOf(await book.source.get("table/contrast_passages", { ...options, item, role }));
    return uses.filter((use) => use.side === side);
  };
  return opening(book, phrases(`“${item}”`, options[side] ?? "the rest"), find, (use) => use.character);
}
