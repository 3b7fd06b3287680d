// The entry point of a book's report.
import { Book } from "./book.js";
import { start } from "./shell.js";
import { embeddedSource } from "./source.js";
import { forChosenStory, storyMenu } from "./stories.js";
import { bookViews } from "./views.js";

Book.open(forChosenStory(embeddedSource())).then((book) => {
  return start({ title: book.title, corpus: "../../report.html", aside: storyMenu(book), views: bookViews(book) });
});
