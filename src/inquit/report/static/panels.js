// Pages of charts and tables, as Python describes them (see report/panels.py).
//
// `site` has a `source`, and `openers`: for each name that a panel `opens`, a function of `(row, column, options)` that
// gives the action for that mark or cell, or nothing.
import { drawChart } from "./chart.js";
import { button, field, fill, h, heading, loadInto, select } from "./dom.js";
import { rowsOf } from "./frame.js";
import { change } from "./shell.js";
import { dataTable } from "./table.js";
import { label } from "./wording.js";

export function downloads(source, name, options) {
  const file = (type, text) => h("a", { href: source.fileOf(name, options, type), download: true }, text);
  return source.live ? [file("csv", "CSV"), file("xlsx", "Workbook")] : [];
}

/** What to ask the source for, with the controls at these values. */
function requestFor(panel, values) {
  const name = panel.name.replace(/\{(\w+)\}/g, (_, control) => values[control]);
  const options = { ...panel.options, ...Object.fromEntries(panel.uses.map((control) => [control, values[control]])) };
  return [`${panel.kind}/${name}`, options];
}

/** A table of one row, set as a list of its values. */
function sideways(row, columns) {
  const printed = (value) => value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
  const cell = ({ name, hint, label: term }) =>
    h("div", { title: hint }, h("dt", term ?? label(name)), h("dd", printed(row?.[name])));
  return h("dl.figures.small", columns.map(cell));
}

function tableOf(panel, answer, opener) {
  const rows = rowsOf(answer);
  const named = panel.columns.length ? panel.columns : Object.keys(answer.columns).map((name) => ({ name }));
  const columns = named.filter(({ name }) => rows.some((row) => row[name] != null));
  return panel.sideways ? sideways(rows[0], columns) : dataTable(rows, columns, { opener, size: panel.size });
}

function frameOf(site, panel, values) {
  const [resource, options] = requestFor(panel, values);
  const opener = (row, column) => site.openers[panel.opens]?.(row, column, { ...values, ...options });
  const [title, tools, caption] = [h("h2", panel.title), h("span.tools"), h("p", panel.caption)];
  const body = h("div.panel-body", { "aria-busy": !panel.slow && "true" });
  const content = async () => {
    const answer = await site.source.get(resource, options);
    if (panel.kind === "table") {
      fill(tools, downloads(site.source, resource.split("/")[1], options));
      return tableOf(panel, answer, opener);
    }
    const chart = await drawChart(site.source, answer, body.clientWidth, opener);
    fill(title, chart.title ?? panel.title);
    fill(caption, [chart.subtitle, panel.caption].filter(Boolean).join(" "));
    fill(tools, chart.tools);
    return chart.node;
  };
  const draw = async () => {
    await loadInto(body, content);
    const chart = body.querySelector(".chart.in-pixels");
    if (chart) chart.scrollLeft = (chart.scrollWidth - chart.clientWidth) / 2;
  };
  if (panel.slow) fill(body, button("Work it out", draw));
  const node = h("figure.panel", { "data-resource": resource }, h("figcaption", title, tools, caption), body);
  return { node, draw: () => !panel.slow && node.isConnected && draw() };
}

/** The panels' elements, at once, and a function that fills them in from the top. */
export function panelList(site, panels, values = {}) {
  const offered = panels.filter((panel) => site.source.has(...requestFor(panel, values)));
  const frames = offered.map((panel) => frameOf(site, panel, values));
  const drawAll = async () => {
    if (offered.some((panel) => panel.kind === "chart")) site.source.vega();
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

function panelPage(site, page, params) {
  const offered = (control) =>
    site.source.live ? control : { ...control, choices: control.choices.slice(0, control.in_report ?? undefined) };
  const choosable = page.controls.map(offered);
  const values = Object.fromEntries(choosable.map((control) => [control.name, valueOf(control, params)]));
  const range = page.by_chapters && site.source.live && site.chapters.length > 1 && chapterRange(site, params);
  const menus = choosable
    .filter((control) => control.choices.length > 1)
    .map((control) => menu(control, values[control.name]));
  const { nodes, drawAll } = panelList(site, page.panels, { ...values, chapters: range?.chapters });
  const controls = (menus.length > 0 || range) && h("div.controls", menus, range?.node);
  return { node: h("div.column.wide", heading(page.title, page.intro), controls, nodes), mounted: drawAll };
}

/** A view for each of `site.pages`. The page is looked up afresh, since corrections change its choices. */
export const panelViews = (site) =>
  site.pages.map(({ slug, title }) => ({
    slug,
    title,
    render: (params) =>
      panelPage(
        site,
        site.pages.find((page) => page.slug === slug),
        params,
      ),
  }));
