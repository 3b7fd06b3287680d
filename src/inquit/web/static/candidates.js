// The likely answers that an editor offers: who speaks or is meant, and which words are the cue.
import { paragraphsOf } from "../../report/static/passages.js";
import { overlaps, partsOf } from "../../report/static/text.js";

const CANDIDATES = 6;
const NEARNESS = 400; // a name this many letters away counts half as much as one alongside
const CLAUSE = /(?=\p{L})(?:(?:Mrs?|Dr|St)\.|(?!--)[^.,;:!?“”"—()])+(?<![\s‘'])/gu;
const rankings = new Map();

/** The model's ranking of a quotation's speakers. It is remembered, so that a correction does not reorder the keys. */
export function ranking(row) {
  if (row.source !== "person" && row.alternatives?.length) rankings.set(row.id, row.alternatives);
  return rankings.get(row.id) ?? [];
}

/** Who is named or speaks most, and nearest, among the other `rows`. */
function nearby(row, rows) {
  const scores = new Map();
  for (const each of rows.filter((other) => !overlaps(other, row))) {
    for (const name of [each.speaker ?? each.character, ...(each.addressees ?? [])].filter(Boolean)) {
      scores.set(name, (scores.get(name) ?? 0) + 1 / (NEARNESS + Math.abs(each.start - row.start)));
    }
  }
  return [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a));
}

/** For a quotation or a mention: the model's choices, then those nearby, then the present answer if it is neither. */
export function candidates(book, row, rows) {
  const ranked = ranking(row).map((each) => each.character);
  const likely = new Set([...ranked.slice(0, CANDIDATES - 1), ...nearby(row, rows)]);
  const names = [...likely].filter((name) => book.person(name)).slice(0, CANDIDATES);
  const current = row.speaker ?? row.character;
  return current == null || names.includes(current) ? names : [...names, current];
}

/** The clauses of narration that touch a quotation, any of which may be its cue. */
export function likelyCues(book, row) {
  const parts = partsOf(row);
  const after = (part, at) => {
    const end = Math.min(parts[at + 1]?.start ?? Infinity, paragraphsOf(book, part).at(-1).end);
    return book.text.find(CLAUSE, { start: Math.min(part.end + 1, end), end })[0];
  };
  const before = book.text.find(CLAUSE, { start: paragraphsOf(book, row)[0].start, end: row.start }).at(-1);
  return [...parts.map(after), before].filter(Boolean);
}
