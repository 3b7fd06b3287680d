// The queue of doubts, answered one at a time.
import { h, keyHints, note } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { change } from "../../report/static/shell.js";
import { plural } from "../../report/static/wording.js";
import { itemPage, context, stepKeys, stepped } from "./item-page.js";
import { pickPerson } from "./dialogs.js";
import { tellerOptions } from "./edit-narrator.js";
import { QuotationForm } from "./edit-quotation.js";
import { keyed } from "./key-buttons.js";

const QUEUE = 100;

// The cast's doubts are slow to find, so the queue is carried over a skip or a speaker's answer, which hardly alter it.
let carried = [];

async function queueOf(book, kind, skipped) {
  const kept = carried;
  carried = [];
  return kept.length > skipped + 1
    ? kept
    : rowsOf(await book.source.get("table/doubts", { kind, limit: skipped + QUEUE }));
}

function narratorOptions(book, correct, { character: name, candidates }, keys) {
  const merge = (into) => correct("merge", { name, into });
  const among = book.cast.filter((person) => person.name !== name);
  const add = (to) => correct("rename", { name, to });
  const other = () => pickPerson(book, "Who is the narrator?", merge, { add, among });
  const option = (into, at) => keyed(keys, at + 1, () => merge(into), into);
  return [candidates.map(option), keyed(keys, "s", other, "Someone else…")];
}

function castOptions(book, correct, doubt, keys) {
  const no = keyed(keys, "n", () => correct("dismiss", { doubt: doubt.doubt }), "No, leave it");
  if (doubt.operation === "set_narrator") {
    const stretch = { ...JSON.parse(doubt.arguments), character: doubt.character };
    return h("div.options", tellerOptions(book, correct, stretch, doubt.candidates, keys));
  }
  if (doubt.kind === "narrator") return h("div.options", narratorOptions(book, correct, doubt, keys), no);
  const agree = () => correct(doubt.operation, JSON.parse(doubt.arguments));
  const yes = keyed(keys, "y", agree, doubt.kind === "person" ? "Yes, take it out of the cast" : `Yes, ${doubt.kind} them`);
  const about = ({ name, mentions, aliases }) =>
    h("div.who", book.personLink(name), h("div.aliases", `${plural(mentions, "mention")}: ${aliases.join(" · ")}`));
  const people = [doubt.character, ...doubt.candidates].map((name) => book.person(name)).filter(Boolean);
  return [h("div.options", yes, no), people.map(about)];
}

export async function doubts(book, correct, params) {
  const skipped = Number(params.skipped) || 0;
  const queue = await queueOf(book, params.kind, skipped);
  if (!queue.length) return { node: note("There are no doubts of this kind left.") };
  const at = Math.min(skipped, queue.length - 1);
  const doubt = queue[at];
  const quotations = await book.spans("quotations", { chapter: doubt.chapter });
  const row = doubt.kind === "speaker" && quotations.find((each) => each.id === doubt.quotation);
  const step = (by) => {
    carried = queue;
    return change({ skipped: queue.indexOf(stepped(queue, at, by)) });
  };
  const answered = () => (carried = queue.filter((each) => each !== doubt));
  const form = row && new QuotationForm(book, correct, row, quotations, answered);
  const keys = Object.assign(form ? form.keys : {}, stepKeys(step));
  const answers = [
    h("h2", form ? "Who says this?" : doubt.question),
    form ? [form.speakers(), h("div.options.inline", form.notSpeech())] : castOptions(book, correct, doubt, keys),
    keyHints(["j k", "skip, go back"], ["u", "undo"]),
  ];
  const position = at ? `${at} skipped` : "The greatest doubt";
  return { node: itemPage(book, doubt, { position, text: context(book, row || doubt, quotations), answers, step }), keys };
}
