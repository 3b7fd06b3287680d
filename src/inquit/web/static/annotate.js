// An annotator's page: one quotation or passage at a time, answered from the keyboard.
import { h, keyHints, note, select } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { address, change, preference, remember, say } from "../../report/static/shell.js";
import { count } from "../../report/static/wording.js";
import { passageTask } from "./annotate-passage.js";
import { CONSENSUS } from "./annotators.js";
import { annotator } from "./api.js";
import { QuotationForm } from "./edit-quotation.js";
import { centre, context, firstPlace, guidelines, itemPage } from "./item-page.js";
import { stepKeys, stepped, tabs, toggleGuidelines } from "./item-page.js";
import { keyed } from "./key-buttons.js";

const WHOLE_BOOK = "(whole book)";
const SAMPLE_PREFERENCE = `sample ${location.pathname} ${annotator}`;
const TABS = { quotation: "Quotations", passage: "Passages", component: "Components" };
const TASKS = { quotation: quotationTask, passage: passageTask };

async function quotationTask(book, correct, item, { step, advance }) {
  const [rows, names] = await Promise.all(
    ["quotations", "names"].map((table) => book.spans(table, { chapter: item.chapter })),
  );
  const row = rows.find((each) => each.id === item.quotation);
  const form = new QuotationForm(book, correct, row, [...rows, ...names]);
  const finish = () => {
    if (!item.done && row.speaker == null) return say("Say who speaks first. Press 0 if there is no telling.");
    return correct("confirm_quotation", { ids: row.id }, advance);
  };
  // The consensus has blanks where a difference is open, and to confirm those would settle it with no answer.
  const [act, text] = annotator === CONSENSUS ? [() => step(1), "Next"] : [finish, "Done, next"];
  return { text: context(book, row, rows), answers: form.whole(keyed(form.keys, "Enter", act, text)), keys: form.keys };
}

function componentTask(book) {
  const first = h("a.button.primary", { href: address("text", { pick: "evidence:" }) }, "Open the text");
  return [
    h("p", "Select words in the text, then choose their component and their character."),
    h("p", first),
    guidelines(book, "components", true),
  ];
}

function sampleMenu(samples, current) {
  const choices = [...samples.map((name) => [name, name]), [WHOLE_BOOK, "The whole book"]];
  const choose = (sample) => change({ sample: preference(SAMPLE_PREFERENCE, sample), item: null });
  const menu = select(choices, current ?? WHOLE_BOOK, choose, { "aria-label": "Sample" });
  return samples.length > 0 && h("span.tools", menu);
}

function progress(items, at) {
  const done = items.filter((each) => each.done).length;
  const place = `${count(at + 1)} of ${count(items.length)}${items[at].done ? " ✓" : ""}`;
  return `${place} · ${done === items.length ? "all" : count(done)} done`;
}

async function annotate(book, correct, params) {
  const kind = Object.hasOwn(TABS, params.task) ? params.task : "quotation";
  const page = (menu, ...children) => h("div.column.task", tabs("annotate", "task", TABS, kind, menu), children);
  if (kind === "component") return page(null, componentTask(book));
  const task = await book.source.get("task", { kind, sample: params.sample ?? preference(SAMPLE_PREFERENCE) });
  const items = rowsOf(task.items);
  const menu = sampleMenu(task.samples, task.sample);
  if (!items.length) return page(menu, note(`${task.sample ? "This sample" : "This book"} has no ${kind}s.`));

  const wanted = Number(params.item);
  const isWanted = (each) => each.start === wanted;
  const isLater = (each) => each.start > wanted;
  const at = firstPlace(items, isWanted, isLater, (each) => !each.done);
  const step = (by) => change({ item: stepped(items, at, by).start });
  const advance = () => remember({ item: stepped(items, at, 1).start });
  const { text, answers, keys } = await TASKS[kind](book, correct, items[at], { task, step, advance });
  const hints = keyHints(["j k", "next, previous"], ["u", "undo"], ["h", "guidelines"]);
  const work = itemPage(book, items[at], { position: progress(items, at), text, answers: [answers, hints], step });
  return {
    node: page(menu, work, guidelines(book, `${kind}s`)),
    // The task's keys are inherited, not copied, since it changes them as it goes.
    keys: Object.assign(Object.create(keys), stepKeys(step), { h: toggleGuidelines }),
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
