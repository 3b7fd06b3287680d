// Settling one field with an answer that no annotator gave. No other field is touched.
import { h } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { LABELS } from "./annotate-passage.js";
import { CONSENSUS } from "./annotators.js";
import { QuotationForm } from "./edit-quotation.js";
import { keyed } from "./key-buttons.js";

export const ANSWERABLE = ["speaker", "addressees", "mentions", "type", "cue", "label", "ground_truth"];

function passageAnswer(correct, { start, end }, field, done) {
  const keys = {};
  const option = ([value, text], at) =>
    keyed(keys, at + 1, () => correct("label_passage", { start, end, [field]: value }, done), text);
  return { node: h("div.options", Object.entries(LABELS).map(option)), keys };
}

async function quotationAnswer(book, correct, item, field, done) {
  const inConsensus = async (table) =>
    rowsOf(await book.source.get(`spans/${table}`, { annotator: CONSENSUS, chapter: item.chapter }));
  const [rows, names] = await Promise.all(["quotations", "names"].map(inConsensus));
  const row = rows.find((each) => each.id === item.quotation);
  // A speaker takes one key. The other fields may take several, so the form stays until the user leaves it.
  const form = new QuotationForm(book, correct, row, [...rows, ...names], field === "speaker" ? done : undefined);
  const parts = {
    speaker: () => form.speakers(),
    addressees: () => form.addressees(),
    mentions: () => form.mentions(),
    type: () => form.type(),
    cue: () => form.cue(),
  };
  return { node: h("div.own-answer", parts[field]()), keys: form.keys };
}

/** `correct` changes the consensus, and `done` runs once a whole answer is stored. */
export function ownAnswer(book, correct, item, field, done) {
  if (item.kind === "passage") return passageAnswer(correct, item, field, done);
  return quotationAnswer(book, correct, item, field, done);
}
