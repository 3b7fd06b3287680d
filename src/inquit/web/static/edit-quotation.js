// The answers for one quotation, each changed with a key or a click.
import { button, facts, h, keyHints, link, select } from "../../report/static/dom.js";
import { likelihood, partsOf } from "../../report/static/layers.js";
import { paragraphsOf } from "../../report/static/passages.js";
import { overlaps } from "../../report/static/text.js";
import { selectedSpan } from "../../report/static/typeset.js";
import { adding } from "./corrector.js";
import { pickPerson } from "./dialogs.js";

const CANDIDATES = 6;
const NEARNESS = 400;
const CLAUSE = /(?=\p{L})(?:(?:Mrs?|Dr|St)\.|(?!--)[^.,;:!?“”"—()])+(?<![\s‘'])/gu;
const TYPES = ["explicit", "pronominal", "implicit"];
const rankings = new Map();

/** The model's ranking of a quotation's speakers. It is remembered, so that a correction does not reorder the keys. */
function ranking(row) {
  if (row.source !== "person" && row.alternatives?.length) rankings.set(row.id, row.alternatives);
  return rankings.get(row.id) ?? [];
}

/** Who is named or speaks most, and nearest, among the other `rows`. */
export function nearby(row, rows) {
  const scores = new Map();
  for (const each of rows.filter((other) => !overlaps(other, row))) {
    for (const name of [each.speaker ?? each.character, ...(each.addressees ?? [])].filter(Boolean)) {
      scores.set(name, (scores.get(name) ?? 0) + 1 / (NEARNESS + Math.abs(each.start - row.start)));
    }
  }
  return [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a));
}

/** The `ranked` names and those nearby, and `current` if they leave it out. */
export function candidates(book, ranked, near, current) {
  const names = [...new Set([...ranked.slice(0, CANDIDATES - 1), ...near])]
    .filter((name) => book.person(name))
    .slice(0, CANDIDATES);
  return current == null || names.includes(current) ? names : [...names, current];
}

export const speakersFor = (book, row, rows) =>
  candidates(
    book,
    ranking(row).map((each) => each.character),
    nearby(row, rows),
    row.speaker,
  );

/** A button that has a key of its own. `keys` collects the keys. */
export function keyed(keys, key, act, content, attributes = {}) {
  keys[key] = act;
  return button([h("kbd", key), content], act, { class: "option", ...attributes });
}

export function speakerOptions(book, row, names, keys, set, correct) {
  const chance = (name) => ranking(row).find((each) => each.character === name)?.probability;
  const choice = (name, key) => {
    const chosen = name === row.speaker && (name != null || row.source === "person");
    const content = [
      h("span", name ?? h("i", "Unknown"), chosen && " ✓"),
      chance(name) != null && likelihood(chance(name)),
    ];
    return keyed(keys, key, () => set({ speaker: name }), content, {
      id: `speaker-${key}`,
      "aria-pressed": String(chosen),
    });
  };
  const other = () => pickPerson(book, "Who speaks?", (speaker) => set({ speaker }), adding(correct));
  return h(
    "div.options",
    { role: "group", "aria-label": "Speaker" },
    names.map((name, at) => choice(name, String(at + 1))),
    keyed(keys, "s", other, h("span", "Someone else…")),
    choice(null, "0"),
  );
}

/** A set of people. Picking somebody who is in it takes them out. */
function people(book, row, name, { key, title, first }, keys, set, correct) {
  const toggle = (person) =>
    set({ [name]: row[name].includes(person) ? row[name].filter((each) => each !== person) : [...row[name], person] });
  const pick = () =>
    pickPerson(book, title, toggle, { ...adding(correct), first: [...row[name], ...first], ticked: row[name] });
  const chip = (person) =>
    h(
      "li",
      person,
      link("×", () => toggle(person), { "aria-label": `Remove ${person} from the ${name}` }),
    );
  keys[key] = pick;
  return h(
    "ul.names",
    row[name].map(chip),
    h("li.adder", link([h("kbd", key), " add"], pick, { class: "link key", "aria-label": `Add to the ${name}` })),
  );
}

/** The clauses of narration that touch the quotation, any of which may be its cue. */
function likelyCues(book, row) {
  const parts = partsOf(row);
  const clause = (start, end, at) => book.text.find(CLAUSE, { start, end }).at(at);
  const after = parts.map((part, at) =>
    clause(part.end + 1, Math.min(parts[at + 1]?.start ?? Infinity, paragraphsOf(book, part).at(-1).end), 0),
  );
  return [...after, clause(paragraphsOf(book, parts[0])[0].start, parts[0].start, -1)].filter(Boolean);
}

/** The selected words become the cue; with none selected, each likely one in turn, and then none. */
function nextCue(book, row) {
  const likely = likelyCues(book, row);
  const cue =
    selectedSpan(book.text, document.body) ?? likely[likely.findIndex((each) => book.text.plain(each) === row.cue) + 1];
  return cue ? [cue.start, cue.end] : null;
}

export function quotationForm(book, correct, row, rows) {
  const names = speakersFor(book, row, rows);
  const set = (answers) => correct("set_quotation", { ids: row.id, ...answers });
  const keys = {
    t: () => set({ type: TYPES[(TYPES.indexOf(row.type) + 1) % TYPES.length] }),
    c: () => set({ cue: nextCue(book, row) }),
  };
  const cue = link([h("kbd", "c"), row.cue ? " change" : " set"], keys.c, {
    class: "link key",
    "aria-label": "Set the cue to the selected words, or the next likely ones",
  });
  const types = [[null, "not set"], ...TYPES.map((type) => [type, type])];
  const node = [
    h("h3", "Speaker"),
    speakerOptions(book, row, names, keys, set, correct),
    facts(
      [
        "Addressees",
        people(book, row, "addressees", { key: "a", title: "Who is spoken to?", first: names }, keys, set, correct),
      ],
      [
        "Mentions",
        people(book, row, "mentions", { key: "m", title: "Who is referred to?", first: names }, keys, set, correct),
      ],
      [
        "Type",
        [select(types, row.type, (type) => set({ type }), { id: "type", "aria-label": "Type" }), " ", h("kbd", "t")],
      ],
      [
        "Cue",
        [
          row.cue && [`“${row.cue}” `, link("×", () => set({ cue: null }), { "aria-label": "Remove the cue" }), " "],
          cue,
        ],
      ],
    ),
  ];
  return { node, keys };
}

export function quotationEditor(book, correct, row, rows) {
  const { node, keys } = quotationForm(book, correct, row, rows);
  const actions = h(
    "div.options.inline",
    keyed(keys, "y", () => correct("confirm_quotation", { ids: row.id }), "All is right"),
    keyed(keys, "x", () => correct("remove_quotation", { ids: row.id }), "Not speech"),
  );
  return { node: [node, actions, keyHints(["j k", "next, previous"], ["u", "undo"])], keys };
}
