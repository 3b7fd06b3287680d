// Labelling a passage: a walk down the decision tree with the passage alone, then the ground truth in context.
import { facts, fill, h } from "../../report/static/dom.js";
import { rowsOf, where } from "../../report/static/frame.js";
import { likelihood } from "../../report/static/layers.js";
import { paragraphsOf } from "../../report/static/passages.js";
import { typeset } from "../../report/static/typeset.js";
import { centre, context } from "./bench.js";
import { keyed } from "./edit-quotation.js";
import { PASSAGE_LABELS } from "./edit-text.js";

const LABELS = { ...PASSAGE_LABELS, unsure: "I don’t know" };
let inContext = null; // the start of the passage whose context has been opened

function alone(book, span) {
  const clipped = ({ start, end }) => ({ start: Math.max(start, span.start), end: Math.min(end, span.end) });
  return h(
    "div.context",
    paragraphsOf(book, span).map((paragraph) => h("p.own", typeset(book.text, clipped(paragraph)))),
  );
}

export async function passageTask(book, correct, { start, end, chapter }, { task, step }) {
  const span = { start, end };
  const given = Object.fromEntries(where(rowsOf(task.answers), span).map((row) => [row.field, row.value[0]]));
  const [predicted] = await book.spans("passages", { chapter, ...span });
  const [text, answers, keys] = [h("div"), h("div"), {}];
  const option = (key, act, words, attributes) => keyed(keys, key, act, h("span", words), attributes);
  const show = (build) => {
    for (const key of Object.keys(keys)) keys[key] = null;
    const model =
      !predicted?.label && predicted?.domestic != null && facts(["The model", likelihood(predicted.domestic)]);
    fill(answers, build(), model);
  };

  const walk = (depth) => {
    const finish = (reply, passed = depth) =>
      correct("label_passage", { ...span, answers: [...Array(passed).fill("yes"), reply] });
    const last = task.questions.length - 1;
    return [
      depth > 0 &&
        h(
          "ol.walk",
          task.questions.slice(0, depth).map(([, question]) => h("li", `${question} Yes.`)),
        ),
      h("h2", task.questions[depth][1]),
      h(
        "div.options",
        option("y", () => (depth < last ? show(() => walk(depth + 1)) : finish("yes")), "Yes"),
        option("n", () => finish("no"), "No"),
        option("i", () => finish("unsure"), LABELS.unsure),
        option("d", () => finish("yes", last), "Yes to all: it is at home"),
        depth > 0 && option("b", () => show(() => walk(depth - 1)), "Back"),
      ),
    ];
  };

  const readContext = () => {
    inContext = start;
    fill(text, context(book, span));
    show(labelled);
    centre();
  };

  const labelled = () => {
    const truth = ([label, words], at) =>
      option(
        String(at + 1),
        () => correct("label_passage", { ...span, ground_truth: label }),
        [words, label === given.ground_truth && " ✓"],
        { "aria-pressed": String(label === given.ground_truth) },
      );
    const ended = task.questions.find(([key]) => key === given.ended_at)?.[1];
    return [
      h("h2", LABELS[given.label]),
      facts(ended && ["Decided by", ended], given.ground_truth && ["In context", LABELS[given.ground_truth]]),
      inContext === start && [
        h("h3", "Ground truth, having read the context"),
        h("div.options", Object.entries(LABELS).map(truth)),
      ],
      h(
        "div.options.inline",
        option("Enter", () => step(1), "Next", { class: "option primary" }),
        inContext !== start && option("g", readContext, "Read the context"),
        option("r", () => show(() => walk(0)), "Answer again"),
      ),
    ];
  };

  fill(text, inContext === start ? context(book, span) : alone(book, span));
  show(given.label ? labelled : () => walk(0));
  return { text, answers, keys };
}
