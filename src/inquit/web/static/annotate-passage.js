// Labelling a passage: a walk down the decision tree with the passage alone, then the ground truth in context.
import { facts, fill, h } from "../../report/static/dom.js";
import { rowsOf, where } from "../../report/static/frame.js";
import { likelihood } from "../../report/static/likelihood.js";
import { paragraphsOf } from "../../report/static/passages.js";
import { typeset } from "../../report/static/typeset.js";
import { centre, context } from "./item-page.js";
import { PASSAGE_LABELS } from "./edit-text.js";
import { choice, keyed } from "./key-buttons.js";

export const LABELS = { ...PASSAGE_LABELS, unsure: "I don’t know" };
let inContext = null; // the start of the passage whose context has been opened

function alone(book, span) {
  const clipped = ({ start, end }) => ({ start: Math.max(start, span.start), end: Math.min(end, span.end) });
  const set = (paragraph) => h("p.own", typeset(book.text, clipped(paragraph)));
  return h("div.context", paragraphsOf(book, span).map(set));
}

class PassageForm {
  text = h("div");
  answers = h("div");
  keys = {};

  constructor(book, correct, span, { task, step }, predicted) {
    const given = Object.fromEntries(where(rowsOf(task.answers), span).map((row) => [row.field, row.value[0]]));
    const score = predicted?.label ? null : predicted?.domestic;
    Object.assign(this, { book, span, step, given, score, questions: task.questions });
    this.label = (answers) => correct("label_passage", { ...span, ...answers });
    fill(this.text, inContext === span.start ? context(book, span) : alone(book, span));
    this.show(given.label ? null : 0);
  }

  /** Show the question at this depth of the tree, or with null the label that the walk ended in. */
  show(depth) {
    for (const key of Object.keys(this.keys)) delete this.keys[key];
    const model = this.score != null && facts(["The model", likelihood(this.score)]);
    fill(this.answers, depth == null ? this.outcome() : this.question(depth), model);
  }

  question(depth) {
    const { keys, questions } = this;
    const last = questions.length - 1;
    const finish = (reply, after = depth) => this.label({ answers: [...Array(after).fill("yes"), reply] });
    const passed = questions.slice(0, depth).map(([, question]) => h("li", `${question} Yes.`));
    const options = [
      keyed(keys, "y", () => (depth < last ? this.show(depth + 1) : finish("yes")), "Yes"),
      keyed(keys, "n", () => finish("no"), "No"),
      keyed(keys, "i", () => finish("unsure"), LABELS.unsure),
      keyed(keys, "d", () => finish("yes", last), "Yes to all: it is at home"),
      depth > 0 && keyed(keys, "b", () => this.show(depth - 1), "Back"),
    ];
    return [depth > 0 && h("ol.walk", passed), h("h2", questions[depth][1]), h("div.options", options)];
  }

  outcome() {
    const { keys, given } = this;
    const read = inContext === this.span.start;
    const ended = this.questions.find(([key]) => key === given.ended_at)?.[1];
    const onward = [
      keyed(keys, "Enter", () => this.step(1), "Next"),
      !read && keyed(keys, "g", () => this.readContext(), "Read the context"),
      keyed(keys, "r", () => this.show(0), "Answer again"),
    ];
    return [
      h("h2", LABELS[given.label]),
      facts(ended && ["Decided by", ended], given.ground_truth && ["In context", LABELS[given.ground_truth]]),
      read && this.groundTruth(),
      h("div.options.inline", onward),
    ];
  }

  groundTruth() {
    const option = ([label, text], at) =>
      choice(this.keys, at + 1, () => this.label({ ground_truth: label }), text, label === this.given.ground_truth);
    return [h("h3", "Ground truth, having read the context"), h("div.options", Object.entries(LABELS).map(option))];
  }

  readContext() {
    inContext = this.span.start;
    fill(this.text, context(this.book, this.span));
    this.show(null);
    centre();
  }
}

export async function passageTask(book, correct, { start, end, chapter }, work) {
  const [predicted] = await book.spans("passages", { chapter, start, end });
  return new PassageForm(book, correct, { start, end }, work, predicted);
}
