// Where the views get their data. A source has `get(name, options)` and `has(name, options)`; a live one, in the
// workbench, has more.
import { Refusal } from "./dom.js";

export function resourceKey(name, options = {}) {
  const given = Object.entries(options).filter(([, value]) => value != null);
  return JSON.stringify([name, given.sort(([a], [b]) => (a < b ? -1 : 1))]);
}

export function accepted(answer) {
  if (answer?.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** The data inside a report. Each part is parsed when it is first needed. */
export function embeddedSource() {
  const scripts = document.querySelectorAll("script[data-name]");
  const parts = new Map(Array.from(scripts, (s) => [resourceKey(s.dataset.name, JSON.parse(s.dataset.options)), s]));
  const has = (name, options) => parts.has(resourceKey(name, options));
  const content = (name, options) => parts.get(resourceKey(name, options)).textContent;
  return {
    has,
    async get(name, options) {
      if (!has(name, options)) throw new Refusal("This is not in the report. The workbench (inquit serve) shows it.");
      return accepted(JSON.parse(content(name, options)));
    },
    async vega() {
      // The library is inert text until a chart needs it, so that the first page opens at once.
      if (!window.vegaEmbed) {
        const script = document.createElement("script");
        script.textContent = document.getElementById("chart-library").textContent;
        document.head.append(script);
      }
    },
  };
}
