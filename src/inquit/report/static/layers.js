// The layers that the reader can lay over the text.
//
// For a layer, `marks(book, rows, pickable)` gives what `typeset` wraps the words in, `margin` what stands beside a
// paragraph (`aside` on the other side), `legend` its key, and `about` what the sidebar says of one row.
import { facts, h, joined, link } from "./dom.js";
import { tally } from "./frame.js";
import { likelihood } from "./likelihood.js";
import { narration } from "./narration.js";
import { reported } from "./reported.js";
import { holds, overlaps, partsOf } from "./text.js";
import { capital, COMPONENTS, percent } from "./wording.js";

const UNDERLINED = ["A", "I", "DN"];
export const SETTINGS = { domestic: "at home", other: "elsewhere", ambiguous: "uncertain", trash: "not story" };
const SOURCES = { person: "a correction", gold: "the file’s annotations", llm: "a language model" };

const people = (book, names) => (names.length ? joined(names.map((name) => book.personLink(name))) : h("i", "nobody"));

function withMarks(text, part) {
  const marked = (start) => start >= 0 && /["“”‘’'«»]/.test(text.slice({ start, end: start + 1 }));
  return { ...part, start: part.start - marked(part.start - 1), end: part.end + marked(part.end) };
}

export const speech = {
  kind: "quotation",
  label: "Speakers",
  table: "quotations",
  marks(book, rows, pickable) {
    const spans = rows
      .flatMap(partsOf)
      .map((part) => withMarks(book.text, part))
      .sort((a, b) => a.row.depth - b.row.depth);
    const wrap = ({ row }) =>
      pickable(row, h("span.speech", { class: `${book.voice(row.speaker)} depth-${row.depth}` }));
    return [{ spans, wrap }];
  },
  margin(book, rows, paragraph, pickable) {
    const here = rows.filter((row) => partsOf(row).some((part) => overlaps(part, paragraph)));
    const turns = here.filter((row, at) => row.speaker !== here[at - 1]?.speaker).slice(0, 4);
    const name = (row) => [
      row.speaker ?? "unknown",
      row.doubtful && h("abbr", { title: "Less likely than not" }, " ?"),
    ];
    return turns.map((row) => pickable(row, h("span.speaker", { class: book.voice(row.speaker) }, name(row))));
  },
  legend(book, rows, chapter) {
    const speakers = tally(
      rows.map((row) => ({ ...row, name: row.speaker ?? "unknown" })),
      "name",
    );
    const line = ([name, own]) => {
      const title = `${name}, ${book.chapterName(chapter)}`;
      const open = book.openers.quotations({ title, speaker: own[0].speaker, chapter: chapter.chapter });
      const share = h("span.meter", { "--share": own.length / speakers[0][1].length });
      return h(
        "li",
        { class: book.voice(own[0].speaker) },
        book.personLink(own[0].speaker),
        share,
        link(String(own.length), open),
      );
    };
    return speakers.length ? h("ol.ranking", speakers.map(line)) : h("p.legend", "Nobody speaks in this chapter.");
  },
  title: (row) => ({ letter: "Letter", message: "Message", thought: "Thought" })[row.medium] ?? "Quotation",
  about(book, row) {
    const others = (row.alternatives ?? []).filter(
      (each) => each.character !== row.speaker && each.probability >= 0.01,
    );
    const chance = ({ character, probability }) => h("div.chance", book.personLink(character), likelihood(probability));
    return facts(
      [
        "Speaker",
        row.source in SOURCES
          ? book.personLink(row.speaker)
          : chance({ character: row.speaker, probability: row.confidence }),
      ],
      row.source in SOURCES ? ["From", SOURCES[row.source]] : others.length && ["Or else", others.map(chance)],
      ["Addressees", people(book, row.addressees)],
      ["Mentions", people(book, row.mentions)],
      row.type && ["Type", [row.type, row.cue && `: “${row.cue}”`]],
    );
  },
};

const mentions = {
  kind: "mention",
  label: "Mentions",
  table: "mentions",
  marks(book, rows, pickable) {
    const wrap = (row) => {
      const gloss = row.kind !== "name" && row.character;
      return pickable(
        row,
        h("span.mention", { class: book.voice(row.character), title: row.character, "data-gloss": gloss }),
      );
    };
    return [{ spans: rows, wrap }];
  },
  legend: () => h("p.legend", "Each is underlined with dots. A pronoun or a description is followed by whom it means."),
  title: () => "Mention",
  about: (book, row) =>
    facts(["Means", book.personLink(row.character)], ["Kind", row.kind], row.role && ["Follows", `the ${row.role}`]),
};

const components = {
  kind: "evidence",
  label: "Components",
  table: "evidence",
  identify: (row) => `${row.start}-${row.component}-${row.character}`,
  marks(book, rows, pickable) {
    const tip = (row) => `${COMPONENTS[row.component]}: ${row.character}`;
    const lines = rows.filter((row) => UNDERLINED.includes(row.component));
    const ends = rows
      .map((row) => ({ start: row.end - 1, end: row.end, row }))
      .sort((a, b) => a.row.start - b.row.start);
    const code = ({ row }) => h("span.code", { "data-code": row.component, title: tip(row) });
    return [
      {
        spans: lines,
        wrap: (row) => pickable(row, h("span.evidence", { "data-code": row.component, title: tip(row) })),
      },
      { spans: ends, wrap: (end) => pickable(end.row, code(end)) },
    ];
  },
  legend: () =>
    h(
      "p.legend",
      Object.entries(COMPONENTS).map(([code, name]) => h("span", h("b", { "data-code": code }, code), ` ${name}`)),
    ),
  title: (row) => `${COMPONENTS[row.component]} (${row.component})`,
  about: (book, row) =>
    facts(
      ["Counts for", book.personLink(row.character)],
      row.counterpart && ["With", book.personLink(row.counterpart)],
    ),
};

const setting = {
  kind: "passage",
  label: "Setting",
  table: "passages",
  marks: (book, rows, pickable) => [
    {
      spans: rows.filter((row) => row.setting),
      wrap: (row) => pickable(row, h("span.setting", { class: `setting-${row.setting}` })),
    },
  ],
  aside(book, rows, paragraph, pickable) {
    const text = (row) => [
      SETTINGS[row.setting],
      !row.label && row.setting !== "trash" && h("small", percent(row.domestic)),
    ];
    const here = rows.filter((row) => row.setting && holds(paragraph, row.start));
    return here.map((row) => pickable(row, h("span.place-name", { class: `setting-${row.setting}` }, text(row))));
  },
  legend: () =>
    h("p.legend", "Passages set at home are shaded. The figure in the margin is the chance that a passage is."),
  title: (row) => capital(SETTINGS[row.setting] ?? "passage"),
  about: (book, row) =>
    facts(
      row.domestic != null && ["Domestic", likelihood(row.domestic)],
      row.trash != null && ["Not story", likelihood(row.trash)],
      row.label && ["Labelled", row.label],
    ),
};

/** Outermost first. */
export const LAYERS = [narration, setting, reported, speech, mentions, components];
export const LAYER_MENU = [speech, reported, narration, mentions, components, setting];
