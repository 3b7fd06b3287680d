// One difference between annotators at a time, and settling it in the consensus.
import { h, keyHints, note } from "../../report/static/dom.js";
import { change, remember } from "../../report/static/shell.js";
import { count, plural } from "../../report/static/wording.js";
import { CONSENSUS, layerAddress } from "./annotators.js";
import { answerWords, fieldName } from "./answer-wording.js";
import { context, firstPlace, itemPage, stepKeys, stepped } from "./item-page.js";
import { keyed } from "./key-buttons.js";
import { ANSWERABLE, ownAnswer } from "./own-answer.js";

// These are settled by marking the text of the consensus, with this layer of the reader on.
const MARKED_IN = { components: "evidence", parts: "quotation", reported: "reported" };

const isOpen = (row) => row.differs && !row.settled;
const isUnsettled = (item) => item.fields.some(isOpen);

class Difference {
  /** `found` is what the server says of the annotators in `names`. `correct` changes the consensus. */
  constructor(book, correct, found, names, params) {
    const { items, questions } = found;
    const at = firstPlace(items, (each) => each.item === params.item, isUnsettled);
    const item = items[at];
    const differing = item.fields.filter((row) => row.differs);
    const chosen = differing.find((row) => row.field === params.field);
    const asked = chosen ?? differing.find(isOpen) ?? differing[0];
    Object.assign(this, { book, correct, items, questions, names, at, item, asked });
    this.answering = Boolean(chosen && params.neither) && ANSWERABLE.includes(asked.field);
    this.step = (by) => change({ item: stepped(items, at, by).item, field: null, neither: null });
    this.keys = stepKeys(this.step);
  }

  /** Where to go once the field that is asked has been settled. The server may settle others with it. */
  onward() {
    return { item: this.item.item, field: null, neither: null, onward: 1 };
  }

  words(field, values) {
    return answerWords(field, values, this.questions);
  }

  sideBySide() {
    const line = ({ field, differs, settled, answers, consensus }) => {
      const ask = () => change({ item: this.item.item, field, neither: null });
      const name = differs ? h("button.link", { type: "button", onclick: ask }, fieldName(field)) : fieldName(field);
      const cells = answers.map((values) => h("td", this.words(field, values)));
      const taken = differs && !settled ? h("i", "to settle") : this.words(field, consensus);
      return h("tr", { class: differs && "differs" }, h("th", { scope: "row" }, name), cells, h("td", taken));
    };
    const heads = [...this.names, "Consensus"].map((name) => h("th", { scope: "col" }, name));
    const head = h("thead", h("tr", h("td"), heads));
    return h("div.scroll", h("table.sides", head, h("tbody", this.item.fields.map(line))));
  }

  /** A key for each annotator's answer, and one for neither. */
  choices() {
    const { item, asked, keys } = this;
    const { field } = asked;
    const option = (take, side) => {
      const settle = () => this.correct("settle", { item: item.item, field, take }, () => remember(this.onward()));
      const answer = asked.answers[side];
      return answer && keyed(keys, side + 1, settle, [`${take}: `, this.words(field, answer)]);
    };
    return h("div.options", this.names.map(option), this.neither());
  }

  neither() {
    const { item, asked, keys } = this;
    const { field } = asked;
    if (field in MARKED_IN) {
      const place = { at: `${item.start}-${item.end}`, pick: `${MARKED_IN[field]}:` };
      const open = () => location.assign(layerAddress(CONSENSUS, "text", place));
      return keyed(keys, "n", open, "Neither: mark the text yourself…");
    }
    const answerable = ANSWERABLE.includes(field) && (item.kind === "passage" || item.quotation != null);
    const answer = () => change({ item: item.item, field, neither: 1 });
    return answerable && keyed(keys, "n", answer, "Neither: give another answer…");
  }

  async ownAnswer() {
    const { book, correct, item, asked } = this;
    const { node, keys } = await ownAnswer(book, correct, item, asked.field, () => remember(this.onward()));
    Object.assign(this.keys, keys);
    const leave = asked.settled
      ? keyed(this.keys, "Enter", () => change(this.onward()), "Done")
      : keyed(this.keys, "b", () => change({ neither: null }), "Back");
    return [node, h("div.options.inline", leave)];
  }

  position() {
    const left = this.items.flatMap((item) => item.fields).filter(isOpen).length;
    const state = left ? `${plural(left, "difference")} to settle` : "all settled";
    return `Item ${count(this.at + 1)} of ${count(this.items.length)} · ${state}`;
  }

  async page() {
    const { book, item, asked, step } = this;
    const answers = [
      this.sideBySide(),
      h("h3", `${asked.settled ? "Settled" : "To settle"}: ${fieldName(asked.field)}`),
      asked.reopened && h("p.advice", "An annotator’s answer has changed since this was settled."),
      this.answering ? await this.ownAnswer() : this.choices(),
      keyHints(["j k", "next, previous"], ["u", "undo"]),
    ];
    const text = item.kind === "cast" ? note("They have corrected the cast in different ways.") : context(book, item);
    const node = itemPage(book, item, { position: this.position(), text, answers, step, even: true });
    return { node, keys: this.keys };
  }
}

/** After a field has been settled: the same item if it has another open, or else the next that has. */
function movedOn(items, params) {
  const at = firstPlace(items, (each) => each.item === params.item);
  const next = [...items.slice(at), ...items.slice(0, at)].find(isUnsettled) ?? items[at];
  remember({ item: next.item, onward: null });
  return { item: next.item };
}

export function differences(book, correct, found, names, params) {
  if (!found.items.length) return { node: note("They differ on nothing that two of them have answered.") };
  const place = params.onward ? movedOn(found.items, params) : params;
  return new Difference(book, correct, found, names, place).page();
}
