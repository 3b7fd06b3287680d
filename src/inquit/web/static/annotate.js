// An annotator's page: one quotation or passage at a time, answered from the keyboard.
import { h, keyHints, note, select } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { address, change, remember } from "../../report/static/shell.js";
import { count } from "../../report/static/words.js";
import { passageTask } from "./annotate-passage.js";
import { bench, centre, context, guidelines, tabs, toggleGuidelines } from "./bench.js";
import { keyed, quotationForm } from "./edit-quotation.js";

const TASKS = ["quotation", "passage", "component"];
const WHOLE = "(whole book)";

async function quotationTask(book, correct, item, { advance }) {
  const [rows, names] = await Promise.all(
    ["quotations", "names"].map((table) => book.spans(table, { chapter: item.chapter })),
  );
  const row = rows.find((each) => each.id === item.quotation);
  const { node, keys } = quotationForm(book, correct, row, [...rows, ...names]);
  const actions = h(
    "div.options.inline",
    keyed(keys, "Enter", () => correct("confirm_quotation", { ids: row.id }, advance), "Done, next", {
      class: "option primary",
    }),
    keyed(keys, "x", () => correct("remove_quotation", { ids: row.id }), "Not speech"),
  );
  return { text: context(book, row, rows), answers: [node, actions], keys };
}

function componentTask(book) {
  const first = h("a.button.primary", { href: address("text", { pick: "evidence:" }) }, "Open the text");
  return [
    h("p", "Select words in the text, then choose their component and their character."),
    h("p", first),
    guidelines(book, "components", true),
  ];
}

async function annotate(book, correct, params) {
  const kind = TASKS.includes(params.task) ? params.task : TASKS[0];
  const top = (...tools) =>
    tabs(
      "annotate",
      [
        ["Quotations", {}],
        ["Passages", { task: "passage" }],
        ["Components", { task: "component" }],
      ],
      TASKS.indexOf(kind),
      tools,
    );
  if (kind === "component") return h("div.column.desk", top(), componentTask(book));
  const task = await book.source.get("task", { kind, sample: params.sample });
  const items = rowsOf(task.items);
  if (!items.length) return h("div.column.desk", top(), note(`This book has no ${kind}s.`));
  const from = (offset) =>
    [items.findIndex((each) => each.start === offset), items.findIndex((each) => each.start > offset)].find(
      (at) => at >= 0,
    );
  const at =
    (params.item ? from(Number(params.item)) : undefined) ??
    Math.max(
      0,
      items.findIndex((each) => !each.done),
    );
  const near = (by) => ({ item: items[Math.max(0, Math.min(at + by, items.length - 1))].start });
  const step = (by) => change(near(by));
  const work = await (kind === "passage" ? passageTask : quotationTask)(book, correct, items[at], {
    task,
    step,
    advance: () => remember(near(1)),
  });
  const done = items.filter((each) => each.done).length;
  const position = `${count(at + 1)} of ${count(items.length)}${items[at].done ? " ✓" : ""} · ${done === items.length ? "all" : count(done)} done`;
  const samples = [...task.samples.map((name) => [name, name]), [WHOLE, "The whole book"]];
  const menu =
    task.samples.length > 0 &&
    h(
      "span.tools",
      select(samples, params.sample, (sample) => change({ sample, item: null }), {
        id: "sample",
        "aria-label": "Sample",
      }),
    );
  const hints = keyHints(["j k", "next, previous"], ["u", "undo"], ["h", "guidelines"]);
  return {
    node: h(
      "div.column.desk",
      top(menu),
      bench(book, items[at], { position, text: work.text, answers: [work.answers, hints], step }),
      guidelines(book, `${kind}s`),
    ),
    keys: Object.setPrototypeOf({ j: () => step(1), k: () => step(-1), h: toggleGuidelines }, work.keys), // a task changes its keys as it goes
    mounted() {
      remember({ item: items[at].start });
      centre();
    },
  };
}

export const annotateView = (book, correct) => ({
  slug: "annotate",
  title: "Annotate",
  render: (params) => annotate(book, correct, params),
});
