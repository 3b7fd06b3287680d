// Drawing a Vega-Lite chart, so that its marks open from the mouse and from the keyboard.
import { download, h, link } from "./dom.js";
import { fileName } from "./words.js";

const SMALLEST_SCALE = 0.75;
const NO_REQUESTS = { load: async () => "", sanitize: async () => ({ href: "" }) };
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const drawn = new Set();

/** `opener(datum)` gives the function that opens a mark, or nothing if the mark has nothing behind it. */
export async function drawChart(source, spec, { title, opener }) {
  await source.vega();
  const holder = h("div.chart", { tabindex: 0, role: "group", "aria-label": `${title}. The arrow keys step through the marks.` });
  const { view } = await vegaEmbed(holder, spec, {
    ast: true,
    actions: false,
    defaultStyle: false,
    loader: NO_REQUESTS,
    logLevel: vega.Error,
    renderer: "svg",
    tooltip: { disableDefaultStyle: true },
  });
  const picture = holder.querySelector("svg");
  picture.style.minWidth = `${Math.min(picture.getAttribute("width") * SMALLEST_SCALE, 620)}px`;
  listen(holder, opener);
  release();
  drawn.add({ holder, view, since: Date.now() });
  const save = (type, scale) => async () => {
    download(`${fileName(document.title.split(" · ").at(-1), title)}.${type}`, await view.toImageURL(type, scale));
  };
  return { node: holder, tools: [link("SVG", save("svg", 1)), link("PNG", save("png", 3))] };
}

/** Free the charts that have left the page. */
function release() {
  for (const chart of drawn) {
    if (chart.holder.isConnected || Date.now() - chart.since < 5000) continue;
    chart.view.finalize();
    drawn.delete(chart);
  }
}

function listen(holder, opener) {
  const opening = (mark) => {
    const datum = mark?.closest(".role-mark") && mark.__data__?.datum;
    return datum && opener(datum.datum ?? datum); // the cells of a nearest-point search wrap their datum
  };
  const caption = h("p.mark-caption", { "aria-live": "polite" });
  let current = null;
  holder.append(caption);
  holder.addEventListener("click", (event) => opening(event.target)?.());
  holder.addEventListener("pointerover", (event) => holder.classList.toggle("pointing", Boolean(opening(event.target))));
  holder.addEventListener("keydown", (event) => {
    if (event.key === "Enter") return opening(current)?.();
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const marks = [...holder.querySelectorAll(".role-mark > [aria-label]")].filter(opening);
    current?.classList.remove("current");
    current = marks.at((marks.indexOf(current) + STEPS[event.key]) % marks.length);
    current?.classList.add("current");
    caption.textContent = current?.getAttribute("aria-label") ?? "";
  });
}
