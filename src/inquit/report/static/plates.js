// Pages of charts and tables, as Python describes them (see report/plates.py).
//
// `site` has a `source`, and `openers`: for each name that a plate `opens`, a function of `(row, column, options)` that
// gives the action for that mark or cell, or nothing.
import { drawChart } from "./chart.js";
import { button, field, fill, h, heading, loadInto, select } from "./dom.js";
import { rowsOf } from "./frame.js";
import { change } from "./shell.js";
import { dataTable } from "./table.js";
import { label } from "./words.js";

export function downloads(source, name, options) {
  const file = (type, text) => h("a", { href: source.fileOf(name, options, type), download: true }, text);
  return source.live ? [file("csv", "CSV"), file("xlsx", "Workbook")] : [];
}

/** What to ask the source for, with the controls at these values. */
function requestFor(plate, values) {
  const name = plate.name.replace(/\{(\w+)\}/g, (_, control) => values[control]);
  const options = { ...plate.options, ...Object.fromEntries(plate.uses.map((control) => [control, values[control]])) };
  return [`${plate.kind}/${name}`, options];
}

/** A table of one row, set as a list of its values. */
function sideways(row, columns) {
  const printed = (value) => value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
  const cell = ({ name, hint, label: term }) =>
    h("div", { title: hint }, h("dt", term ?? label(name)), h("dd", printed(row?.[name])));
  return h("dl.figures.small", columns.map(cell));
}

function tableOf(plate, answer, opener) {
  const rows = rowsOf(answer);
  const named = plate.columns.length ? plate.columns : Object.keys(answer.columns).map((name) => ({ name }));
  const columns = named.filter(({ name }) => rows.some((row) => row[name] != null));
  return plate.sideways ? sideways(rows[0], columns) : dataTable(rows, columns, { opener, size: plate.size });
}

function frameOf(site, plate, values) {
  const [resource, options] = requestFor(plate, values);
  const opener = (row, column) => site.openers[plate.opens]?.(row, column, { ...values, ...options });
  const [title, tools, caption] = [h("h2", plate.title), h("span.tools"), h("p", plate.caption)];
  const body = h("div.plate-body", { "aria-busy": !plate.slow && "true" });
  const content = async () => {
    const answer = await site.source.get(resource, options);
    if (plate.kind === "table") {
      fill(tools, downloads(site.source, resource.split("/")[1], options));
      return tableOf(plate, answer, opener);
    }
    const chart = await drawChart(site.source, answer, body.clientWidth, opener);
    fill(title, chart.title ?? plate.title);
    fill(caption, [chart.subtitle, plate.caption].filter(Boolean).join(" "));
    fill(tools, chart.tools);
    return chart.node;
  };
  const draw = async () => {
    await loadInto(body, content);
    const chart = body.querySelector(".chart.plan");
    if (chart) chart.scrollLeft = (chart.scrollWidth - chart.clientWidth) / 2;
  };
  if (plate.slow) fill(body, button("Work it out", draw));
  const node = h("figure.plate", { "data-resource": resource }, h("figcaption", title, tools, caption), body);
  return { node, draw: () => !plate.slow && node.isConnected && draw() };
}

/** The plates' elements, at once, and a function that fills them in from the top. */
export function plateList(site, plates, values = {}) {
  const offered = plates.filter((plate) => site.source.has(...requestFor(plate, values)));
  const frames = offered.map((plate) => frameOf(site, plate, values));
  const drawAll = async () => {
    if (offered.some((plate) => plate.kind === "chart")) site.source.vega();
    for (const frame of frames) await frame.draw();
  };
  return { nodes: frames.map((frame) => frame.node), drawAll };
}

function valueOf(control, params) {
  return (control.choices.find(([value]) => String(value) === params[control.name]) ?? control.choices[0])[0];
}

function menu(control, value) {
  const chosen = (next) => change({ [control.name]: next });
  return field(control.label, select(control.choices, value, chosen, { id: `control-${control.name}` }));
}

function chapterRange(site, params) {
  const numbers = site.chapters.map(({ chapter }) => [chapter, String(chapter)]);
  const ends = [Number(params.first) || 1, Number(params.last) || numbers.length];
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const end = (name, value) =>
    select(numbers, value, (next) => change({ first, last, [name]: next }), {
      id: `control-${name}`,
      "aria-label": `${label(name)} chapter`,
    });
  const chosen = numbers.slice(first - 1, last).map(([chapter]) => chapter);
  const node = h("div.field", h("span", "Chapters"), h("span.range", end("first", first), " to ", end("last", last)));
  return { node, chapters: chosen.length < numbers.length ? chosen : null };
}

function platePage(site, page, params) {
  const offered = (control) =>
    site.source.live ? control : { ...control, choices: control.choices.slice(0, control.in_report ?? undefined) };
  const choosable = page.controls.map(offered);
  const values = Object.fromEntries(choosable.map((control) => [control.name, valueOf(control, params)]));
  const range = page.by_chapters && site.source.live && site.chapters.length > 1 && chapterRange(site, params);
  const menus = choosable
    .filter((control) => control.choices.length > 1)
    .map((control) => menu(control, values[control.name]));
  const { nodes, drawAll } = plateList(site, page.plates, { ...values, chapters: range?.chapters });
  const controls = (menus.length > 0 || range) && h("div.controls", menus, range?.node);
  return { node: h("div.column.wide", heading(page.title, page.intro), controls, nodes), mounted: drawAll };
}

/** A view for each of `site.pages`. The page is looked up afresh, since corrections change its choices. */
export const plateViews = (site) =>
  site.pages.map(({ slug, title }) => ({
    slug,
    title,
    render: (params) =>
      platePage(
        site,
        site.pages.find((page) => page.slug === slug),
        params,
      ),
  }));
