// One character: their names, their speech, who talks to and about them, and the evidence for each count.
import { badges } from "./cast.js";
import { characterisation } from "./characterisation.js";
import { menu } from "./controls.js";
import { h, later, link, note, Refusal, section } from "./dom.js";
import { rowsOf, tally, where } from "./frame.js";
import { ADDRESSED } from "./open-people.js";
import { passageList, whoSpeaks } from "./passages.js";
import { panelList } from "./panels.js";
import { dataTable } from "./table.js";
import { COMPONENTS, count, plural } from "./wording.js";

const PARTNERS = 6;

export function figure(value, name, open) {
  const printed = typeof value === "number" ? count(value) : value;
  return h("div", h("dt", name), h("dd", value === 0 ? printed : link(printed, open)));
}

/** The people in `groups`, ranked. `linkTo(name)` gives the title of their passages, and what opens them. */
function partners(book, title, groups, linkTo) {
  const most = groups[0]?.[1].length;
  const line = ([name, rows]) => {
    const [heading, open] = linkTo(name);
    const number = link(count(rows.length), open, { "aria-label": `${heading}: ${rows.length}` });
    return h("li", book.personLink(name), h("span.meter", { "--share": rows.length / most }), number);
  };
  const rest = groups.slice(PARTNERS);
  const more = rest.length > 0 && h("details", h("summary", `${rest.length} more`), h("ol.ranking", rest.map(line)));
  const ranking = groups.length ? [h("ol.ranking", groups.slice(0, PARTNERS).map(line)), more] : note("Nobody.");
  return h("div", h("h3", title), ranking);
}

function address(book, name, quotations) {
  const spoken = (speaker, addressee) => {
    const title = `${speaker} to ${addressee}`;
    return [title, book.openers.quotations({ title, speaker, addressees: addressee })];
  };
  const hearers = tally(where(quotations, { speaker: name }), "addressees");
  const speakers = tally(where(quotations, { addressees: name }), "speaker");
  return [
    h("p.explanation", "In turns of speech."),
    h(
      "div.grid",
      partners(book, "Speaks to", hearers, (other) => spoken(name, other)),
      partners(book, "Is spoken to by", speakers, (other) => spoken(other, name)),
    ),
  ];
}

/** The character's ties in the discussion network, with the same choice of talk as the Networks page has. */
async function discussion(book, name, params) {
  const control = menu(book, book.talk, params);
  const talk = typeof control.values.talk === "string" ? control.values.talk : null;
  const links = await book.spans("discussion", { address: ADDRESSED[talk] });
  const said = (source, target) => {
    const open = book.openers.ties({ source, target }, null, { kind: "discussion", talk });
    return [`${source} on ${target}`, open];
  };
  const subjects = tally(where(links, { source: name }), "target");
  const speakers = tally(where(links, { target: name }), "source");
  return [
    h("p.explanation", "In sentences. Direct address is speech about the person who is spoken to, as in “you know”."),
    h("div.controls", control.node),
    h(
      "div.grid",
      partners(book, "Speaks about", subjects, (other) => said(name, other)),
      partners(book, "Is spoken about by", speakers, (other) => said(other, name)),
    ),
  ];
}

async function aliases(book, person) {
  const uses = new Map(tally(await book.spans("names", { character: person.name }), "alias"));
  const entry = (alias) => {
    const rows = uses.get(alias) ?? [];
    const open = book.openers.alias({ character: person.name, alias });
    return h(
      "li",
      h("span", alias),
      rows.length > 0 && link(count(rows.length), open),
      book.editors.alias?.(person, alias),
    );
  };
  return h("ul.names", [...new Set([...uses.keys(), ...person.aliases])].map(entry));
}

async function relatives(book, person) {
  if (!book.source.has("table/relations", {})) return note("This report does not hold them. The workbench does.");
  const theirs = where(rowsOf(await book.source.get("table/relations", {})), { other: person.name });
  const closeness = Object.keys(book.kinTerms);
  theirs.sort((a, b) => closeness.indexOf(a.relation) - closeness.indexOf(b.relation));
  const editor = book.editors.kin?.(person);
  const columns = [
    { name: "character", label: "Relative", cell: (row) => book.personLink(row.character) },
    { name: "term", label: "Is their", cell: editor?.menu },
    { name: "confidence", format: "percent" },
    { name: "passages" },
  ];
  const opener = (row, column) => column === "passages" && book.openers.relation(row);
  return [theirs.length ? dataTable(theirs, columns, { opener }) : note("No relative was found."), editor?.node];
}

async function components(book, name) {
  const evidence = await book.spans("evidence", { character: name });
  const entry = ([component, title]) =>
    figure(
      where(evidence, { component }).length,
      `${title} (${component})`,
      book.openers.evidence({ character: name, component }),
    );
  return h("dl.figures", Object.entries(COMPONENTS).map(entry));
}

export async function characterPage(book, params) {
  const person = book.answeringTo(params.name);
  if (!person) throw new Refusal(`Nobody in the cast is called ${params.name}.`);
  const quotations = await book.spans("quotations");
  const own = where(quotations, { speaker: person.name });
  const panels = panelList(book, book.character_panels, { character: person.name });
  const open = (column) => book.openers.cast(person, column);
  const labels = book.labels.filter((key) => person[key] != null).map((key) => ` · ${key}: ${person[key]}`);
  const node = h(
    "div.column.wide",
    h(
      "header.title",
      h("h1", person.name, badges(book, person)),
      h(
        "p.intro",
        person.gender === "unknown" ? "gender unknown" : person.gender,
        " · ",
        link(plural(person.mentions, "mention"), open("mentions")),
        " · ",
        link(plural(person.quotations, "quotation"), open("quotations")),
        labels,
      ),
      book.editors.character?.(person),
    ),
    section(
      "Names",
      later("div", () => aliases(book, person)),
    ),
    section(
      "Evidence",
      later("div.reserved", () => components(book, person.name)),
    ),
    person.kind !== "group" &&
      section(
        "Kin",
        later("div", () => relatives(book, person)),
      ),
    section("Characterisation", characterisation(book, person.name, params)),
    section("Address", address(book, person.name, quotations)),
    section("Discussion", await discussion(book, person.name, params)),
    panels.nodes,
    own.length > 0 && section("Speech", passageList(book, own, whoSpeaks, 5)),
  );
  return { node, mounted: panels.drawAll };
}
