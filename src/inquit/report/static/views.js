// The views that the report and the workbench both have.
import { castView } from "./cast.js";
import { characterPage } from "./character.js";
import { frontView } from "./front.js";
import { methodsView } from "./methods.js";
import { bookOpeners } from "./openers.js";
import { plateViews } from "./plates.js";
import { readerView } from "./reader.js";
import { searchView } from "./search.js";

export function bookViews(book) {
  book.openers = bookOpeners(book);
  return [
    frontView(book),
    readerView(book),
    searchView(book),
    castView(book, characterPage),
    ...plateViews(book),
    methodsView(book),
  ];
}
