// Fields and answers in the words that the annotators saw.
import { h } from "../../report/static/dom.js";
import { COMPONENTS, label } from "../../report/static/wording.js";
import { LABELS } from "./annotate-passage.js";

const FIELDS = { parts: "Quoted words", ended_at: "Decided by", ground_truth: "In context", reported: "Reported" };
const NO_ANSWER = {
  speaker: "Unknown",
  addressees: "nobody",
  mentions: "nobody",
  type: "not set",
  parts: "Not speech",
  reported: "The narrator’s own words",
  cast: "no change",
};
const ONE_A_LINE = ["components", "reported", "parts", "cast"];

export const fieldName = (field) => FIELDS[field] ?? label(field);

function inWords(field, value, questions) {
  if (field === "label" || field === "ground_truth") return LABELS[value];
  if (field === "ended_at") return Object.fromEntries(questions)[value];
  if (field === "cue" || field === "parts") return `“${value}”`;
  if (field !== "components") return value;
  const [character, component, words] = value;
  return `${COMPONENTS[component]}, ${character}: “${words}”`;
}

/** `values` is null where no answer was given. `questions` are those of the decision tree. */
export function answerWords(field, values, questions) {
  if (values == null) return "–";
  if (!values.length) return h("i", NO_ANSWER[field] ?? "none");
  const words = values.map((value) => inWords(field, value, questions));
  return ONE_A_LINE.includes(field) ? words.map((each) => h("div", each)) : words.join(", ");
}
