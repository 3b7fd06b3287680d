// Everything that can be taken away: the report, the exports and each table.
import { download, fill, h, heading, link, section, select } from "../../report/static/dom.js";
import { downloads } from "../../report/static/panels.js";
import { say } from "../../report/static/shell.js";
import { chosenStory } from "../../report/static/stories.js";
import { annotator, fetchFile, withOptions } from "./api.js";
import { goldSection } from "./gold.js";

const NAMES = {
  xlsx: "Workbook",
  booknlp: "BookNLP",
  graphml: "GraphML",
  parquet: "Parquet",
  script: "Script",
  figures: "Figures",
};

const line = (name, meaning, tools) =>
  h("li", h("span.name", name), h("span.meaning", meaning), h("span.tools", tools));

function exportLine(format, name, meaning) {
  const save = async ({ target }) => {
    target.textContent = "Making it…";
    const [file, address] = await fetchFile(withOptions(`export/${format}`)).finally(
      () => (target.textContent = "Download"),
    );
    download(file, address);
    say(`Saved ${file} with your downloads.`);
  };
  return line(name, meaning, link("Download", save, { "aria-label": `Download: ${name}` }));
}

/** A table that may be of any network has a menu of them. */
function tableLine(book, { name, title, meaning, variants }) {
  const files = h("span.tools");
  const offer = (options) => fill(files, downloads(book.source, name, options));
  const choices = variants.map(([text, options]) => [options, text]);
  const menu = choices.length > 0 && select(choices, choices[0][0], offer, { "aria-label": `${title}: network` });
  offer(choices[0]?.[0] ?? {});
  return line(title, [meaning, menu && h("div", menu)], files);
}

async function page(book) {
  const { formats, tables } = await book.source.get("downloads");
  return h(
    "div.column",
    heading(
      "Download",
      annotator
        ? `Everything here holds the answers in the layer “${annotator}”, and none of the model’s.`
        : "All of these include your corrections. Each chart has its own SVG and PNG beside its title.",
    ),
    annotator && goldSection(book, annotator),
    section(
      "To send to a colleague",
      h(
        "ul.downloads",
        exportLine("report", "Report", "One file that opens in any browser, with no network"),
        exportLine("log", "Corrections", "The log of corrections and annotations, for their copy of the book"),
      ),
    ),
    section(
      "The whole book",
      h(
        "ul.downloads",
        formats.map(([format, meaning]) => exportLine(format, NAMES[format] ?? format.toUpperCase(), meaning)),
      ),
    ),
    section(
      chosenStory ? "Tables of this story" : "Tables",
      h(
        "ul.downloads",
        tables.map((table) => tableLine(book, table)),
      ),
    ),
  );
}

export const downloadsView = (book) => ({ slug: "download", title: "Download", render: () => page(book) });
