// Lists of passages, each in its context, with its place in the book.
import { h, later, link, note, paged } from "./dom.js";
import { copy, openSidebar } from "./shell.js";
import { overlaps, partsOf, spanAt } from "./text.js";
import { highlight, typeset } from "./typeset.js";
import { count, percent, phrases, plural } from "./wording.js";

const CONTEXT = 130;
const BRIEF = 60;
const LONGEST = 1400;
const DOUBT_HINT = "The model thinks this less likely than not.";

/** The paragraphs that a span touches. */
export function paragraphsOf(book, span) {
  const first = Math.max(0, book.paragraphs.indexOf(spanAt(book.paragraphs, span.start)));
  const touched = [];
  for (let at = first; book.paragraphs[at]?.start < span.end; at++) touched.push(book.paragraphs[at]);
  return touched.filter((paragraph) => overlaps(paragraph, span));
}

function surroundings(book, span, paragraph, reach) {
  const start = Math.max(paragraph.start, span.start - reach);
  const end = Math.min(paragraph.end, span.end + reach, span.start + LONGEST);
  const gaps = book.text.find(/\s+/g, { start, end });
  return {
    start: start > paragraph.start ? Math.min(gaps[0]?.end ?? start, span.start) : start,
    end: end < paragraph.end ? Math.max(gaps.at(-1)?.start ?? end, Math.min(span.end, end)) : end,
  };
}

/** A span with the words around it. A few words are highlighted; the context of more is only dimmed. */
export function excerpt(book, span) {
  const paragraphs = paragraphsOf(book, span);
  const own = span.marks ?? (span.parts ? partsOf(span) : [span]);
  const brief = !span.parts && own.every(({ start, end }) => end - start < BRIEF);
  const marks = highlight(...own);
  const shown = (paragraphs.length ? paragraphs : [span]).filter(({ start }) => start < span.start + LONGEST);
  const set = (paragraph) => {
    const kept = surroundings(book, span, paragraph, span.end - span.start > 3 * CONTEXT && !span.parts ? 0 : CONTEXT);
    const cut = kept.end < paragraph.end || (paragraph === shown.at(-1) && shown.length < paragraphs.length);
    return h("p", kept.start > paragraph.start && "… ", typeset(book.text, kept, [marks]), cut && " …");
  };
  return h("blockquote.excerpt", { class: !brief && "dimmed" }, shown.map(set));
}

export function copyButtons(book, span) {
  const url = () => new URL(book.placeOf(span), location.href).href;
  return h(
    "span.tools",
    link("Copy", () => copy(book.citation(span), "Passage and reference"), {
      title: "Copy with its chapter reference",
    }),
    link("Link", () => copy(url(), "Link"), { title: "Copy a link to this passage" }),
  );
}

export function passage(book, span, caption) {
  const place = h("a.place", { href: book.placeOf(span), title: "Read in the text" }, book.reference(span.start));
  const header = h("header", copyButtons(book, span), place, " ", caption && h("span.caption", caption));
  header.append(...doubtsOf(book, span).map((doubt) => h("span.badge.doubt", { title: DOUBT_HINT }, doubt)));
  return h("li", header, excerpt(book, span));
}

/** What is doubtful about a span: whom it means, or the speaker of any speech in it. */
function doubtsOf(book, span) {
  const speakers = book.doubtfulIn(span).map((row) => `speaker doubtful: ${row.speaker} ${percent(row.confidence)}`);
  return span.unsure ? [`doubtful: may not mean ${span.character}`, ...speakers] : speakers;
}

/** `120 passages, 9 with a doubtful speaker`. */
export function howMany(book, spans, noun) {
  const doubtful = spans.filter((span) => doubtsOf(book, span).length).length;
  const what = spans.some((span) => span.unsure) ? "speaker or meaning" : "speaker";
  return phrases(plural(spans.length, noun), doubtful && `${count(doubtful)} with a doubtful ${what}`);
}

export function passageList(book, spans, describe = () => null, size = 25) {
  if (!spans.length) return note("There are no such passages.");
  const list = h("ol.passages");
  return [list, paged(list, spans, (span) => passage(book, span, describe(span)), size)];
}

/** The function that opens the sidebar on the spans that `find` gives, or promises. */
export function opening(book, title, find, describe) {
  const list = async () => {
    const found = await find();
    return [found.length > 1 && h("p.count", howMany(book, found, "passage")), passageList(book, found, describe)];
  };
  return () => openSidebar(title, later("div", list));
}

export const whoSpeaks = ({ speaker, addressees }) =>
  (speaker ?? "Unknown speaker") + (addressees.length ? ` to ${addressees.join(", ")}` : "");
