// Speech and thought that have no quotation marks: the reader's layer, and the passages behind point of view.
import { facts, h, link } from "./dom.js";
import { tally } from "./frame.js";
import { likelihood } from "./likelihood.js";
import { opening, whoSpeaks } from "./passages.js";
import { holds, overlaps } from "./text.js";
import { capital, phrases } from "./wording.js";

const MOST_IN_MARGIN = 3;

const kindOfReport = (row) => `${row.form} ${row.mode}`;
const whose = (row) => row.character ?? "unknown";
/** Of a reported stretch or a quotation. */
export const whoseVoice = (row) => (row.form ? phrases(whose(row), kindOfReport(row)) : whoSpeaks(row));

export const reported = {
  kind: "reported",
  label: "Thought",
  table: "reported",
  marks(book, rows, pickable) {
    const wrap = (row) =>
      pickable(row, h("span.reported", { class: `${book.voice(row.character)} mode-${row.mode}`, title: whoseVoice(row) }));
    return [{ spans: rows, wrap }];
  },
  margin(book, rows, paragraph, pickable) {
    const here = rows.filter((row) => overlaps(row, paragraph));
    const firsts = here.filter((row) => row === here.find((each) => each.character === row.character));
    const name = (row) => [whose(row), row.doubtful && h("abbr", { title: "Less likely than not" }, " ?")];
    const label = (row) => pickable(row, h("span.speaker.thinker", { class: book.voice(row.character) }, name(row)));
    return firsts.slice(0, MOST_IN_MARGIN).map(label);
  },
  legend(book, rows, chapter) {
    if (!book.hasReported) return h("p.legend", "Analyse this book again to find its reported speech and thought.");
    const line = ([name, own]) => {
      const open = opening(book, `${name}, ${book.chapterName(chapter)}`, () => own, whoseVoice);
      return h("li", { class: book.voice(name) }, book.personLink(name), h("span"), link(String(own.length), open));
    };
    return [
      h("p.legend", "Thought without quotation marks is shaded. Reported speech is underlined as well."),
      rows.length > 0 && h("ol.ranking", tally(rows, "character").map(line)),
    ];
  },
  title: (row) => capital(kindOfReport(row)),
  about(book, row) {
    const isGuess = row.source === "model";
    const chance = isGuess && row.character && likelihood(row.character_confidence);
    return facts(
      ["Whose", h("div.chance", book.personLink(row.character), chance)],
      isGuess ? ["Reported", likelihood(row.confidence)] : ["From", row.source === "person" ? "a correction" : "the file"],
    );
  },
};

/** What a `part` of somebody's voice consists of: `speech`, `thought` or `both`. Without a part, all their quotations. */
export async function spansOfVoice(book, character, part, doubtful) {
  const isWanted = (mode) => !part || part === "both" || (mode === "thought") === (part === "thought");
  const quoted = await book.spans("quotations", { speaker: character, doubtful });
  const unquoted = part === "thought" || part === "both" ? await book.spans("reported", { character, doubtful }) : [];
  const isNew = (row) => isWanted(row.mode) && !quoted.some((each) => isWanted(each.medium) && holds(each, row.start));
  const found = [...quoted.filter((row) => isWanted(row.medium)), ...unquoted.filter(isNew)];
  return found.sort((a, b) => a.start - b.start);
}

/** A bar of the chart of point of view, or a row of its table, opens the thoughts that it counts. */
export function thought(book, row, column, { chapters } = {}) {
  const people = row.thinkers ?? [row.character];
  if (!people[0]) return null;
  const find = async () => {
    const found = (await Promise.all(people.map((name) => spansOfVoice(book, name, "thought")))).flat();
    const isCounted = (each) => holds(row, each.start) && !each.depth && (!chapters || chapters.includes(each.chapter));
    return found.filter(isCounted).sort((a, b) => a.start - b.start);
  };
  const title = phrases(`The thought of ${row.thinker ?? row.character}`, book.chapterLabel(row.chapter));
  return opening(book, title, find, whoseVoice);
}

/** A row of the table of passages opens the passage itself. */
export const viewpoint = (book, row) => opening(book, `In the mind of ${row.character}`, () => [row]);
