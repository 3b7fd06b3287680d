// The page of doubts and of the history.
import { h, heading, note, select } from "../../report/static/dom.js";
import { downloads } from "../../report/static/panels.js";
import { change } from "../../report/static/shell.js";
import { OLDER_CAST } from "../../report/static/wording.js";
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
  person: "Not characters",
  narrator: "Narrators",
};
const STORED_KINDS = ["cast", "merge", "split", "person"];

const page = (tab, intro, tools, ...children) =>
  h("div.column.task", heading("Review", intro), tabs("review", "tab", TABS, tab, h("span.tools", tools)), children);

async function doubtsTab(book, correct, params) {
  const choose = (kind) => change({ kind, skipped: null });
  const choices = [[undefined, "All doubts"], ...Object.entries(KINDS)];
  const menu = select(choices, params.kind, choose, { "aria-label": "Kind of doubt" });
  const intro = "The questions whose answers would change the results most.";
  if (book.hasOlderCast && STORED_KINDS.includes(params.kind)) {
    return page("doubts", intro, menu, note(OLDER_CAST), analyseAgain("To find them"));
  }
  const { node, keys } = await doubts(book, correct, params);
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
