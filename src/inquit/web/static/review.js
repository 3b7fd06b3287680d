// The queue of doubts, and the history of the corrections.
import { button, fill, h, heading, keyHints, link, note, section, select } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { downloads } from "../../report/static/plates.js";
import { change } from "../../report/static/shell.js";
import { dataTable } from "../../report/static/table.js";
import { plural } from "../../report/static/words.js";
import { send } from "./api.js";
import { bench, centre, context, tabs } from "./bench.js";
import { pickPerson } from "./dialogs.js";
import { keyed, speakerOptions, speakersFor } from "./edit-quotation.js";
import { dismiss, jobLine, watcher } from "./jobs.js";
import { takeLog } from "./team.js";

const TABS = [
  ["Doubts", {}],
  ["History", { tab: "history" }],
];
const KINDS = [
  [undefined, "All doubts"],
  ["speaker", "Speakers"],
  ["merge", "Merges"],
  ["split", "Splits"],
  ["narrator", "Narrators"],
];
const QUEUE = 100;
let carried = null; // the rest of the queue, after a step that cannot have reordered it much

function castOptions(book, correct, doubt, keys) {
  const name = doubt.character;
  const merge = (into) => correct("merge", { name, into });
  const rename = (to) => correct("rename", { name, to });
  const other = () =>
    pickPerson(book, "Who is the narrator?", (into) => book.person(into)?.narrator || merge(into), {
      add: rename,
      among: book.cast.filter((each) => each.name !== name),
    });
  const agree =
    doubt.kind === "narrator"
      ? [
          ...doubt.candidates.map((into, at) => keyed(keys, String(at + 1), () => merge(into), h("span", into))),
          keyed(keys, "s", other, h("span", "Someone else…")),
        ]
      : keyed(
          keys,
          "y",
          () => correct(doubt.operation, JSON.parse(doubt.arguments)),
          h("span", `Yes, ${doubt.kind} them`),
        );
  const people = [name, ...doubt.candidates].map((each) => book.person(each)).filter(Boolean);
  const about = (person) =>
    h(
      "div.who",
      book.personLink(person.name),
      h("div.aliases", `${plural(person.mentions, "mention")}: ${person.aliases.join(" · ")}`),
    );
  return [
    h(
      "div.options",
      agree,
      keyed(keys, "n", () => correct("dismiss", { doubt: doubt.doubt }), h("span", "No, leave it")),
    ),
    doubt.kind !== "narrator" && people.map(about),
  ];
}

async function doubts(book, correct, { kind, skipped = 0 }) {
  const queue =
    carried?.length > Number(skipped) + 1
      ? carried
      : rowsOf(await book.source.get("table/doubts", { kind, limit: Number(skipped) + QUEUE }));
  carried = null;
  const at = Math.min(Number(skipped), queue.length - 1);
  const menu = h(
    "span.tools",
    select(KINDS, kind, (chosen) => change({ kind: chosen, skipped: null }), {
      id: "kind",
      "aria-label": "Kind of doubt",
    }),
  );
  const top = [
    heading("Review", "The questions whose answers would change the results most."),
    tabs("review", TABS, 0, menu),
  ];
  if (at < 0) return h("div.column.desk", top, note("There are no doubts of this kind left."));
  const doubt = queue[at];
  const quotations = await book.spans("quotations", { chapter: doubt.chapter });
  const row = doubt.kind === "speaker" && quotations.find((each) => each.id === doubt.quotation);
  const step = (by) => {
    carried = queue;
    return change({ skipped: Math.max(0, Math.min(at + by, queue.length - 1)) });
  };
  const keys = { j: () => step(1), k: () => step(-1) };
  const set = (answers) =>
    correct("set_quotation", { ids: row.id, ...answers }, () => (carried = queue.filter((each) => each !== doubt)));
  const options = row
    ? speakerOptions(book, row, speakersFor(book, row, quotations), keys, set, correct)
    : castOptions(book, correct, doubt, keys);
  const answers = [
    h("h2", row ? "Who says this?" : doubt.question),
    options,
    keyHints(["j k", "skip, go back"], ["u", "undo"]),
  ];
  const position = at ? `${at} skipped` : "The greatest doubt";
  return {
    node: h(
      "div.column.desk",
      top,
      bench(book, doubt, { position, text: context(book, row || doubt, quotations), answers, step }),
    ),
    keys,
    mounted: centre,
  };
}

async function history(book, correct) {
  const rows = rowsOf(await book.source.get("table/corrections")).reverse();
  const summary = (row) => [
    row.status === "undone" ? h("s", row.summary) : row.summary,
    row.problem && h("div.aliases", `Does not fit: ${row.problem}`),
  ];
  const back = ({ status, number }) => {
    const [operation, text] = status === "undone" ? ["redo", "Redo"] : ["undo", "Undo"];
    return link(text, () => correct(operation, { number }), {
      id: `back-${number}`,
      "aria-label": `${text} correction ${number}`,
    });
  };
  const when = ({ time }) =>
    new Date(`${time.replace(" ", "T")}Z`).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const columns = [
    { name: "number", label: "No." },
    { name: "summary", label: "Correction", cell: summary },
    { name: "by" },
    { name: "time", cell: when },
    { name: "status", label: "", cell: back },
  ];
  return rows.length ? dataTable(rows, columns, { size: 30 }) : note("Nothing has been corrected yet.");
}

function analyseAgain() {
  const holder = h("div");
  let id;
  const look = watcher(async (jobs) => {
    const job = jobs.find((each) => each.id === id);
    fill(holder, job ? jobLine(job, look) : start);
    if (job?.state === "done") await dismiss(job).then(() => location.reload());
  });
  const start = button("Analyse again", () =>
    send("api/analyze")
      .then((job) => (id = job.id))
      .then(look),
  );
  return section(
    "After changing the cast",
    h(
      "p",
      "Every table and chart follows a correction at once. Analysing again also lets the model attribute the uncorrected quotations afresh, knowing your cast. Your corrections stay.",
    ),
    fill(holder, start),
  );
}

async function historyTab(book, correct) {
  const tools = h("span.tools", downloads(book.source, "corrections", {}));
  const top = [
    heading("Review", "Every correction is kept, and any can be taken back."),
    tabs("review", TABS, 1, tools),
  ];
  return h("div.column.desk", top, await history(book, correct), analyseAgain(), takeLog(book));
}

export const reviewView = (book, correct) => ({
  slug: "review",
  title: "Review",
  class: "apart",
  render: (params) => (params.tab === "history" ? historyTab(book, correct) : doubts(book, correct, params)),
});

export const historyView = (book, correct) => ({
  slug: "history",
  title: "History",
  render: async () => h("div.column.wide", heading("History"), await history(book, correct)),
});
