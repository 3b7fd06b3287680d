// Two annotators side by side: their agreement, their differences, and the consensus.
import { button, checkbox, field, h, heading, later, note, section, select } from "../../report/static/dom.js";
import { rowsOf, where } from "../../report/static/frame.js";
import { downloads } from "../../report/static/panels.js";
import { address, change, refresh } from "../../report/static/shell.js";
import { dataTable } from "../../report/static/table.js";
import { label } from "../../report/static/wording.js";
import { centre } from "./item-page.js";
import { corrector, undoKeys } from "./corrector.js";
import { differences } from "./differences.js";
import { CONSENSUS } from "./annotators.js";

/** A row for each field: the pair's agreement, then each one's with the model. */
async function agreement(book, annotators) {
  const rows = rowsOf(await book.source.get("table/agreement", { annotators }));
  const withModel = (field, name) => where(rows, { field, between: `${name} and model` })[0]?.alpha;
  const pairs = where(rows, { between: "all annotators" }).map((row) => ({
    ...row,
    ...annotators.map((name) => withModel(row.field, name)),
  }));
  const interval = ({ low, high }) =>
    low == null ? "–" : `${low.toFixed(2)} to ${high.toFixed(2)}`.replaceAll("-", "−");
  const columns = [
    { name: "field", format: "words" },
    { name: "items" },
    { name: "agreed", format: "percent" },
    { name: "alpha", hint: "Krippendorff’s alpha" },
    { name: "low", label: "Interval", cell: interval },
    ...annotators.map((name, at) => ({
      name: String(at),
      label: `${name} and the model`,
      hint: "Krippendorff’s alpha",
    })),
  ];
  return dataTable(pairs, columns);
}

function agreementSection(book, annotators) {
  const tools = h("span.tools", downloads(book.source, "agreement", { annotators }));
  const table = later("div", () => agreement(book, annotators));
  return section(["Agreement ", h("small", `between ${annotators.join(" and ")}`), tools], table);
}

function annotatorMenu(key, people, current) {
  const choices = people.map((name) => [name, name]);
  const choose = (name) => change({ [key]: name, item: null });
  return field(label(key), select(choices, current, choose));
}

function consensusControls(correct, annotators, used) {
  const use = async (on) => {
    try {
      await correct("use_layer", { annotator: on ? CONSENSUS : null });
    } catch (error) {
      await refresh(); // puts the tick back
      throw error;
    }
  };
  return [
    button("Accept all that they agree on", () => correct("accept_agreed", { annotators }), { id: "accept" }),
    checkbox("Use the consensus in the book’s results", used === CONSENSUS, use, { id: "use" }),
    h("span.tools", h("a.button", { href: `?annotator=${CONSENSUS}${address("download")}` }, "Download the consensus")),
  ];
}

async function compare(book, correct, params) {
  const team = await book.source.get("team");
  const layers = rowsOf(team.annotators).map((row) => row.annotator);
  const people = layers.filter((name) => name !== CONSENSUS);
  if (people.length < 2) return note("Comparing takes two annotators.");
  const first = people.find((name) => name === params.first) ?? people[0];
  const others = people.filter((name) => name !== first);
  const second = others.find((name) => name === params.second) ?? others[0];
  const annotators = [first, second];
  const { items } = await book.source.get("differences", { annotators });
  const { node, keys } = differences(book, correct, items, annotators, params);
  const menus = [annotatorMenu("first", people, first), annotatorMenu("second", others, second)];
  const controls = h("div.controls", menus, consensusControls(correct, annotators, team.used));
  return {
    node: h("div.column.task", heading("Compare"), controls, node, agreementSection(book, annotators)),
    keys: { ...keys, ...undoKeys(corrector(book, CONSENSUS)) },
    mounted: centre,
  };
}

export const compareView = (book, correct) => ({
  slug: "compare",
  title: "Compare",
  under: "annotate",
  render: (params) => compare(book, correct, params),
});
