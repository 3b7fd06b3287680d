// Pages of charts and tables, as Python describes them (see report/panels.py).
//
// `site` has a `source`, and `openers`: for each name that a panel `opens`, a function of `(row, column, options)` that
// gives the action for that mark or cell, or nothing.
import { drawChart } from "./chart.js";
import { chapterRanges, characterChoice, menu, UNAVAILABLE } from "./controls.js";
import { button, fill, h, heading, loadInto } from "./dom.js";
import { rowsOf } from "./frame.js";
import { dataTable } from "./table.js";
import { label } from "./wording.js";

const IN_WORKBENCH = "The workbench (inquit serve) has";

export function downloads(source, name, options) {
  const file = (type, text) => h("a", { href: source.fileOf(name, options, type), download: true }, text);
  return source.live ? [file("csv", "CSV"), file("xlsx", "Workbook")] : [];
}

/** What to ask the source for, with the controls at these values. `Panel.request` does the same for a report. */
function requestFor(panel, values) {
  const name = panel.name.replace(/\{(\w+)\}/g, (_, control) => values[control]);
  const options = { ...panel.options };
  for (const control of panel.uses) {
    const [other, needed] = panel.only_with[control] ?? [];
    if (!other || values[other] === needed) options[control] = values[control];
  }
  return [`${panel.kind}/${name}`, options];
}

/** A table of one row, set as a list of its values. */
function sideways(row, columns) {
  const printed = (value) => value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
  const cell = ({ name, hint, label: term }) =>
    h("div", { title: hint }, h("dt", term ?? label(name)), h("dd", printed(row?.[name])));
  return h("dl.figures.small", columns.map(cell));
}

/** A column of chapters shows the book's own labels, and still sorts by their keys. */
function byLabel(site, column) {
  const isChapter = site.chapterLabel && /^(first_|last_)?chapter$/.test(column.name);
  return isChapter ? { ...column, format: "plain", print: (key) => site.chapterLabel(key) } : column;
}

function tableOf(site, panel, answer, opener) {
  const rows = rowsOf(answer);
  const named = panel.columns.length ? panel.columns : Object.keys(answer.columns).map((name) => ({ name }));
  const filled = named.filter(({ name }) => rows.some((row) => row[name] != null));
  const editor = panel.editor && site.editors?.[panel.editor]?.();
  const columns = [...filled.map((column) => byLabel(site, column)), editor?.column].filter(Boolean);
  return panel.sideways ? sideways(rows[0], columns) : [dataTable(rows, columns, { opener, size: panel.size }), editor?.node];
}

/** `notes` holds what the charts above have said of themselves, so that it is not said again. */
function frameOf(site, panel, values, notes) {
  const [resource, options] = requestFor(panel, values);
  const opener = (row, column) => {
    const chapters = panel.kind === "chart" && row.side === 1 ? options.against : options.chapters;
    return site.openers[panel.opens]?.(row, column, { kind: values.kind, ...options, chapters });
  };
  const range = values.against && !options.against && options.chapters && `, ${site.chapterSpan(options.chapters)}`;
  const title = h("h2", panel.title, range);
  const tools = h("span.tools");
  const caption = h("p", panel.caption);
  const body = h("div.panel-body", { "aria-busy": !panel.slow && "true" });
  const content = async () => {
    const answer = await site.source.get(resource, options);
    if (panel.kind === "table") {
      fill(tools, downloads(site.source, resource.split("/")[1], options));
      return tableOf(site, panel, answer, opener);
    }
    const chart = await drawChart(site.source, answer, body.clientWidth, opener);
    fill(title, chart.title ?? panel.title, range);
    fill(caption, [chart.subtitle, !notes.has(chart.note) && chart.note, panel.caption].filter(Boolean).join(" "));
    fill(tools, chart.tools);
    notes.add(chart.note);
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

/** A panel that cannot set two ranges side by side by itself is drawn once for each. */
function framesOf(site, panel, values, notes) {
  const twice = values.against && panel.uses.includes("chapters") && !panel.uses.includes("against");
  if (!twice) return [frameOf(site, panel, values, notes)];
  if (panel.kind === "chart" && !panel.slow) {
    // One chart of both ranges' chapters keeps them on one scale.
    const chapters = [...new Set([...values.chapters, ...values.against])].sort((a, b) => a - b);
    return [frameOf(site, panel, { ...values, chapters, against: null }, notes)];
  }
  return [values.chapters, values.against].map((chapters) => frameOf(site, panel, { ...values, chapters }, notes));
}

/** The panels' elements, at once, and a function that fills them in from the top. */
export function panelList(site, panels, values = {}) {
  const isAvailable = (panel) => {
    const inName = panel.name.match(/(?<=\{)\w+/g) ?? [];
    return [...panel.uses, ...inName].every((control) => values[control] !== UNAVAILABLE);
  };
  const wanted = panels.filter(isAvailable);
  const held = wanted.filter((panel) => site.source.has(...requestFor(panel, values)));
  const notes = new Set();
  const groups = held.map((panel) => framesOf(site, panel, values, notes));
  const drawAll = async () => {
    if (held.some((panel) => panel.kind === "chart")) site.source.vega();
    for (const frame of groups.flat()) await frame.draw();
  };
  const elements = groups.map((frames) => frames.map(({ node }) => node));
  const nodes = elements.map((group) => (group.length > 1 ? h("div.pair", group) : group));
  const missing = wanted
    .filter((panel) => !held.includes(panel))
    .map((panel) => `“${panel.title || label(panel.name)}”`);
  const lacking =
    missing.length > 0 && h("p.lacking", `Not in this report: ${missing.join(", ")}. ${IN_WORKBENCH} all.`);
  return { nodes: [nodes, lacking], drawAll };
}

/** What more the workbench offers on this page than a report does. */
function moreChoices(page, uses) {
  const shortened = page.controls.filter(({ choices, in_report }) => choices.length > (in_report ?? Infinity));
  const more = [
    ...shortened.map((control) => `more choices under “${control.label}”`),
    uses("chapters") && "any range of chapters",
    uses("characters") && "charts of the characters whom you choose",
  ].filter(Boolean);
  return more.length > 0 && h("p.lacking", `${IN_WORKBENCH} ${new Intl.ListFormat("en-GB").format(more)}.`);
}

function panelPage(site, page, params) {
  const uses = (option) => page.panels.some((panel) => panel.uses.includes(option));
  const controls = page.controls.map((control) => menu(site, control, params));
  if (uses("chapters")) controls.push(chapterRanges(site, params));
  if (uses("characters")) controls.push(characterChoice(site, params));
  const values = Object.assign({}, ...controls.map((control) => control.values));
  const menus = controls.map((control) => control.node).filter(Boolean);
  const { nodes, drawAll } = panelList(site, page.panels, values);
  const node = h(
    "div.column.wide",
    heading(page.title, page.intro),
    menus.length > 0 && h("div.controls", menus),
    controls.map(({ lacking }) => lacking && h("p.notices", { role: "alert" }, lacking)),
    !site.source.live && moreChoices(page, uses),
    nodes,
  );
  return { node, mounted: drawAll };
}

/** A view for each of `site.pages`. The page is looked up afresh, since corrections change its choices. */
export function panelViews(site) {
  const current = (slug) => site.pages.find((page) => page.slug === slug);
  return site.pages.map(({ slug, title }) => ({
    slug,
    title,
    render: (params) => panelPage(site, current(slug), params),
  }));
}
