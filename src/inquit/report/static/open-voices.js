// The passages behind words, themes and emotion arcs. See openers.js.
import { h, later, link } from "./dom.js";
import { rowsOf, where } from "./frame.js";
import { opening, paragraphsOf, passageList } from "./passages.js";
import { wordPattern } from "./phrases.js";
import { spansOfVoice, whoseVoice } from "./reported.js";
import { occurrences } from "./search.js";
import { openSidebar } from "./shell.js";
import { overlaps, spanHolding } from "./text.js";
import { capital, phrases } from "./wording.js";

const OPPOSITE = { domestic: "other", other: "domestic" };

const usesOf = (row) => row.spans.map(([start, end]) => ({ start, end }));

/** A word's uses in one setting, or in one voice's speech or thought. */
export function word(book, row, column, { part } = {}) {
  if (!row.word) return null;
  const { character } = row;
  const setting = column === "elsewhere" ? OPPOSITE[row.setting] : row.setting;
  const find = async () => {
    if (part) return rowsOf(await book.source.get("table/concordance", { word: row.word, character, part }));
    const hits = await occurrences(book, wordPattern(row.word));
    if (!setting) return hits.filter((hit) => hit.speaker === character && !hit.doubtful);
    const places = await book.spans("passages", { setting });
    return hits.filter((hit) => spanHolding(places, hit.start));
  };
  return opening(book, phrases(`“${row.word}”`, character), find, (hit) => hit.voice);
}

/** An emotion word's uses in a stretch of an arc. Its negated uses have a bar of their own. */
export function emotionWord(book, { word, label, character, start, end }, column, { dimension, part }) {
  const find = async () => {
    const rows = rowsOf(await book.source.get("stretch", { character, dimension, start, end, word, part }));
    return where(rows, { negated: label !== word }).flatMap(usesOf);
  };
  return word ? opening(book, phrases(`“${label}”`, character), find) : null;
}

export function theme(book, { theme, character }, column, { part } = {}) {
  if (!theme) return null;
  const find = () => book.source.get("table/concordance", { theme, character, part: part ?? "speech" }).then(rowsOf);
  return opening(book, phrases(capital(theme), character), find);
}

/** The words that move a stretch of an arc most, each opening its uses. */
async function wordsBehind(book, { character, start, end }, dimension, part) {
  const rows = rowsOf(await book.source.get("stretch", { character, dimension, start, end, part }));
  const entry = (row) => {
    const name = row.negated ? `not … ${row.word}` : row.word;
    const open = opening(book, phrases(`“${name}”`, character), () => usesOf(row));
    return h("li", h("span", name), link(`×${row.count}`, open));
  };
  const side = (title, sign) => {
    const words = rows.filter((row) => Math.sign(row.pull) === sign);
    return words.length > 0 && [h("h3", title), h("ul.names", words.map(entry))];
  };
  return [side("Words that lower it", -1), side("Words that raise it", 1)];
}

async function passagesBehind(book, stretch, part) {
  const { character } = stretch;
  if (!character || (!part && book.person(character).narrator)) return passageList(book, paragraphsOf(book, stretch));
  const own = await spansOfVoice(book, character, part, false);
  const within = own.filter((row) => overlaps(row, stretch));
  return passageList(book, within, whoseVoice);
}

/** A point of an arc stands for the stretch of its window. */
export function arc(book, point, column, { dimension, part }) {
  if (point.start == null) return null;
  return () => {
    const chapters = new Set([book.reference(point.start), book.reference(point.end - 1)]);
    openSidebar(`${point.voice}: ${dimension} ${point.value.toFixed(2)}`, [
      h("p.count", [...chapters].join(" to ")),
      book.source.live && later("div.behind", () => wordsBehind(book, point, dimension, part)),
      later("div", () => passagesBehind(book, point, part)),
    ]);
  };
}
