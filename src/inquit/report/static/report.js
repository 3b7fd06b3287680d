// The entry point of a book's report.
import { Book } from "./book.js";
import { start } from "./shell.js";
import { embeddedSource } from "./source.js";
import { bookViews } from "./views.js";

Book.open(embeddedSource()).then((book) => start({ title: book.title, views: bookViews(book) }));
