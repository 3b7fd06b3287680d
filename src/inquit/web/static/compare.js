// Two annotators side by side, and settling their differences in the consensus.
import {
  button,
  checkbox,
  field,
  h,
  heading,
  keyHints,
  later,
  note,
  section,
  select,
} from "../../report/static/dom.js";
import { rowsOf, where } from "../../report/static/frame.js";
import { downloads } from "../../report/static/plates.js";
import { address, change, remember } from "../../report/static/shell.js";
import { dataTable } from "../../report/static/table.js";
import { count, label } from "../../report/static/words.js";
import { bench, centre, context } from "./bench.js";
import { corrector, undoKeys } from "./corrector.js";
import { keyed } from "./edit-quotation.js";
import { CONSENSUS, layerAddress } from "./team.js";

const isOpen = (row) => row.differs && !row.settled;
const answer = (value) =>
  value == null ? "–" : value.join(", ").replace(/(?<=\p{L})_(?=\p{L})/gu, " ") || h("i", "none");

function sideBySide(item, names) {
  const line = (row) =>
    h(
      "tr",
      { class: row.differs && "differs" },
      h("th", { scope: "row" }, label(row.field)),
      row.answers.map((value) => h("td", answer(value))),
      h("td", row.consensus == null && row.settled ? "settled" : answer(row.consensus)),
    );
  return h(
    "div.scroll",
    h(
      "table.sides",
      h(
        "thead",
        h(
          "tr",
          h("td"),
          [...names, "Consensus"].map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h("tbody", item.fields.map(line)),
    ),
  );
}

function difference(book, correct, items, names, params) {
  const wanted = items.findIndex((each) => each.item === params.item);
  const at =
    wanted < 0
      ? Math.max(
          0,
          items.findIndex((each) => each.fields.some(isOpen)),
        )
      : wanted;
  const item = items[at];
  const open = item.fields.filter(isOpen);
  const asked = open.find((row) => row.field === "parts") ?? open[0] ?? item.fields.find((row) => row.differs);
  const step = (by) => change({ item: items[Math.max(0, Math.min(at + by, items.length - 1))].item });
  const keys = { j: () => step(1), k: () => step(-1) };
  const onward = () =>
    remember({
      item:
        open.length > 1
          ? item.item
          : ([...items.slice(at + 1), ...items].find((each) => each !== item && each.fields.some(isOpen))?.item ??
            item.item),
    });
  const take = (name, side) =>
    keyed(
      keys,
      String(side + 1),
      () => correct("settle", { item: item.item, field: asked.field, take: name }, onward),
      h("span", `${name}: `, answer(asked.answers[side])),
    );
  const own =
    ["quotation", "passage"].includes(item.kind) &&
    h(
      "p.onward",
      h(
        "a",
        { href: layerAddress(CONSENSUS, { task: item.kind, sample: "(whole book)", item: item.start }) },
        "Neither: answer in the consensus →",
      ),
    );
  const answers = [
    sideBySide(item, names),
    h("h3", `${open.length ? "Settle" : "Settled; change"} the ${label(asked.field).toLowerCase()}`),
    h("div.options", names.map(take)),
    own,
    keyHints(["j k", "next, previous"], ["u", "undo"]),
  ];
  const left = items.filter((each) => each.fields.some(isOpen)).length;
  const position = `Difference ${count(at + 1)} of ${count(items.length)} · ${left ? `${count(left)} to settle` : "all settled"}`;
  const text =
    item.end > item.start ? context(book, item) : note("The annotators have corrected the cast in different ways.");
  return { node: bench(book, item, { position, text, answers, step, even: true }), keys };
}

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

async function compare(book, correct, params) {
  const team = await book.source.get("team");
  const people = rowsOf(team.annotators)
    .map((row) => row.annotator)
    .filter((name) => name !== CONSENSUS);
  if (people.length < 2)
    return note("Comparing takes two annotators. ", h("a.link", { href: address("annotate") }, "Choose an annotator."));
  const first = people.find((name) => name === params.first) ?? people[0];
  const others = people.filter((name) => name !== first);
  const names = [first, others.find((name) => name === params.second) ?? others[0]];
  const { items } = await book.source.get("differences", { annotators: names });
  const menu = (key, choices, at) =>
    field(
      label(key),
      select(
        choices.map((name) => [name, name]),
        names[at],
        (name) => change({ [key]: name, item: null }),
        { id: key },
      ),
    );
  const accept = button("Accept all that they agree on", () => correct("accept_agreed", { annotators: names }), {
    id: "accept",
  });
  const use = checkbox(
    "Use the consensus in the book’s results",
    team.used === CONSENSUS,
    (on) =>
      correct("use_layer", { annotator: on ? CONSENSUS : null }).catch((error) =>
        change({}).then(() => Promise.reject(error)),
      ),
    { id: "use" },
  );
  const shown = items.length
    ? difference(book, correct, items, names, params)
    : { node: note(`${names.join(" and ")} differ on nothing that both have answered.`) };
  const gold = h("a.button", { href: `?annotator=${CONSENSUS}${address("download")}` }, "Download the consensus");
  const node = h(
    "div.column.desk",
    heading("Compare"),
    h("div.controls", menu("first", people, 0), menu("second", others, 1), accept, use, h("span.tools", gold)),
    shown.node,
    section(
      [
        "Agreement ",
        h("small", `between ${names.join(" and ")}`),
        h("span.tools", downloads(book.source, "agreement", { annotators: names })),
      ],
      later("div", () => agreement(book, names)),
    ),
  );
  return { node, keys: { ...shown.keys, ...undoKeys(corrector(book, CONSENSUS)) }, mounted: centre };
}

export const compareView = (book, correct) => ({
  slug: "compare",
  title: "Compare",
  under: "annotate",
  render: (params) => compare(book, correct, params),
});
