// The part of a character's page that says how they are drawn: what they do, undergo, are and have.
import { menu } from "./controls.js";
import { h, later, link, note } from "./dom.js";
import { rowsOf, tally, where } from "./frame.js";
import { ROLES, worded } from "./open-traits.js";
import { count } from "./wording.js";

const SHOWN = 12;
const SAYERS = { narrator: "The narrator", self: "Themselves", others: "Other characters" };

function entry(label, number, open) {
  return h("li", h("span", label), link(count(number), open, { "aria-label": `${label}: ${number}` }));
}

/** The words of one role, the commonest first. `wanted` is what all the rows have in common. */
function wordsOf(book, rows, wanted) {
  const words = tally(
    rows.map((row) => ({ ...row, label: worded(row) })),
    "label",
  );
  const line = ([label, uses]) => {
    const { word, negated } = uses[0];
    return entry(label, uses.length, book.openers.traits({ ...wanted, word, negated }));
  };
  const rest = words.slice(SHOWN);
  const fillRest = ({ target }) => target.children.length === 1 && target.append(h("ul.names", rest.map(line)));
  return h(
    "div.traits",
    h("h3", ROLES[wanted.role], " ", link(count(rows.length), book.openers.traits(wanted))),
    h("ul.names", words.slice(0, SHOWN).map(line)),
    rest.length > 0 && h("details", { ontoggle: fillRest }, h("summary", `${count(rest.length)} more`)),
  );
}

async function distinctive(book, character) {
  if (!book.source.has("table/distinctive_traits", {})) return null;
  const rows = where(rowsOf(await book.source.get("table/distinctive_traits")), { group: character });
  const line = (row) => {
    const { role, word, negated } = row;
    const label = `${ROLES[role].toLowerCase()}: ${worded(row)}`;
    return entry(label, row.count, book.openers.traits({ character, role, word, negated }));
  };
  return rows.length > 0 && h("div.traits", h("h3", "More than other characters"), h("ul.names", rows.map(line)));
}

/** The menu of who says it: the three kinds of speaker, and then each other character who does. */
function sayerMenu(book, rows, params) {
  const others = tally(where(rows, { said_by: "others" }), "speaker").map(([name]) => [name, name]);
  const choices = [[null, "Anybody"], ...Object.entries(SAYERS), ...others];
  const { node, values } = menu(book, { name: "said_by", label: "Said by", choices }, params);
  const chosen = typeof values.said_by === "string" ? values.said_by : undefined;
  const isKind = chosen === undefined || Object.hasOwn(SAYERS, chosen);
  return { node, wanted: isKind ? { said_by: chosen } : { said_by: "others", speaker: chosen }, chosen };
}

export function characterisation(book, character, params) {
  return later("div", async () => {
    const all = await book.spans("traits", { character });
    if (!all.length) return note("Nothing is said of them that could be counted.");
    const sayer = sayerMenu(book, all, params);
    const roles = Object.keys(ROLES).map((role) => {
      const wanted = { character, role, ...sayer.wanted };
      const rows = where(all, wanted);
      return rows.length > 0 && wordsOf(book, rows, wanted);
    });
    const marked = !sayer.chosen && (await distinctive(book, character));
    return [h("div.controls", sayer.node), marked, roles.some(Boolean) ? roles : note("They say nothing of this kind.")];
  });
}
