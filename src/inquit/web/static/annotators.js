// Choosing an annotator, and the samples that annotators work on.
import { button, checkbox, field, form, h, heading, note, section } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { address, refresh, say } from "../../report/static/shell.js";
import { dataTable } from "../../report/static/table.js";
import { plural } from "../../report/static/wording.js";
import { send } from "./api.js";
import { ask, textInput } from "./dialogs.js";

export const CONSENSUS = "consensus";

export const layerAddress = (name, slug = "annotate", params = {}) =>
  `?annotator=${encodeURIComponent(name)}${address(slug, params)}`;

function newAnnotator() {
  const name = textInput("", { id: "annotator" });
  let shown = false;
  const begin = async () =>
    location.assign(layerAddress((await send("api/annotators", { name: name.value, hide_model: !shown })).name));
  const controls = [
    field("Your name", name),
    h("button.primary", "Begin"),
    checkbox("Show me the model’s answers", false, (on) => (shown = on)),
  ];
  return form(begin, h("div.controls.begin", controls));
}

function drawSample(correct) {
  const number = (value) => textInput(value, { type: "number", min: 0 });
  const [name, quotations, passages, seed] = [textInput("Sample"), number("50"), number("50"), number("0")];
  const chapters = textInput("", { required: false, placeholder: "All, or such as I-III or Chapter 1-3" });
  const draw = () =>
    correct("draw_sample", {
      name: name.value,
      quotations: quotations.valueAsNumber,
      passages: passages.valueAsNumber,
      seed: seed.valueAsNumber,
      chapters: chapters.value.trim() || null,
    });
  ask(
    "Draw a sample at random",
    [
      ["Name", name],
      ["Quotations", quotations],
      ["Passages", passages],
      ["Chapters", chapters],
      ["Seed", seed],
    ],
    "Draw",
    draw,
  );
}

export function takeLog(book) {
  const take = async () => {
    const { added } = await send("api/log", input.files[0]).finally(() => (input.value = ""));
    await book.reload();
    await refresh();
    say(`Took in ${plural(added, "new record")}.`);
  };
  const input = h("input", { type: "file", hidden: true, accept: ".jsonl", onchange: take });
  return section(
    "From another computer",
    h("p", "A colleague saves their corrections and annotations from the Download page of their copy of the book."),
    button("Take in their file…", () => input.click()),
    input,
  );
}

async function team(book, correct) {
  const answer = await book.source.get("team");
  const [people, samples] = [rowsOf(answer.annotators), rowsOf(answer.samples)];
  const columns = [
    { name: "annotator" },
    { name: "hide_model", label: "Model’s answers", cell: (row) => (row.hide_model ? "never shown" : "has seen them") },
    ...["quotations", "passages", "spans"].map((name) => ({ name })),
    {
      name: "open",
      label: "",
      cell: (row) =>
        h("a.button", { href: layerAddress(row.annotator), "aria-label": `Continue as ${row.annotator}` }, "Continue"),
    },
  ];
  const comparable = people.filter((row) => row.annotator !== CONSENSUS).length > 1;
  return h(
    "div.column",
    heading(
      "Annotate",
      "Each annotator works alone, blind to the others, and leaves the book’s own results as they are. " +
        "Afterwards you compare their answers and reach a consensus.",
    ),
    section("Annotators", people.length > 0 && dataTable(people, columns), newAnnotator()),
    section(
      "Samples",
      samples.length
        ? dataTable(
            samples,
            ["sample", "kind", "items"].map((name) => ({ name })),
          )
        : note("With no sample, annotators work through the whole book."),
      h(
        "p.onward",
        button("Draw a sample…", () => drawSample(correct)),
      ),
    ),
    section(
      "Consensus",
      comparable
        ? h("p", h("a.button.primary", { href: address("compare") }, "Compare annotators"))
        : note("Comparing takes two annotators."),
      answer.used && h("p", `The book’s results use the answers of: ${answer.used}.`),
    ),
    takeLog(book),
  );
}

export const annotatorsView = (book, correct) => ({ slug: "annotate", title: "Annotate", render: () => team(book, correct) });
