// Corrections made in the reader: to a mention, a piece of evidence, a passage, a section or a chapter, or any words.
import { button, h, later, link } from "../../report/static/dom.js";
import { where } from "../../report/static/frame.js";
import { remember } from "../../report/static/shell.js";
import { overlaps, partsOf, spanAt } from "../../report/static/text.js";
import { COMPONENTS, plural } from "../../report/static/wording.js";
import { candidates } from "./candidates.js";
import { adding } from "./corrector.js";
import { askForWhereabouts } from "./edit-places.js";
import { ask, pickPerson, textInput } from "./dialogs.js";
import { reportedActions } from "./edit-reported.js";
import { askForStory } from "./edit-stories.js";
import { askForTrait } from "./edit-traits.js";
import { choice, keyed } from "./key-buttons.js";

export const PASSAGE_LABELS = { domestic: "At home", other: "Elsewhere", trash: "Not story" };
const LONGEST_MENTION = 60;
const LONGEST_CUE = 120;

/** The layer's own account of the row, then the choices as numbered options. */
function withOptions(about, title, choices, ...others) {
  const keys = {};
  const numbered = choices.map(([text, act, chosen], at) => choice(keys, at + 1, act, text, chosen));
  const rest = others.map(([key, text, act]) => keyed(keys, key, act, text));
  return { node: [about, h("h3", title), h("div.options", numbered, rest)], keys };
}

export function mentionEditor(book, correct, row, rows, about) {
  const assign = (to) => correct("reassign_mention", { start: row.start, to });
  const names = candidates(book, row, where(rows, { kind: "name" }));
  const choices = names.map((name) => [name, () => assign(name), name === row.character]);
  const other = () => pickPerson(book, "Who is meant?", assign, adding(correct));
  return withOptions(
    about,
    "It means",
    choices,
    ["s", "Someone else…", other],
    ["0", "Nobody in the cast", () => assign(null)],
  );
}

export function evidenceEditor(book, correct, { start, end, character, component }, rows, about) {
  const row = { start, end, character, component };
  const follow = (to) => () => remember({ pick: `evidence:${start}-${to}-${character}` });
  const relabel = (to) => to !== component && correct("relabel_evidence", { ...row, to }, follow(to));
  const choices = Object.entries(COMPONENTS).map(([code, name]) => [
    `${name} (${code})`,
    () => relabel(code),
    code === component,
  ]);
  return withOptions(about, "Count it as", choices, ["x", "Do not count it", () => correct("reject_evidence", row)]);
}

export function passageEditor(book, correct, { start, end, label: current }, rows, about) {
  const option = ([label, text]) => [text, () => correct("label_passage", { start, end, label }), label === current];
  return withOptions(about, "Label it", Object.entries(PASSAGE_LABELS).map(option));
}

export function chapterEditor(book, correct, { chapter }) {
  const join = () =>
    correct("remove_chapter", { chapter }, () => remember({ chapter: chapter - 1, at: null, from: null }));
  return h(
    "p.advice",
    "Click a quotation to correct it. Select any words to copy, mark or label them. ",
    book.chapterNumbered(chapter - 1) && link("Join this chapter to the one before.", join),
  );
}

function quotationActions(book, correct, span, quotations) {
  const words = book.text.find(/[^\s"“”‘'](?:.*[^\s"“”’'])?/gs, span)[0] ?? span;
  const touched = quotations.filter((row) => partsOf(row).some((part) => overlaps(part, span)));
  const resize = (row) => () => {
    const kept = partsOf(row).filter((part) => !overlaps(part, span));
    return correct("resize_quotation", { id: row.id, parts: [...kept, words].map(({ start, end }) => [start, end]) });
  };
  const ids = touched.map((row) => row.id);
  const give = () =>
    pickPerson(book, "Who speaks?", (speaker) => correct("set_speaker", { ids, speaker }), {
      ...adding(correct),
      nobody: "Unknown",
    });
  const mark = () =>
    correct("add_quotation", { parts: [words.start, words.end] }, () => remember({ pick: `quotation:${words.start}` }));
  const neighbours = {
    before: quotations.findLast((row) => row.start < span.start),
    after: quotations.find((row) => row.start >= span.end),
  };
  const beside = Object.entries(neighbours).filter(([, row]) => row && !touched.length);
  const cue = (row) => () => correct("set_quotation", { ids: row.id, cue: [span.start, span.end] });
  return [
    touched.length > 0 && [`Give ${plural(touched.length, "quotation")} to…`, give],
    touched.length === 1 && ["Resize the quotation to this", resize(touched[0])],
    touched.length < 2 && [touched.length ? "Mark as a quotation within it" : "Mark as a quotation", mark],
    ...beside.map(([side, row]) => [`Add to the quotation ${side}`, resize(row)]),
    ...beside.map(([side, row]) => span.end - span.start < LONGEST_CUE && [`Cue of the quotation ${side}`, cue(row)]),
  ];
}

function peopleActions(book, correct, span) {
  const pick = (title, act, more) => () => pickPerson(book, title, act, { ...adding(correct), ...more });
  return [
    span.end - span.start < LONGEST_MENTION && [
      "A mention of…",
      pick("Who is meant?", (to) => correct("reassign_mention", { ...span, to })),
    ],
    [
      "Narrated by…",
      pick("Who says “I” here?", (name) => correct("set_narrator", { ...span, name }), { nobody: "Nobody" }),
    ],
  ];
}

function evidenceActions(book, correct, span) {
  const count = (component) => (character) => correct("add_evidence", { ...span, character, component });
  return Object.entries(COMPONENTS).map(([code, name]) => [
    `${name}…`,
    () => pickPerson(book, `${name}: whose?`, count(code)),
  ]);
}

function chapterActions(book, correct, { start }, { chapter }) {
  const follow = () => remember({ at: `${start}-${start + 1}`, chapter: null });
  const title = textInput("", { required: false });
  const begin = () => correct("add_chapter", { start, title: title.value.trim() || null }, follow);
  const move = (number) => () => correct("move_chapter", { chapter: number, start }, follow);
  return [
    ["Begin a new one here…", () => ask("A new chapter", [["Title, if it has one", title]], "Begin it here", begin)],
    book.chapterNumbered(chapter - 1) && ["Begin this one here", move(chapter)],
    book.chapterNumbered(chapter + 1) && ["Begin the next one here", move(chapter + 1)],
  ];
}

/** A section that begins with its chapter, or at a heading, cannot be joined to the one before. */
function sectionActions(book, correct, { start }, chapter) {
  const paragraph = spanAt(book.paragraphs, start);
  const section = book.sections.get(paragraph?.start);
  const opensChapter = paragraph === book.paragraphs.find((each) => each.start >= chapter.start);
  if (opensChapter || section?.title) return [];
  if (section) return [["Take away the break above", () => correct("remove_section", { start })]];
  return [["Begin a section here", () => correct("add_section", { start })]];
}

export function selectionEditor(book, correct, span, chapter) {
  const group = (title, actions) => [
    h("h3", title),
    h(
      "div.actions",
      actions.filter(Boolean).map(([text, act]) => button(text, act)),
    ),
  ];
  const labels = Object.entries(PASSAGE_LABELS).map(([label, text]) => [
    text,
    () => correct("label_passage", { ...span, label }),
  ]);
  const groups = async () => [
    group(
      "Speech",
      quotationActions(book, correct, span, await book.spans("quotations", { chapter: chapter.chapter })),
    ),
    book.hasReported && group("Without quotation marks", reportedActions(book, correct, span)),
    group("People", peopleActions(book, correct, span)),
    group("Count as evidence of", evidenceActions(book, correct, span)),
    group("Characterisation", [["Count it for…", () => askForTrait(book, correct, span)]]),
    group("Setting", labels),
    group("Scene", [
      ["Begin a scene here", () => correct("add_scene", { start: span.start })],
      ["Say who is where…", () => askForWhereabouts(book, correct, span)],
    ]),
    group("Chapter", [
      ...chapterActions(book, correct, span, chapter),
      ...sectionActions(book, correct, span, chapter),
    ]),
    group("Story", [["Begin a separate story here…", () => askForStory(correct, () => span.start)]]),
  ];
  return { node: later("div", groups) };
}
