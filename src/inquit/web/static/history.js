// The corrections that have been made.
import { h, heading, link, note } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { dataTable } from "../../report/static/table.js";

export async function historyTable(book, correct) {
  const rows = rowsOf(await book.source.get("table/corrections")).reverse();
  const summary = (row) => [
    row.status === "undone" ? h("s", row.summary) : row.summary,
    row.problem && h("div.aliases", `Does not fit: ${row.problem}`),
  ];
  const back = ({ status, number }) => {
    const [operation, text] = status === "undone" ? ["redo", "Redo"] : ["undo", "Undo"];
    return link(text, () => correct(operation, { number }), {
      id: `back-${number}`,
      "aria-label": `${text} correction ${number}`,
    });
  };
  const when = ({ time }) =>
    new Date(`${time.replace(" ", "T")}Z`).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const columns = [
    { name: "number", label: "No." },
    { name: "summary", label: "Correction", cell: summary },
    { name: "by" },
    { name: "time", cell: when },
    { name: "status", label: "", cell: back },
  ];
  return rows.length ? dataTable(rows, columns, { size: 30 }) : note("Nothing has been corrected yet.");
}

export const historyView = (book, correct) => ({
  slug: "history",
  title: "History",
  render: async () => h("div.column.wide", heading("History"), await historyTable(book, correct)),
});
