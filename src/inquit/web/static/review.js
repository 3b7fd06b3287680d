// The page of doubts and of the history.
import { h, heading, select } from "../../report/static/dom.js";
import { downloads } from "../../report/static/panels.js";
import { change } from "../../report/static/shell.js";
import { centre, tabs } from "./item-page.js";
import { analyseAgain } from "./analysis.js";
import { doubts } from "./doubts.js";
import { historyTable } from "./history.js";
import { takeLog } from "./annotators.js";

const TABS = { doubts: "Doubts", history: "History" };
const KINDS = {
  speaker: "Speakers",
  cast: "Who is who",
  merge: "Merges",
  split: "Splits",
  person: "Places and things",
  narrator: "Narrators",
};

const page = (tab, intro, tools, ...children) =>
  h("div.column.task", heading("Review", intro), tabs("review", "tab", TABS, tab, h("span.tools", tools)), children);

async function doubtsTab(book, correct, params) {
  const choose = (kind) => change({ kind, skipped: null });
  const choices = [[undefined, "All doubts"], ...Object.entries(KINDS)];
  const menu = select(choices, params.kind, choose, { "aria-label": "Kind of doubt" });
  const { node, keys } = await doubts(book, correct, params);
  const intro = "The questions whose answers would change the results most.";
  return { node: page("doubts", intro, menu, node), keys, mounted: centre };
}

async function historyTab(book, correct) {
  const intro = "Every correction is kept, and any can be taken back.";
  const tools = downloads(book.source, "corrections", {});
  return page("history", intro, tools, await historyTable(book, correct), analyseAgain(), takeLog(book));
}

export const reviewView = (book, correct) => ({
  slug: "review",
  title: "Review",
  class: "apart",
  render: (params) => (params.tab === "history" ? historyTab : doubtsTab)(book, correct, params),
});
