// A corpus's views, in its report and in the workbench.
import { h } from "./dom.js";
import { panelViews } from "./panels.js";
import { start } from "./shell.js";

const OPENING = [undefined, "book", "title", "character", "chapter"]; // a mark has no column

/** `open(row, column)` gives the function that opens a row's book. */
export async function showCorpus(source, open, home, ownViews = []) {
  const outline = await source.get("outline");
  const book = (row, column) => row.book && OPENING.includes(column) && open(row, column, outline);
  const [front, ...others] = panelViews({ source, ...outline, openers: { book } });
  const titled = (params) => {
    const page = front.render(params);
    const header = h("header.title-page", h("h1", outline.title), h("p.author", outline.byline));
    page.node.firstChild.replaceWith(header, h("p.lead", outline.pages[0].intro));
    return page;
  };
  return start({ title: outline.title, home, views: [{ ...front, render: titled }, ...others, ...ownViews] });
}

/** The place in a book's own pages that a row is about, with the way back to this view. */
export function placeInBook(row, column) {
  const back = `?corpus=${encodeURIComponent(location.hash.slice(1))}`;
  return row.start != null && column !== "title" ? `${back}#/text?at=${row.start}-${row.end}` : back;
}
