// Annotators side by side: their differences, the gold, and their agreement.
import { button, checkbox, field, h, heading, later, note, section, select } from "../../report/static/dom.js";
import { rowsOf, where } from "../../report/static/frame.js";
import { downloads } from "../../report/static/panels.js";
import { change, refresh } from "../../report/static/shell.js";
import { dataTable } from "../../report/static/table.js";
import { CONSENSUS, layerAddress } from "./annotators.js";
import { fieldName } from "./answer-wording.js";
import { corrector, undoKeys } from "./corrector.js";
import { differences } from "./differences.js";
import { goldSection } from "./gold.js";
import { centre } from "./item-page.js";

const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** A row for each field: the annotators' agreement, then each one's with the model. */
async function agreement(book, annotators) {
  const rows = rowsOf(await book.source.get("table/agreement", { annotators }));
  const withModel = (field, name) => where(rows, { field, between: `${name} and model` })[0]?.alpha;
  const pairs = where(rows, { between: "all annotators" }).map((row) => ({
    ...row,
    ...annotators.map((name) => withModel(row.field, name)),
  }));
  const twoPlaces = (value) => value?.toFixed(2).replace("-", "−") ?? "–";
  const interval = ({ low, high }) => (low == null ? "–" : `${twoPlaces(low)} to ${twoPlaces(high)}`);
  const columns = [
    { name: "field", cell: (row) => fieldName(row.field) },
    { name: "items" },
    { name: "agreed", format: "percent" },
    { name: "alpha", hint: "Krippendorff’s alpha", cell: (row) => twoPlaces(row.alpha) },
    { name: "low", label: "Interval", cell: interval },
    ...annotators.map((name, at) => ({
      name: String(at),
      label: `${name} and the model`,
      hint: "Krippendorff’s alpha",
      cell: (row) => twoPlaces(row[at]),
    })),
  ];
  return dataTable(pairs, columns);
}

/** `people` are the rows of the annotators, and `aligned` the names that were taken to mean one person. */
function agreementSection(book, people, aligned) {
  const annotators = people.map((row) => row.annotator);
  const tools = h("span.tools", downloads(book.source, "agreement", { annotators }));
  const table = later("div", () => agreement(book, annotators));
  const notBlind = people.filter((row) => !row.hide_model).map((row) => row.annotator);
  const notes = aligned.map(([who, name, common]) => `${who}’s ${name} is taken to be ${common}.`);
  if (notBlind.length) notes.unshift(`${listed(notBlind)} saw the model’s answers.`);
  const title = ["Agreement ", h("small", `between ${listed(annotators)}`), tools];
  return section(title, table, notes.length > 0 && h("p.advice", notes.join(" ")));
}

/** With three or more annotators: everyone or any two, and for two, settling whatever they agree on. */
function pairControls(correct, everyone, compared) {
  if (everyone.length < 3) return null;
  const pairs = everyone.flatMap((first, at) => everyone.slice(at + 1).map((second) => [first, second]));
  const current = pairs.findIndex((pair) => compared.length === 2 && pair.every((name) => compared.includes(name)));
  const choices = [[-1, "Everyone"], ...pairs.map((pair, at) => [at, listed(pair)])];
  const choose = (at) => {
    const [first, second] = pairs[at] ?? [];
    return change({ first, second, item: null, field: null, neither: null });
  };
  const accept = () => correct("accept_agreed", { annotators: compared });
  return [
    field("Compare", select(choices, current, choose, { id: "compared" })),
    current >= 0 && button("Accept all that these two agree on", accept, { id: "accept" }),
  ];
}

function useControl(correct, used) {
  const use = async (on) => {
    try {
      await correct("use_layer", { annotator: on ? CONSENSUS : null });
    } catch (error) {
      await refresh(); // puts the tick back
      throw error;
    }
  };
  return checkbox("Use the consensus in the book’s results", used === CONSENSUS, use, { id: "use" });
}

async function compare(book, correct, params) {
  const team = await book.source.get("team");
  const everyone = rowsOf(team.annotators).filter((row) => row.annotator !== CONSENSUS);
  if (everyone.length < 2) return note("Comparing takes two annotators.");
  const pair = everyone.filter((row) => [params.first, params.second].includes(row.annotator));
  const people = pair.length === 2 ? pair : everyone;
  const namesOf = (rows) => rows.map((row) => row.annotator);
  const annotators = namesOf(people);

  const correctConsensus = corrector(book, CONSENSUS);
  const found = await book.source.get("differences", { annotators });
  const { node, keys } = await differences(book, correctConsensus, found, annotators, params);
  const controls = h(
    "div.controls",
    pairControls(correctConsensus, namesOf(everyone), annotators),
    useControl(correct, team.used),
  );
  const gold = goldSection(book, CONSENSUS);
  gold.append(h("p.onward", h("a", { href: layerAddress(CONSENSUS, "download") }, "As PDNC, TEI or another format →")));
  const agreed = agreementSection(book, people, found.aligned);
  return {
    node: h("div.column.task", heading("Compare"), controls, node, gold, agreed),
    keys: { ...keys, ...undoKeys(correctConsensus) },
    mounted: centre,
  };
}

export const compareView = (book, correct) => ({
  slug: "compare",
  title: "Compare",
  under: "annotate",
  render: (params) => compare(book, correct, params),
});
