// The passages behind the measures of domestic space. See openers.js.
import { openScenes } from "./open-places.js";
import { opening, whoSpeaks } from "./passages.js";
import { spanHolding } from "./text.js";
import { percent, phrases } from "./wording.js";

const TITLES = {
  domestic: "Passages set at home",
  other: "Passages set elsewhere",
  ambiguous: "Passages of uncertain setting",
};

// The setting that each column of shares counts.
const PASSAGES = { share: "domestic", undecided: "ambiguous" };
const SCENES = { at_home: ["Scenes set at home", "domestic"], summary: ["Summary", "summary"] };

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
  if (column in SCENES) {
    const [title, kind] = SCENES[column];
    return openScenes(book, phrases(title, book.chapterLabel(chapter)), { chapter, setting: kind });
  }
  const wanted = { chapter, dialogue, setting: PASSAGES[column] ?? row.setting };
  if (!wanted.setting && !chapter) return null;
  const speech = dialogue != null && `${dialogue ? "with" : "without"} dialogue`;
  const title = phrases(TITLES[wanted.setting] ?? "Passages", speech, book.chapterLabel(chapter));
  const find = async () => (await book.spans("passages", wanted)).filter((each) => each.setting !== "trash");
  return opening(book, title, find, score);
}

async function speechAtHome(book, speaker) {
  const asked = [book.spans("scenes", { setting: "domestic" }), book.spans("quotations", { speaker, medium: "speech" })];
  const [scenes, own] = await Promise.all(asked);
  return own.filter((row) => spanHolding(scenes, row.start));
}

export function home(book, { character, of }) {
  if (!character) return null;
  if (of === "speech")
    return opening(book, `${character} speaking at home`, () => speechAtHome(book, character), whoSpeaks);
  return openScenes(book, `${character} at home`, { setting: "domestic", characters: character });
}
