// Analysing a book again: the button, and the note that follows it on each of the book's pages.
import { button, fill, h, section } from "../../report/static/dom.js";
import { annotator, get, send } from "./api.js";
import { isActive, jobLine, watcher } from "./jobs.js";

const JOBS = "api/analyze";
const SETTLE = 300; // milliseconds in which the reason for a refused correction appears
const [progress, offer] = [h("div"), h("div")];
const note = h("div.analysis", { role: "status", hidden: true }, progress, offer);
let look = () => {};

/** Whether reloading the page now would take something out of the user's hands. */
const isBusy = () =>
  Boolean(document.querySelector("dialog[open], .sidebar:not([hidden]), .status .problem")) ||
  document.activeElement?.matches("textarea, select, input") ||
  !getSelection().isCollapsed;

/** Once the page has had to wait, it is the user who says when. */
function reloadOrOffer() {
  if (offer.hasChildNodes()) return;
  if (!isBusy()) return location.reload();
  fill(
    offer,
    button("Show the new analysis", () => location.reload(), { class: "primary" }),
  );
  note.hidden = false;
}

function showJob(job) {
  const focused = note.contains(document.activeElement) && document.activeElement.id;
  fill(progress, job && jobLine(job, look));
  note.hidden = !job && !offer.hasChildNodes();
  if (focused) document.getElementById(focused)?.focus();
  document.getElementById("analyse-again")?.toggleAttribute("disabled", Boolean(job && isActive(job)));
}

/** Show any analysis of this book that is under way, or that has ended and not been dismissed. */
export function followAnalysis(book) {
  book.onNewAnalysis = () => setTimeout(reloadOrOffer, SETTLE);
  document.querySelector("main").before(note);
  if (annotator) return; // what has changed would give away the model's answers
  look = watcher(async (jobs) => {
    const job = jobs.at(-1);
    showJob(job);
    if (job?.state === "done" && (await get("api/outline")).edition !== book.edition) reloadOrOffer();
  }, JOBS);
  addEventListener("focus", () => look());
  look();
}

export function analyseAgain(title = "After changing the cast or the stories") {
  const start = async () => {
    await send(JOBS);
    await look();
  };
  return section(
    title,
    h(
      "p",
      "Every table and chart follows a correction at once. Analysing again also lets the model " +
        "attribute the uncorrected quotations afresh, knowing your cast. Your corrections stay.",
    ),
    button("Analyse again", start, { id: "analyse-again" }),
  );
}
