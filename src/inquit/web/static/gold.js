// The gold to download: the answers of the consensus or of one annotator, and none of the model's.
import { h, later, section } from "../../report/static/dom.js";
import { plural } from "../../report/static/wording.js";
import { CONSENSUS } from "./annotators.js";
import { withOptions } from "./api.js";

const KINDS = { quotation: "Quotations", passage: "Passages", span: "Components" };

function line(layer, kind, number) {
  const file = (type, text) => {
    const href = withOptions(`gold/${kind}s.${type}`, { annotator: layer });
    return h("a", { href, download: true, "aria-label": `Gold ${KINDS[kind].toLowerCase()}: ${text}` }, text);
  };
  const tools = h("span.tools", file("csv", "CSV"), file("xlsx", "Workbook"));
  return h("li", h("span.name", KINDS[kind]), h("span.meaning", plural(number, kind)), tools);
}

async function contents(book, layer) {
  const { counts, left_out: leftOut } = await book.source.get("gold", { annotator: layer });
  const lines = Object.entries(counts).filter(([, number]) => number > 0);
  const what =
    layer === CONSENSUS
      ? "Every answer that the annotators agree on, and every one that you have settled."
      : "A row for each item that you have answered.";
  return [
    h("p", [what, ...leftOut].join(" ")),
    lines.length ? h("ul.downloads", lines.map(([kind, number]) => line(layer, kind, number))) : h("p", "None yet."),
  ];
}

export function goldSection(book, layer) {
  const title = layer === CONSENSUS ? "Download the gold" : "Your answers";
  return section(title, later("div.gold", () => contents(book, layer)));
}
