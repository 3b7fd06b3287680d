// The entry point of a book's report.
import { Book } from "./book.js";
import { start } from "./shell.js";
import { embeddedSource } from "./source.js";
import { bookViews } from "./views.js";

Book.open(embeddedSource()).then((book) => {
  return start({ title: book.title, corpus: "../../report.html", views: bookViews(book) });
});
