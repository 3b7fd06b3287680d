// How the results were made, and what was left out of them.
import { h, heading, link, note, section } from "./dom.js";
import { rowsOf } from "./frame.js";
import { downloads } from "./panels.js";
import { copy, openSidebar } from "./shell.js";
import { dataTable } from "./table.js";
import { label } from "./wording.js";

function setAside(book) {
  const opening = (span) =>
    h("span.opening", book.text.plain({ start: span.start, end: Math.min(span.end, span.start + 120) }));
  const open = (span) => () => openSidebar(label(span.kind), h("pre.verbatim", book.text.slice(span)));
  const columns = [
    { name: "kind", cell: (span) => label(span.kind) },
    { name: "start", label: "Begins", cell: opening },
    { name: "words" },
  ];
  return book.aside.length
    ? [
        h("p", "These stretches are not part of the story, and count towards no result. Nor do the headings."),
        dataTable(book.aside, columns, { opener: open }),
      ]
    : note("Nothing but the headings was set aside.");
}

async function methods(book) {
  const { paragraph, corrections } = await book.source.get("methods");
  const made = rowsOf(corrections);
  return h(
    "div.column",
    heading("Methods", "A paragraph for an article that uses these results."),
    h(
      "blockquote.methods",
      h("p", paragraph),
      h(
        "span.tools",
        link("Copy the paragraph", () => copy(paragraph, "Paragraph")),
      ),
    ),
    section(["Set aside", h("span.tools", downloads(book.source, "structure", {}))], setAside(book)),
    made.length > 0 &&
      section(
        "Corrections",
        dataTable(
          made,
          Object.keys(corrections.columns).map((name) => ({ name })),
        ),
      ),
    book.editors.methods?.(),
  );
}

export const methodsView = (book) => ({ slug: "methods", title: "Methods", render: () => methods(book) });
