// The passages behind the measures of domestic space. See openers.js.
import { where } from "./frame.js";
import { opening, whoSpeaks } from "./passages.js";
import { partsOf, spanHolding } from "./text.js";
import { percent, phrases } from "./wording.js";

const TITLES = {
  domestic: "Passages set at home",
  other: "Passages set elsewhere",
  ambiguous: "Passages of uncertain setting",
};

function score({ label, domestic }) {
  if (label) return `labelled ${label}`;
  return domestic != null && `${percent(domestic)} domestic`;
}

/** One passage, or those of a chapter or a setting. */
export function setting(book, row, column) {
  const end = column?.match(/^(most|least)_/)?.[1];
  const one = end ? { start: row[`${end}_start`], end: row[`${end}_end`], domestic: row[column] } : row;
  if (one.start != null) return opening(book, book.reference(one.start), () => [one], score);

  const { chapter, dialogue } = row;
  const wanted = { chapter, dialogue, setting: column === "share" ? "domestic" : row.setting };
  if (!wanted.setting && !chapter) return null;
  const speech = dialogue != null && `${dialogue ? "with" : "without"} dialogue`;
  const title = phrases(TITLES[wanted.setting] ?? "Passages", speech, book.chapterLabel(chapter));
  const find = async () => (await book.spans("passages", wanted)).filter((each) => each.setting !== "trash");
  return opening(book, title, find, score);
}

export const scene = (book, row) => () => location.assign(book.placeOf(row));

const atHome = (book) => book.spans("passages", { setting: "domestic" });

async function speechAtHome(book, speaker) {
  const [passages, own] = await Promise.all([atHome(book), book.spans("quotations", { speaker })]);
  return own.filter((row) => spanHolding(passages, row.start));
}

/** To be present is to speak, to be spoken to, or to be referred to by the narration. */
async function presenceAtHome(book, character) {
  const asked = [atHome(book), book.spans("quotations"), book.spans("mentions", { character })];
  const [passages, quotations, mentions] = await Promise.all(asked);
  const spoken = where(quotations, { depth: 0 }).flatMap(partsOf);
  const signs = [
    ...where(quotations, { speaker: character }).flatMap(partsOf),
    ...where(quotations, { addressees: character }).flatMap(partsOf),
    ...mentions.filter((row) => !spanHolding(spoken, row.start)),
  ];
  const present = new Set(signs.flatMap(({ start, end }) => [start, end - 1]).map((at) => spanHolding(passages, at)));
  return passages.filter((passage) => present.has(passage));
}

export function home(book, { character, of }) {
  if (!character) return null;
  if (of === "speech")
    return opening(book, `${character} speaking at home`, () => speechAtHome(book, character), whoSpeaks);
  return opening(book, `${character} at home`, () => presenceAtHome(book, character), score);
}
