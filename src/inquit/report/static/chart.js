// Drawing a Vega-Lite chart on the page, and saving it.
import { download, h, link } from "./dom.js";
import { openMarks } from "./chart-marks.js";

const SCALES = { least: 0.8, most: 1.2 };
const NARROW = 560;
const MOUNTING_MS = 5000;
const PRINT_INK = "#1a1a1a";
const OPTIONS = {
  ast: true, // interpret expressions, since the page's policy forbids eval
  actions: false,
  defaultStyle: false,
  loader: { load: async () => "", sanitize: async () => ({ href: "" }) },
  renderer: "svg",
  tooltip: { disableDefaultStyle: true },
};
const drawn = new Set();

const embed = async (holder, spec, patch) => (await vegaEmbed(holder, spec, { ...OPTIONS, patch })).view;

/** Whether a chart is laid out in pixels, as a network is. */
function inPixels(spec) {
  const layers = (spec.hconcat?.[0] ?? spec).layer ?? [];
  return layers.some(({ encoding }) => encoding?.x?.scale === null);
}

/** What `embed` needs to draw the chart untitled at the page's width. One of panels, steps or pixels keeps its own. */
function fitted({ datasets, ...design }, width) {
  delete design.title;
  const narrow = width < NARROW;
  const text = JSON.stringify(design);
  const spec = JSON.parse(text, (key, value) => (narrow && key === "columns" ? Math.floor(value / 2) || 1 : value));
  const inPanels = design.hconcat || text.includes('"facet":');
  const own = inPanels || inPixels(design) || design.width?.step || (design.width < 400 && !narrow);
  spec.config = { ...spec.config, axisQuantitative: { tickCount: narrow ? 4 : 8 } };
  if (narrow) spec.config.axis = { ...spec.config.axis, labelLimit: 100, labelOverlap: true };
  if (narrow) spec.config.legend = { ...spec.config.legend, layout: { top: { direction: "vertical" } } };
  spec.datasets = structuredClone(datasets);
  return own
    ? [spec]
    : [{ ...spec, width }, (compiled) => ({ ...compiled, autosize: { type: "fit-x", contains: "padding" } })];
}

/** The chart as it is printed: with its title, and in black on white whatever the page's colours. */
async function save(spec, type) {
  const inked = JSON.parse(JSON.stringify(spec), (key, value) => (value === "currentColor" ? PRINT_INK : value));
  const view = await embed(h("div"), { ...inked, background: "white" });
  download(`${spec.usermeta.file}.${type}`, await view.toImageURL(type, type === "png" ? 3 : 1));
  view.finalize();
}

/** The chart's element, and its title, subtitle, note and download buttons for the page to set. */
export async function drawChart(source, spec, width, opener) {
  await source.vega();
  const title = spec.title?.text;
  const holder = h("div.chart", {
    class: inPixels(spec) && "in-pixels",
    tabindex: 0,
    role: "group",
    "aria-label": `${title}. The arrow keys step through the marks.`,
  });
  const view = await embed(holder, ...fitted(spec, width));
  const picture = holder.querySelector("svg");
  picture.style.minWidth = `${Math.min(picture.getAttribute("width"), 720) * SCALES.least}px`;
  picture.style.maxWidth = `${picture.getAttribute("width") * SCALES.most}px`;
  openMarks(holder, opener);
  release();
  drawn.add({ holder, view, since: Date.now() });
  const lines = spec.usermeta.subtitle.map((line) => line.replace(/\.?$/, "."));
  const tools = ["svg", "png"].map((type) => link(type.toUpperCase(), () => save(spec, type)));
  return { node: holder, title, subtitle: lines.join(" "), note: spec.usermeta.note, tools };
}

/** Free the charts that have left the page. */
function release() {
  for (const chart of drawn) {
    if (chart.holder.isConnected || Date.now() - chart.since < MOUNTING_MS) continue;
    chart.view.finalize();
    drawn.delete(chart);
  }
}
