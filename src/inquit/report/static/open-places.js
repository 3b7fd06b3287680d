// The passages behind scenes, places and whereabouts. See openers.js.
import { opening } from "./passages.js";
import { overlaps } from "./text.js";
import { phrases } from "./wording.js";

const JOURNEYS = ["to", "from", "through"];

const ofScene = (row) => phrases(row.setting, row.place, row.characters.join(", "));
const ofStatement = (row) => `${row.character} ${row.relation} ${row.place}`;
const isSetIn = (name) => (row) => row.place === name || row.named_place === name;

export const openScenes = (book, title, wanted) => opening(book, title, () => book.spans("scenes", wanted), ofScene);

export const scene = (book, row) => () => location.assign(book.placeOf(row));

export const whereabouts = (book, row) => opening(book, ofStatement(row), () => [row]);

export function place(book, { name, ...row }, column) {
  if (row[column] === 0 || column === "kind") return null;
  if (column === "scenes") {
    const find = async () => (await book.spans("scenes")).filter(isSetIn(name));
    return opening(book, `Scenes set in ${name}`, find, ofScene);
  }
  const mentions = () => book.spans("place_mentions", { place: name });
  if (column !== "home_of") return opening(book, `Mentions of ${name}`, mentions);
  const homes = async () => (await mentions()).filter((mention) => mention.home_of);
  return opening(book, `Who lives in ${name}`, homes, (mention) => mention.home_of);
}

export function occupant(book, { place: name, character }) {
  const find = async () => (await book.spans("scenes", { characters: character })).filter(isSetIn(name));
  return opening(book, `${character} in ${name}`, find, ofScene);
}

/** The scenes of a stay, and the words that put the character there. */
export function stay(book, row) {
  const { character, place: name } = row;
  if (!name) return null;
  const find = async () => {
    const asked = [book.spans("scenes", { characters: character }), book.spans("whereabouts", { character, place: name })];
    const [scenes, statements] = await Promise.all(asked);
    const signs = [...scenes.filter(isSetIn(name)), ...statements].filter((span) => overlaps(span, row));
    return signs.sort((a, b) => a.start - b.start);
  };
  return opening(book, `${character}: ${name}`, find, (span) => (span.relation ? ofStatement(span) : ofScene(span)));
}

export function journeys(book, { character, ...row }, column) {
  if (row[column] === 0) return null;
  const isCounted = ({ relation }) => ["character", "places"].includes(column) || JOURNEYS.includes(relation);
  const find = async () => (await book.spans("whereabouts", { character, spoken: false })).filter(isCounted);
  return opening(book, `Where ${character} goes`, find, ofStatement);
}
