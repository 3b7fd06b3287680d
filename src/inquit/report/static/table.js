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

function plainly(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return [value].flat().join(", ");
}

function prepared(column, rows) {
  const values = rows.map((row) => row[column.name]).filter((value) => value != null);
  const numeric = typeof (values[0] ?? 0) === "number" && !column.cell && column.format !== "plain";
  const named = (value) => label(column.shown?.[value] ?? value);
  const inWords = column.format === "words" ? named : plainly;
  const classes = `column-${column.name.replace(/\W/g, "")} ${numeric ? "number" : ""}`;
  return { print: numeric ? printer(column, values) : inWords, ...column, numeric, classes };
}

function compare(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
}

/**
 * A column is `{name, label, hint, format, print, cell}`; `print(value)` words a value, and `cell(row)` draws in its place.
 * `opener(row, name)` gives the function that opens a cell, or nothing.
 */
export function dataTable(rows, given, { opener, size = 15 } = {}) {
  if (!rows.length) return note("There is nothing to list.");
  const columns = given.map((column) => prepared(column, rows));
  const [body, foot] = [h("tbody"), h("div")];
  const cell = (row, { name, cell: own, print, classes }) => {
    const value = row[name];
    if (own) return h("td", { class: classes }, own(row));
    if (value == null) return h("td", { class: classes }, "–");
    const open = opener?.(row, name);
    return h("td", { class: classes }, open ? link(print(value), open) : print(value));
  };
  const line = (row) => {
    const cells = columns.map((column) => cell(row, column));
    return h("tr", cells);
  };
  const list = (ordered) => fill(foot, paged(fill(body), ordered, line, size));
  const heads = columns.map((column) => {
    const sort = () => {
      const isSorted = table.sorting?.name === column.name;
      table.sortBy({ name: column.name, descending: isSorted ? !table.sorting.descending : column.numeric });
    };
    const name = column.label ?? label(column.name);
    return h("th", { scope: "col", class: column.classes }, name && button(name, sort, { title: column.hint }));
  });
  const table = h("table", h("thead", h("tr", heads)), body);
  table.sortBy = ({ name, descending }) => {
    const head = heads[columns.findIndex((column) => column.name === name)];
    if (!head) return;
    table.sorting = { name, descending };
    for (const other of heads) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", descending ? "descending" : "ascending");
    list([...rows].sort((a, b) => compare(a[name], b[name], descending ? -1 : 1)));
  };
  list(rows);
  return [h("div.scroll", table), foot];
}
