// The entry point of a book's page in the workbench: the report's views, with corrections and annotation.
import { Book } from "../../report/static/book.js";
import { h } from "../../report/static/dom.js";
import { route, start } from "../../report/static/shell.js";
import { chosenStory, storyAddress, storyMenu } from "../../report/static/stories.js";
import { bookViews } from "../../report/static/views.js";
import { followAnalysis } from "./analysis.js";
import { annotateView } from "./annotate.js";
import { annotator, liveSource } from "./api.js";
import { compareView } from "./compare.js";
import { contrastView } from "./contrast.js";
import { catchUp, corrector, undoKeys } from "./corrector.js";
import { downloadsView } from "./downloads.js";
import { aliasEditor, castEditor, characterEditor } from "./edit-cast.js";
import { kinEditor } from "./edit-kin.js";
import { narratorEditor } from "./edit-narrator.js";
import { placesEditor, scenesEditor, whereaboutsEditor } from "./edit-places.js";
import { quotationEditor } from "./edit-quotation.js";
import { reportedEditor } from "./edit-reported.js";
import { storiesEditor } from "./edit-stories.js";
import { chapterEditor, evidenceEditor, mentionEditor, passageEditor, selectionEditor } from "./edit-text.js";
import { traitEditor } from "./edit-traits.js";
import { historyView } from "./history.js";
import { reviewView } from "./review.js";
import { annotatorsView, CONSENSUS } from "./annotators.js";

const WARM_UP_AFTER = 300;
const EDITORS = {
  alias: aliasEditor,
  cast: castEditor,
  chapter: chapterEditor,
  character: characterEditor,
  evidence: evidenceEditor,
  kin: kinEditor,
  mention: mentionEditor,
  narrator: narratorEditor,
  passage: passageEditor,
  places: placesEditor,
  quotation: quotationEditor,
  reported: reportedEditor,
  scenes: scenesEditor,
  selection: selectionEditor,
  stories: storiesEditor,
  trait: traitEditor,
  whereabouts: whereaboutsEditor,
};

function ownViews(book, correct) {
  const shared = bookViews(book);
  if (!annotator)
    return [
      ...shared.slice(0, -1),
      contrastView(book),
      shared.at(-1),
      reviewView(book, correct),
      annotatorsView(book, correct),
      compareView(book, correct),
      downloadsView(book),
    ];
  // An annotator is shown no measures, which would give away the model's answers.
  const reading = shared.filter(({ slug }) => ["text", "search", "cast"].includes(slug));
  return [annotateView(book, correct), ...reading, historyView(book, correct), downloadsView(book)];
}

/** While the first page is read, have the server work out what the slowest pages need. */
async function warmUp() {
  await new Promise((later) => setTimeout(later, WARM_UP_AFTER));
  await liveSource.vega();
  for (const name of ["chart/emotion", "table/concentration", "table/doubts"]) await liveSource.get(name);
}

async function opened(book) {
  const correct = corrector(book);
  for (const [kind, editor] of Object.entries(EDITORS))
    book.editors[kind] = (...given) => editor(book, correct, ...given);
  const wayBack = annotator === CONSENSUS ? "./#/compare" : "./#/annotate";
  const leave = annotator && h("a.annotator", { href: wayBack, title: "Stop annotating" }, `${annotator} · leave`);
  const aside = leave || storyMenu(book);
  const views = ownViews(book, correct);
  await start({ title: book.title, home: "/", corpus: "/corpus/", aside, views, keys: undoKeys(correct) });
  followAnalysis(book);
  addEventListener("focus", () => catchUp(book));
  if (!annotator && !route().slug) warmUp().catch(() => {});
}

/** The chosen story may have been joined to another. */
function failed(error) {
  if (chosenStory) return location.replace(storyAddress(null));
  return start({ home: "/", views: [{ slug: "", render: () => Promise.reject(error) }] });
}

Book.open(liveSource).then(opened, failed);
