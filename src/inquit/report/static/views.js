// The views that the report and the workbench both have.
import { castView } from "./cast.js";
import { characterPage } from "./character.js";
import { overviewView } from "./overview.js";
import { methodsView } from "./methods.js";
import { bookOpeners } from "./openers.js";
import { panelViews } from "./panels.js";
import { readerView } from "./reader.js";
import { searchView } from "./search.js";
import { storiesView } from "./stories.js";

export function bookViews(book) {
  book.openers = bookOpeners(book);
  return [
    overviewView(book),
    storiesView(book),
    readerView(book),
    searchView(book),
    castView(book, characterPage),
    ...panelViews(book),
    methodsView(book),
  ];
}
