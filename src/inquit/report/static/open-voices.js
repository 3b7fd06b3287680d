// The passages behind words, themes and emotion arcs. See openers.js.
import { h, later, link } from "./dom.js";
import { rowsOf } from "./frame.js";
import { opening, paragraphsOf, passageList, whoSpeaks } from "./passages.js";
import { occurrences } from "./search.js";
import { openPanel } from "./shell.js";
import { holds, overlaps, phrase, spanHolding } from "./text.js";
import { capital, phrases } from "./words.js";

const OPPOSITE = { domestic: "other", other: "domestic" };

/** A word's uses: in one setting, in one voice's speech, or in a stretch of an arc. */
export function word(book, row, column) {
  if (!row.word) return null;
  const { character } = row;
  const setting = column === "elsewhere" ? OPPOSITE[row.setting] : row.setting;
  const inArc = row.start != null;
  const narrates = inArc && book.person(character)?.narrator; // a narrator's arc takes in the narration
  const theirs = (hit) => !character || hit.speaker === character || (narrates && hit.speaker === undefined);
  const find = async () => {
    const hits = await occurrences(book, phrase(row.word, { whole: true }));
    const places = setting && (await book.spans("passages", { setting }));
    const inPlace = (hit) => (places ? spanHolding(places, hit.start) : !inArc || holds(row, hit.start));
    return hits.filter(theirs).filter(inPlace);
  };
  return opening(book, phrases(`“${row.word}”`, character), find, (hit) => hit.voice);
}

export function theme(book, { theme, character }) {
  if (!theme) return null;
  const find = () => book.source.get("table/concordance", { theme, character, part: "speech" }).then(rowsOf);
  return opening(book, phrases(capital(theme), character), find);
}

/** The words that move a stretch of an arc most, each opening its uses. */
async function wordsBehind(book, { character, start, end }, dimension) {
  const rows = rowsOf(await book.source.get("stretch", { character, dimension, start, end }));
  const entry = ({ word, negated, count, spans }) => {
    const name = negated ? `not … ${word}` : word;
    const uses = () => spans.map(([start, end]) => ({ start, end }));
    return h("li", h("span", name), link(`×${count}`, opening(book, phrases(`“${name}”`, character), uses)));
  };
  const side = (title, sign) => {
    const words = rows.filter((row) => Math.sign(row.pull) === sign);
    return words.length > 0 && [h("h3", title), h("ul.names", words.map(entry))];
  };
  return [side("Words that lower it", -1), side("Words that raise it", 1)];
}

async function passagesBehind(book, stretch) {
  const { character } = stretch;
  if (!character || book.person(character).narrator) return passageList(book, paragraphsOf(book, stretch));
  const own = await book.spans("quotations", { speaker: character });
  const within = own.filter((row) => overlaps(row, stretch));
  return passageList(book, within, whoSpeaks);
}

/** A point of an arc stands for the stretch of its window. */
export function arc(book, point, column, { dimension }) {
  if (point.start == null) return null;
  return () => {
    const chapters = new Set([book.reference(point.start), book.reference(point.end - 1)]);
    openPanel(`${point.voice}: ${dimension} ${point.value.toFixed(2)}`, [
      h("p.count", [...chapters].join(" to ")),
      book.source.live && later("div.behind", () => wordsBehind(book, point, dimension)),
      later("div", () => passagesBehind(book, point)),
    ]);
  };
}
