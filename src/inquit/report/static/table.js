// A table that sorts by any column, and whose cells can open their passages.
import { button, fill, h, link, note, paged } from "./dom.js";
import { count, label, percent } from "./wording.js";

const collator = new Intl.Collator("en", { numeric: true });

function printer(column, values) {
  if (column.format === "percent") return percent;
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (values.every(Number.isInteger) || largest >= 1000) return (value) => count(Math.round(value));
  const digits = largest >= 10 ? 1 : largest >= 1 ? 2 : largest >= 0.05 ? 3 : 4;
  return (value) =>
    value
      .toFixed(digits)
      .replace(/^-(?=[0.]*$)/, "")
      .replace("-", "−");
}

function prepared(column, rows) {
  const values = rows.map((row) => row[column.name]).filter((value) => value != null);
  const numeric = typeof (values[0] ?? 0) === "number" && !column.cell && column.format !== "plain";
  const words = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : [value].flat().join(", "));
  const named = (value) => label(column.shown?.[value] ?? value);
  const classes = `column-${column.name.replace(/\W/g, "")} ${numeric ? "number" : ""}`;
  return {
    ...column,
    numeric,
    classes,
    print: numeric ? printer(column, values) : column.format === "words" ? named : words,
  };
}

function compare(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
}

/**
 * A column is `{name, label, hint, format, cell}`; `cell(row)` draws it in place of its value.
 * `opener(row, name)` gives the function that opens a cell, or nothing.
 */
export function dataTable(rows, given, { opener, size = 15 } = {}) {
  if (!rows.length) return note("There is nothing to list.");
  const columns = given.map((column) => prepared(column, rows));
  const [body, foot] = [h("tbody"), h("div")];
  const cell = (row, { name, cell: own, print, classes }) => {
    const value = row[name];
    const open = !own && value != null && opener?.(row, name);
    const content = own ? own(row) : value == null ? "–" : open ? link(print(value), open) : print(value);
    return h("td", { class: classes }, content);
  };
  const list = (ordered) =>
    fill(
      foot,
      paged(
        fill(body),
        ordered,
        (row) =>
          h(
            "tr",
            columns.map((c) => cell(row, c)),
          ),
        size,
      ),
    );
  const heads = columns.map((column) => {
    const sort = () => {
      const now = head.getAttribute("aria-sort");
      const descending = now ? now === "ascending" : column.numeric;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", descending ? "descending" : "ascending");
      list([...rows].sort((a, b) => compare(a[column.name], b[column.name], descending ? -1 : 1)));
    };
    const name = column.label ?? label(column.name);
    const head = h("th", { scope: "col", class: column.classes }, name && button(name, sort, { title: column.hint }));
    return head;
  });
  list(rows);
  return [h("div.scroll", h("table", h("thead", h("tr", heads)), body)), foot];
}
