// Drawing a Vega-Lite chart, so that its marks open from the mouse and from the keyboard.
import { download, h, link } from "./dom.js";
import { fileName } from "./words.js";

const SCALES = { least: 0.8, most: 1.2 };
const NEAR = [
  [0, 0],
  ...[2, 4, 6].flatMap((step) => [
    [step, 0],
    [-step, 0],
    [0, step],
    [0, -step],
  ]),
];
const NARROW = 560;
const PRINT_INK = "#1a1a1a";
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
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
const isPlan = ({ layer = [] }) => layer.some(({ encoding }) => encoding?.x?.scale === null);

/** What `embed` needs to draw the chart untitled at the page's width. One of panels, steps or pixels keeps its own. */
function fitted({ title, datasets, ...design }, width) {
  const narrow = width < NARROW;
  const text = JSON.stringify(design);
  const spec = JSON.parse(text, (key, value) => (narrow && key === "columns" ? Math.floor(value / 2) || 1 : value));
  const own = isPlan(design) || text.includes('"facet":') || design.width?.step || (design.width < 400 && !narrow);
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
  const name = fileName(document.title.split(" · ").at(-1), spec.title?.text ?? "chart");
  download(`${name}.${type}`, await view.toImageURL(type, type === "png" ? 3 : 1));
  view.finalize();
}

/** `opener(datum)` gives the function that opens a mark, or nothing if the mark has nothing behind it. */
export async function drawChart(source, spec, width, opener) {
  await source.vega();
  const title = spec.title?.text;
  const holder = h("div.chart", {
    class: isPlan(spec) && "plan",
    tabindex: 0,
    role: "group",
    "aria-label": `${title}. The arrow keys step through the marks.`,
  });
  const view = await embed(holder, ...fitted(spec, width));
  const picture = holder.querySelector("svg");
  picture.style.minWidth = `${Math.min(picture.getAttribute("width"), 720) * SCALES.least}px`;
  picture.style.maxWidth = `${picture.getAttribute("width") * SCALES.most}px`;
  listen(holder, opener);
  release();
  drawn.add({ holder, view, since: Date.now() });
  const lines = [spec.title?.subtitle ?? []].flat().map((line) => line.replace(/\.?$/, "."));
  const tools = ["svg", "png"].map((type) => link(type.toUpperCase(), () => save(spec, type)));
  return { node: holder, title, subtitle: lines.join(" "), tools };
}

/** Free the charts that have left the page. */
function release() {
  for (const chart of drawn) {
    if (chart.holder.isConnected || Date.now() - chart.since < 5000) continue;
    chart.view.finalize();
    drawn.delete(chart);
  }
}

/** What a mark stands for. A line is one element, so it stands for its point nearest the pointer. */
function datumOf(mark, event) {
  const item = mark?.closest(".role-mark") && mark.__data__;
  if (item?.mark?.marktype !== "line") return item?.datum;
  if (!event) return null;
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(mark.getScreenCTM().inverse());
  return item.mark.items.reduce((best, each) => (Math.abs(each.x - x) < Math.abs(best.x - x) ? each : best)).datum;
}

const described = (tip) =>
  typeof tip === "object"
    ? Object.entries(tip)
        .map((pair) => pair.join(": "))
        .join(" · ")
    : tip;

function listen(holder, opener) {
  const opening = (mark, event) => {
    const datum = datumOf(mark, event);
    return datum && opener(datum);
  };
  // A hairline is hard to hit, so a mark a few pixels from the pointer will do.
  const pointedAt = (event) => {
    for (const [x, y] of NEAR) {
      const mark = document.elementFromPoint(event.clientX + x, event.clientY + y);
      if (opening(mark, event)) return mark;
    }
  };
  const caption = h("p.mark-caption", { "aria-live": "polite" });
  let [current, pointed] = [null, null];
  const point = (mark) => {
    pointed?.classList.remove("pointed");
    (pointed = mark)?.classList.add("pointed");
    holder.classList.toggle("pointing", Boolean(mark));
  };
  holder.append(caption);
  holder.addEventListener("click", (event) => opening(pointedAt(event), event)?.());
  holder.addEventListener("pointermove", (event) => point(pointedAt(event)));
  holder.addEventListener("pointerleave", () => point(null));
  holder.addEventListener("keydown", (event) => {
    if (event.key === "Enter") return opening(current)?.();
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const weight = (mark) => datumOf(mark).weight ?? datumOf(mark).strength ?? 0;
    const marks = [...holder.querySelectorAll(".role-mark > *")].filter(
      (mark) => mark.__data__?.tooltip && opening(mark),
    );
    marks.sort((a, b) => weight(b) - weight(a));
    current?.classList.remove("current");
    current = marks.at(current ? (marks.indexOf(current) + STEPS[event.key]) % marks.length : 0);
    current?.classList.add("current");
    caption.textContent = current ? described(current.__data__.tooltip) : "";
  });
}
