// The answers for one quotation, each changed with a key or a click.
import { facts, h, keyHints, link } from "../../report/static/dom.js";
import { likelihood } from "../../report/static/likelihood.js";
import { selectedSpan } from "../../report/static/typeset.js";
import { candidates, likelyCues, ranking } from "./candidates.js";
import { adding, correctingMenu } from "./corrector.js";
import { pickPerson } from "./dialogs.js";
import { choice, keyed } from "./key-buttons.js";

const TYPES = ["explicit", "pronominal", "implicit"];
const SHORTEST_TALE = 400; // characters

/** Each part that is drawn adds its keys to `keys`. `rows` are the quotations and names around this one. */
export class QuotationForm {
  keys = {};

  constructor(book, correct, row, rows, afterwards) {
    Object.assign(this, { book, correct, row, afterwards, names: candidates(book, row, rows) });
  }

  set(answers) {
    return this.correct("set_quotation", { ids: this.row.id, ...answers }, this.afterwards);
  }

  speakers() {
    const { book, row, keys } = this;
    const option = (speaker, key) => {
      const chosen = speaker === row.speaker && (speaker != null || row.source === "person");
      const chance = ranking(row).find((each) => each.character === speaker)?.probability;
      const node = choice(keys, key, () => this.set({ speaker }), speaker ?? h("i", "Unknown"), chosen);
      if (chance != null) node.append(likelihood(chance));
      return Object.assign(node, { id: `speaker-${key}` });
    };
    const other = () => pickPerson(book, "Who speaks?", (speaker) => this.set({ speaker }), adding(this.correct));
    const numbered = this.names.map((name, at) => option(name, at + 1));
    const group = { role: "group", "aria-label": "Speaker" };
    return h("div.options", group, numbered, keyed(keys, "s", other, "Someone else…"), option(null, 0));
  }

  /** A set of people. Picking somebody who is in it takes them out. */
  people(field, key, question) {
    const present = this.row[field];
    const without = (name) => present.filter((each) => each !== name);
    const toggle = (name) => this.set({ [field]: present.includes(name) ? without(name) : [...present, name] });
    const offer = { ...adding(this.correct), first: [...present, ...this.names], ticked: present };
    const remover = (name) => link("×", () => toggle(name), { "aria-label": `Remove ${name} from the ${field}` });
    const adder = this.keyLink(key, "add", `Add to the ${field}`, () => pickPerson(this.book, question, toggle, offer));
    const chips = present.map((name) => h("li", name, remover(name)));
    return h("ul.names", chips, h("li.adder", adder));
  }

  addressees() {
    return this.people("addressees", "a", "Who is spoken to?");
  }

  mentions() {
    return this.people("mentions", "m", "Who is referred to?");
  }

  type() {
    const { type: current } = this.row;
    const choices = [[null, "not set"], ...TYPES.map((type) => [type, type])];
    this.keys.t = () => this.set({ type: TYPES[(TYPES.indexOf(current) + 1) % TYPES.length] });
    const menu = correctingMenu(this.correct, choices, current, (type) => this.set({ type }), { "aria-label": "Type" });
    return [menu, " ", h("kbd", "t")];
  }

  /** The selected words become the cue; with none selected, each likely one in turn, and then none. */
  cue() {
    const { book, row } = this;
    const next = () => {
      const likely = likelyCues(book, row);
      const after = likely[likely.findLastIndex((each) => book.text.plain(each) === row.cue) + 1];
      const span = selectedSpan(book.text, document.body) ?? after;
      return this.set({ cue: span ? [span.start, span.end] : null });
    };
    const remover = link("×", () => this.set({ cue: null }), { "aria-label": "Remove the cue" });
    const setter = this.keyLink("c", row.cue ? "change" : "set", "Take the selected or the next likely cue", next);
    return [row.cue && [`“${row.cue}” `, remover, " "], setter];
  }

  notSpeech() {
    const remove = () => this.correct("remove_quotation", { ids: this.row.id }, this.afterwards);
    return keyed(this.keys, "x", remove, "Not speech");
  }

  keyLink(key, text, meaning, act) {
    this.keys[key] = act;
    return link([h("kbd", key), ` ${text}`], act, { class: "link key", "aria-label": meaning });
  }

  /** Every field, and the button to `accept` them all. */
  whole(accept) {
    const ids = this.row.id;
    const fields = facts(
      ["Addressees", this.addressees()],
      ["Mentions", this.mentions()],
      ["Type", this.type()],
      ["Cue", this.cue()],
    );
    return [h("h3", "Speaker"), this.speakers(), fields, h("div.options.inline", accept, this.notSpeech())];
  }
}

export function quotationEditor(book, correct, row, rows) {
  const form = new QuotationForm(book, correct, row, rows);
  const hints = keyHints(["j k", "next, previous"], ["u", "undo"]);
  const accept = keyed(form.keys, "y", () => correct("confirm_quotation", { ids: row.id }), "All is right");
  const makeTale = () => correct("make_tale", { ids: row.id });
  const mayBeTale = row.speaker && row.end - row.start > SHORTEST_TALE;
  const tale = mayBeTale && keyed(form.keys, "l", makeTale, "A tale, told by the speaker");
  const medium = row.medium === "thought" ? "speech" : "thought";
  const setMedium = () => correct("set_medium", { ids: row.id, medium });
  const silent = keyed(form.keys, "h", setMedium, medium === "thought" ? "Only thought" : "Spoken aloud");
  return { node: [form.whole(accept), h("div.options", silent, tale), hints], keys: form.keys };
}
