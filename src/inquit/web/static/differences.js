// One difference between two annotators at a time, and settling it in the consensus.
import { h, keyHints, note } from "../../report/static/dom.js";
import { change, remember } from "../../report/static/shell.js";
import { count, label } from "../../report/static/wording.js";
import { itemPage, context, firstPlace, stepKeys, stepped } from "./item-page.js";
import { keyed } from "./key-buttons.js";
import { CONSENSUS, layerAddress, WHOLE_BOOK } from "./annotators.js";

const isOpen = (row) => row.differs && !row.settled;
const isUnsettled = (item) => item.fields.some(isOpen);

function answer(values, field) {
  if (values == null) return "–";
  return values.map((value) => (field === "ended_at" ? value.replace("_", " ") : value)).join(", ") || h("i", "none");
}

function sideBySide(item, names) {
  const line = ({ field, differs, settled, answers, consensus }) => {
    const cells = answers.map((values) => h("td", answer(values, field)));
    const agreed = h("td", consensus == null && settled ? "settled" : answer(consensus, field));
    return h("tr", { class: differs && "differs" }, h("th", { scope: "row" }, label(field)), cells, agreed);
  };
  const heads = [...names, "Consensus"].map((name) => h("th", { scope: "col" }, name));
  return h("div.scroll", h("table.sides", h("thead", h("tr", h("td"), heads)), h("tbody", item.fields.map(line))));
}

function ownAnswer({ kind, start }) {
  if (!["quotation", "passage"].includes(kind)) return null;
  const href = layerAddress(CONSENSUS, { task: kind, sample: WHOLE_BOOK, item: start });
  return h("p.onward", h("a", { href }, "Neither: answer in the consensus →"));
}

/** The choice for the item's first open field. A quotation's extent comes first, since the rest depend on it. */
function settling(correct, item, names, keys, next) {
  const open = item.fields.filter(isOpen);
  const asked = open.find((row) => row.field === "parts") ?? open[0] ?? item.fields.find((row) => row.differs);
  const { field } = asked;
  const onward = () => remember({ item: (open.length > 1 ? item : next).item });
  const option = (take, side) => {
    const settle = () => correct("settle", { item: item.item, field, take }, onward);
    return keyed(keys, side + 1, settle, [`${take}: `, answer(asked.answers[side], field)]);
  };
  return [h("h3", `${open.length ? "To settle" : "Settled"}: ${label(field)}`), h("div.options", names.map(option))];
}

export function differences(book, correct, items, names, params) {
  if (!items.length) return { node: note(`${names.join(" and ")} differ on nothing that both have answered.`) };
  const at = firstPlace(items, (each) => each.item === params.item, isUnsettled);
  const item = items[at];
  const next = [...items.slice(at + 1), ...items.slice(0, at)].find(isUnsettled) ?? item;
  const step = (by) => change({ item: stepped(items, at, by).item });
  const keys = stepKeys(step);
  const hints = keyHints(["j k", "next, previous"], ["u", "undo"]);
  const answers = [sideBySide(item, names), settling(correct, item, names, keys, next), ownAnswer(item), hints];
  const left = items.filter(isUnsettled).length;
  const state = left ? `${count(left)} to settle` : "all settled";
  const position = `Difference ${count(at + 1)} of ${count(items.length)} · ${state}`;
  const text = item.kind === "cast" ? note("They have corrected the cast in different ways.") : context(book, item);
  return { node: itemPage(book, item, { position, text, answers, step, even: true }), keys };
}
