// The passages behind the cast's counts, the components and the networks. See openers.js.
import { rowsOf, tally } from "./frame.js";
import { opening, whoSpeaks } from "./passages.js";
import { spansOfVoice, whoseVoice } from "./reported.js";
import { holds } from "./text.js";
import { capital, COMPONENTS, phrases } from "./wording.js";

const DIRECTED = { discussion: "on", address: "to" };
const SIDES = { in_strength: ["target"], out_strength: ["source"] };
// The value of a link's `address` that each column, and each choice of talk, counts.
export const ADDRESSED = { address: true, third_party: false, "third-party": false };

async function inChapters(found, { chapters } = {}) {
  return (await found).filter((row) => !chapters || chapters.includes(row.chapter));
}

/** The links of a network, in the chapters and with the ties of kin that the options ask for. */
async function linksOf(book, kind, address, options) {
  const links = await inChapters(book.spans(kind, { address }), options);
  if (options.kin !== "omit") return links;
  const kin = new Map(tally(rowsOf(await book.source.get("table/relations", {})), "character"));
  return links.filter((link) => !kin.get(link.source)?.some(({ other }) => other === link.target));
}

/** The quotations that have the `wanted` values. */
export function quotations(book, { title, ...wanted }) {
  return opening(book, title, () => book.spans("quotations", wanted), whoSpeaks);
}

/** The words that the measures of a voice count, which are none that are doubtful. */
export function voice(book, { voice: name, character = name }, column, { part } = {}) {
  if (!book.person(character)) return null;
  return opening(book, `The voice of ${character}`, () => spansOfVoice(book, character, part, false), whoseVoice);
}

export function cast(book, { name }, column) {
  if (column === "quotations") return quotations(book, { title: `The speech of ${name}`, speaker: name });
  if (column !== "mentions") return null;
  return opening(book, `Mentions of ${name}`, () => book.spans("mentions", { character: name }));
}

export const alias = (book, wanted) => opening(book, `“${wanted.alias}”`, () => book.spans("names", wanted));

export function evidence(book, row, column, options) {
  const { character, chapter } = row;
  if (!character || row[column] === 0) return null;
  const component = column in COMPONENTS ? column : row.component;
  const title = phrases(character, COMPONENTS[component]?.toLowerCase(), book.chapterLabel(chapter));
  const find = () => inChapters(book.spans("evidence", { character, component, chapter }), options);
  const sayer = (each) =>
    each.component === "DC" &&
    phrases(each.counterpart && `said by ${each.counterpart}`, each.address && "direct address");
  return opening(book, title, find, (each) => phrases(!component && COMPONENTS[each.component], sayer(each)));
}

/** A row of the concentration table opens whatever its leader leads in. */
export function leader(book, { measure, top: character }, column, options) {
  const [, kind] = measure.split("pagerank_");
  if (kind) return ties(book, { character }, null, { ...options, kind });
  return evidence(book, { character }, measure, options);
}

/** An edge opens its links, and a character all of theirs. */
export function ties(book, row, column, options) {
  const { source, target, character } = row;
  const { kind } = options;
  if (!(source ?? character) || row[column] === 0) return null;
  const named = (link) => `${link.source} ${DIRECTED[kind] ?? "and"} ${link.target}`;
  const runs = (link, from, to) => link.source === from && link.target === to;
  const onEdge = (link) => runs(link, source, target) || (!DIRECTED[kind] && runs(link, target, source));
  const theirs = (link) => (SIDES[column] ?? ["source", "target"]).some((side) => link[side] === character);
  const find = async () => {
    const address = kind === "discussion" ? (ADDRESSED[column] ?? ADDRESSED[options.talk]) : undefined;
    const links = await linksOf(book, kind, address, options);
    const wanted = links.filter(source ? onEdge : theirs);
    return kind === "cooccurrence" ? withMentions(wanted, await book.spans("mentions")) : wanted;
  };
  const how = (link) => link.address && "direct address";
  if (source) return opening(book, named(row), find, how);
  return opening(book, `The ties of ${character}`, find, (link) => phrases(named(link), how(link)));
}

/** A shared paragraph is shown with the mentions that make it one. They are found only if it is shown. */
function withMentions(links, mentions) {
  return links.map((link) => ({
    ...link,
    get marks() {
      return mentions.filter((each) => holds(link, each.start) && [link.source, link.target].includes(each.character));
    },
  }));
}

export function genders(book, { source, target }, column, options) {
  const find = async () => {
    const gender = new Map(book.cast.map((person) => [person.name, person.gender]));
    const links = await linksOf(book, "discussion", ADDRESSED[options.talk], options);
    return links.filter((link) => gender.get(link.source) === source && gender.get(link.target) === target);
  };
  const title = `${capital(source)} speakers on ${target} characters`;
  return opening(book, title, find, (link) => `${link.source} on ${link.target}`);
}

/** A relation opens its passages, and a person in the family tree those of all their relations. */
export function relation(book, { character, relation, other, term, passages }) {
  if (!character || passages === 0) return null;
  const find = () => book.spans("kin", { character, relation, other });
  const how = (row) => phrases(row.clue, row.through && `through ${row.through}`);
  if (other) return opening(book, `${character}, ${term} of ${other}`, find, how);
  return opening(book, `The kin of ${character}`, find, (row) => phrases(`${row.relation} of ${row.other}`, how(row)));
}
