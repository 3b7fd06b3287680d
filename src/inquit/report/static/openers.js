// What lies behind each number. An opener takes a chart's mark or a table's row, the column if it is a cell, and the
// plate's options; it gives the function that shows the passages, or nothing.
import { h, later, link } from "./dom.js";
import { rowsOf } from "./frame.js";
import { paragraphsOf, passageList, showPassages, whoSpeaks } from "./passages.js";
import { occurrences } from "./search.js";
import { openPanel } from "./shell.js";
import { holds, overlaps, phrase, spanAt } from "./text.js";
import { capital, COMPONENTS, percent } from "./words.js";

const DIRECTED = ["discussion", "address"];
const SETTINGS = {
  domestic: "Passages set at home",
  other: "Passages set elsewhere",
  ambiguous: "Passages of uncertain setting",
};

const inChapters = (rows, { chapters } = {}) =>
  chapters ? rows.filter((row) => chapters.includes(row.chapter)) : rows;
const titled = (...parts) => parts.filter(Boolean).join(", ");
const chapterOf = ({ chapter }) => chapter != null && `chapter ${chapter}`;
const scored = (row) =>
  row.label ? `labelled ${row.label}` : row.domestic != null && `${percent(row.domestic)} domestic`;
const inside = (spans) => (row) => [spanAt(spans, row.start)].some((span) => span && holds(span, row.start));

function evidence(book, row, column, options) {
  const { character, chapter } = row;
  const component = column in COMPONENTS ? column : row.component;
  if (!character || (column && !row[column])) return null;
  const title = titled(character, COMPONENTS[component]?.toLowerCase(), chapterOf(row));
  const describe = (each) =>
    [
      !component && COMPONENTS[each.component],
      each.component === "DC" && each.counterpart && `said by ${each.counterpart}`,
    ]
      .filter(Boolean)
      .join(", ");
  return () =>
    showPassages(
      book,
      title,
      book.spans("evidence", { character, component, chapter }).then((rows) => inChapters(rows, options)),
      describe,
    );
}

function leader(book, { measure, top }, column, options) {
  const [, kind] = measure.split("pagerank_");
  if (kind) return ties(book, { character: top }, undefined, { ...options, kind });
  return evidence(book, { character: top, component: measure in COMPONENTS ? measure : undefined }, undefined, options);
}

function ties(book, row, column, options) {
  const { source, target, character } = row;
  if (!(source ?? character) || (column && !row[column])) return null;
  const directed = DIRECTED.includes(options.kind);
  const between = (tie) =>
    [tie.source, tie.target].join(directed ? (options.kind === "address" ? " to " : " on ") : " and ");
  const sides = { in_strength: ["target"], out_strength: ["source"] }[column] ?? ["source", "target"];
  const faced = { address: true, third_party: false }[column];
  const joins = (tie) =>
    (tie.source === source && tie.target === target) || (!directed && tie.source === target && tie.target === source);
  const wanted = (tie) => (source ? joins(tie) : sides.some((side) => tie[side] === character));
  const found = async () =>
    withNames(
      book,
      inChapters(await book.spans(options.kind, { address: faced }), options).filter(wanted),
      options.kind,
    );
  return () =>
    showPassages(book, source ? between(row) : `The ties of ${character}`, found(), source ? undefined : between);
}

/** A shared paragraph is shown with the mentions that make it one. */
async function withNames(book, links, kind) {
  if (kind !== "cooccurrence") return links;
  const mentions = await book.spans("mentions");
  const marks = (tie) =>
    mentions.filter((each) => holds(tie, each.start) && [tie.source, tie.target].includes(each.character));
  return links.map((tie) => Object.defineProperty({ ...tie }, "marks", { get: () => marks(tie) }));
}

function setting(book, row, column) {
  const edge = column?.match(/^(most|least)_/)?.[1];
  const span = edge ? { start: row[`${edge}_start`], end: row[`${edge}_end`], domestic: row[column] } : row;
  if (span.start != null) return () => showPassages(book, book.reference(span.start), [span], scored);
  if (!row.setting && row.chapter == null) return null;
  const wanted = {
    chapter: row.chapter,
    dialogue: row.dialogue,
    setting: column === "share" ? "domestic" : row.setting,
  };
  const title = titled(
    SETTINGS[wanted.setting] ?? "Passages",
    row.dialogue != null && (row.dialogue ? "with dialogue" : "without dialogue"),
    chapterOf(row),
  );
  const found = async () => (await book.spans("passages", wanted)).filter((each) => each.setting !== "trash");
  return () => showPassages(book, title, found(), scored);
}

const scene = (book, row) => () => location.assign(book.placeOf(row));

function genders(book, { source, target }, column, options) {
  const gender = new Map(book.cast.map((person) => [person.name, person.gender]));
  const found = async () =>
    inChapters(await book.spans("discussion"), options).filter(
      (tie) => gender.get(tie.source) === source && gender.get(tie.target) === target,
    );
  return () =>
    showPassages(
      book,
      `${capital(source)} speakers on ${target} characters`,
      found(),
      (tie) => `${tie.source} on ${tie.target}`,
    );
}

function home(book, { character, of }) {
  const found = async () => {
    const [passages, quotations, mentions] = await Promise.all([
      book.spans("passages", { setting: "domestic" }),
      book.spans("quotations"),
      book.spans("mentions", { character }),
    ]);
    const own = quotations.filter((row) => row.speaker === character);
    if (of === "speech") return own.filter(inside(passages));
    const outer = quotations
      .filter((row) => row.depth === 0)
      .flatMap((row) => row.parts.map(([start, end]) => ({ start, end })));
    const signs = [
      ...own,
      ...quotations.filter((row) => row.addressees.includes(character)),
      ...mentions.filter((row) => !inside(outer)(row)),
    ];
    const present = new Set(signs.filter(inside(passages)).map((sign) => spanAt(passages, sign.start)));
    return passages.filter((passage) => present.has(passage));
  };
  return (
    character &&
    (() =>
      showPassages(
        book,
        `${character}${of === "speech" ? " speaking" : ""} at home`,
        found(),
        of === "speech" ? whoSpeaks : scored,
      ))
  );
}

function speech(book, { voice, character = voice }) {
  return (
    book.person(character) &&
    (() =>
      showPassages(book, `The speech of ${character}`, book.spans("quotations", { speaker: character }), whoSpeaks))
  );
}

function cast(book, { name }, column) {
  if (column === "quotations") return speech(book, { character: name });
  return (
    column === "mentions" &&
    (() => showPassages(book, `Mentions of ${name}`, book.spans("mentions", { character: name })))
  );
}

/** A word's uses: in one setting, in one voice's speech, or in a stretch of an arc, which a narrator's narration is part of. */
function word(book, row, column) {
  const { character, start } = row;
  const setting = column === "elsewhere" ? { domestic: "other", other: "domestic" }[row.setting] : row.setting;
  const narrates = start != null && book.person(character)?.narrator;
  const found = async () => {
    const hits = await occurrences(book, phrase(row.word, { whole: true }));
    if (setting) return hits.filter(inside(await book.spans("passages", { setting })));
    const voiced = hits.filter(
      (hit) => !character || hit.speaker === character || (narrates && hit.speaker === undefined),
    );
    return start == null ? voiced : voiced.filter((hit) => holds(row, hit.start));
  };
  return row.word && (() => showPassages(book, titled(`“${row.word}”`, character), found(), (hit) => hit.voice));
}

function theme(book, { theme, character }) {
  const found = () => book.source.get("table/concordance", { theme, character, part: "speech" }).then(rowsOf);
  return theme && (() => showPassages(book, titled(capital(theme), character), found()));
}

/** The words that move a stretch of an arc most, each opening its uses. */
async function wordsBehind(book, { character, start, end }, dimension) {
  const rows = rowsOf(await book.source.get("stretch", { character, dimension, start, end }));
  const entry = (row) => {
    const uses = row.spans.map(([start, end]) => ({ start, end }));
    const name = `${row.negated ? "not … " : ""}${row.word}`;
    return h(
      "li",
      h("span", name),
      link(`×${row.count}`, () => showPassages(book, titled(`“${name}”`, character), uses)),
    );
  };
  const side = (title, words) => words.length > 0 && [h("h3", title), h("ul.names", words.map(entry))];
  return [
    side(
      "Words that lower it",
      rows.filter((row) => row.pull < 0),
    ),
    side(
      "Words that raise it",
      rows.filter((row) => row.pull > 0),
    ),
  ];
}

function arc(book, row, column, { dimension = "valence" }) {
  const { character, start, end } = row;
  const speech = async () => {
    const own = (await book.spans("quotations", { speaker: character })).filter((each) => overlaps(each, row));
    const narrated = !character || book.person(character).narrator;
    return passageList(book, narrated ? paragraphsOf(book, row) : own, narrated ? undefined : whoSpeaks);
  };
  const reach = [...new Set([book.reference(start), book.reference(end - 1)])].join(" to ");
  const body = () => [
    h("p.count", reach),
    book.source.live && later("div.behind", () => wordsBehind(book, row, dimension)),
    later("div", speech),
  ];
  return start != null && (() => openPanel(`${row.voice}: ${dimension} ${row.value.toFixed(2)}`, body()));
}

export function bookOpeners(book) {
  const openers = Object.entries({
    evidence,
    leader,
    ties,
    genders,
    setting,
    scene,
    home,
    speech,
    cast,
    word,
    theme,
    arc,
  });
  return Object.fromEntries(openers.map(([name, opener]) => [name, (...given) => opener(book, ...given)]));
}
