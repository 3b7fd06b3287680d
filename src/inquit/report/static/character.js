// One character: their names, their speech, who talks to and about them, and the evidence for each count.
import { badges } from "./cast.js";
import { h, later, link, note, Refusal, section } from "./dom.js";
import { tally, where } from "./frame.js";
import { opening, passageList, whoSpeaks } from "./passages.js";
import { panelList } from "./panels.js";
import { COMPONENTS, count, plural } from "./wording.js";

const PARTNERS = 6;

export function figure(value, name, open) {
  const printed = typeof value === "number" ? count(value) : value;
  return h("div", h("dt", name), h("dd", value === 0 ? printed : link(printed, open)));
}

function partners(book, title, groups, heading) {
  const most = groups[0]?.[1].length;
  const line = ([name, rows]) =>
    h(
      "li",
      book.personLink(name),
      h("span.meter", { "--share": rows.length / most }),
      link(
        count(rows.length),
        opening(book, heading(name), () => rows, whoSpeaks),
        {
          "aria-label": `${heading(name)}: ${rows.length}`,
        },
      ),
    );
  const rest = groups.slice(PARTNERS);
  const more = rest.length > 0 && h("details", h("summary", `${rest.length} more`), h("ol.ranking", rest.map(line)));
  return h(
    "div",
    h("h3", title),
    groups.length ? [h("ol.ranking", groups.slice(0, PARTNERS).map(line)), more] : note("Nobody."),
  );
}

function talk(book, name, quotations) {
  const own = where(quotations, { speaker: name });
  const about = (row) => row.mentions.filter((other) => !row.addressees.includes(other));
  const absent = quotations.map((row) => ({ ...row, about: about(row) }));
  return h(
    "div.grid",
    partners(book, "Speaks to", tally(own, "addressees"), (other) => `${name} to ${other}`),
    partners(
      book,
      "Is spoken to by",
      tally(where(quotations, { addressees: name }), "speaker"),
      (other) => `${other} to ${name}`,
    ),
    partners(book, "Speaks about", tally(where(absent, { speaker: name }), "about"), (other) => `${name} on ${other}`),
    partners(
      book,
      "Is spoken about by",
      tally(where(absent, { about: name }), "speaker"),
      (other) => `${other} on ${name}`,
    ),
  );
}

async function aliases(book, person) {
  const uses = new Map(tally(await book.spans("names", { character: person.name }), "alias"));
  const entry = (alias) => {
    const rows = uses.get(alias) ?? [];
    const open = opening(book, `“${alias}”`, () => rows);
    return h(
      "li",
      h("span", alias),
      rows.length > 0 && link(count(rows.length), open),
      book.editors.alias?.(person, alias),
    );
  };
  return h("ul.names", [...new Set([...uses.keys(), ...person.aliases])].map(entry));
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

export async function characterPage(book, { name }) {
  const person = book.person(name) ?? book.cast.find((each) => each.aliases.includes(name));
  if (!person) throw new Refusal(`Nobody in the cast is called ${name}.`);
  const quotations = await book.spans("quotations");
  const own = where(quotations, { speaker: person.name });
  const panels = panelList(book, book.character_panels, { character: person.name });
  const open = (column) => book.openers.cast(person, column);
  const labels = book.labels.filter((key) => person[key] != null).map((key) => ` · ${key}: ${person[key]}`);
  const node = h(
    "div.column.wide",
    h(
      "header.title",
      h("h1", person.name, badges(person)),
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
    section("Talk", talk(book, person.name, quotations)),
    panels.nodes,
    own.length > 0 && section("Speech", passageList(book, own, whoSpeaks, 5)),
  );
  return { node, mounted: panels.drawAll };
}
