// The entry point of a corpus's pages in the workbench.
import { placeInBook, showCorpus } from "../../report/static/corpus-views.js";
import { note } from "../../report/static/dom.js";
import { start } from "../../report/static/shell.js";
import { liveSource } from "./api.js";
import { corpusContrastView } from "./contrast.js";

const open = (row, column) =>
  !["failed", "waiting"].includes(row.status) &&
  (() => location.assign(`/books/${encodeURIComponent(row.book)}/${placeInBook(row, column)}`));

const waiting = note("Gathering the books. One that is new or newly corrected takes a few seconds.");
document.body.append(waiting);
showCorpus(liveSource, open, "/", [corpusContrastView(liveSource)])
  .catch((error) => start({ home: "/", views: [{ slug: "", render: () => Promise.reject(error) }] }))
  .finally(() => waiting.remove());
