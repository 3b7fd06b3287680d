// The menus above a page of charts and tables. Each reads its value from the address, and writes it there.
//
// Each function gives `{node, values, lacking}`: the options that it sets, and a sentence if the address asks for
// something that cannot be shown. A value that is `UNAVAILABLE` keeps the panels that use it off the page.
import { button, checkbox, field, h, select } from "./dom.js";
import { change } from "./shell.js";

export const UNAVAILABLE = Symbol("unavailable");
const NAME_SEPARATOR = "\n";

/** A menu that Python describes. A report holds only its first few choices. */
export function menu(site, control, params) {
  const held = site.source.live ? control.choices : control.choices.slice(0, control.in_report ?? undefined);
  const asked = params[control.name];
  const person = control.name === "character" ? site.answeringTo?.(asked)?.name : undefined;
  const isAsked = ([value]) => String(value) === (person ?? asked);
  const choices = [...held];
  if (person && site.source.live && !held.some(isAsked)) choices.push([person, person]);

  const [value] = (asked === undefined ? choices[0] : choices.find(isAsked)) ?? [UNAVAILABLE];
  let lacking;
  if (value === UNAVAILABLE) {
    const name = control.choices.find(isAsked)?.[1] ?? person;
    lacking = name ? `This report does not hold “${name}”.` : `There is no “${asked}” to choose here.`;
    choices.unshift([UNAVAILABLE, "Choose…"]);
  }
  const choose = (next) => change({ [control.name]: next });
  const node =
    choices.length > 1 && field(control.label, select(choices, value, choose, { id: `control-${control.name}` }));
  return { node, values: { [control.name]: value }, lacking };
}

const chapterLimits = (site) => [site.chapters[0].chapter, site.chapters.at(-1).chapter];

/** Two menus, kept in the parameters `firstKey` and `lastKey`. An end that passes the other takes it along. */
function rangeMenus(site, params, [firstKey, lastKey], naming) {
  const [lowest, highest] = chapterLimits(site);
  const within = (typed, otherwise) => Math.min(Math.max(Math.trunc(Number(typed)) || otherwise, lowest), highest);
  const first = within(params[firstKey], lowest);
  const last = Math.max(first, within(params[lastKey], highest));
  const choices = site.chapters.map(({ chapter, label }) => [chapter, label]);
  const setFirst = (next) => change({ [firstKey]: next, [lastKey]: Math.max(next, last) });
  const setLast = (next) => change({ [firstKey]: Math.min(next, first), [lastKey]: next });
  const node = h(
    "span.range",
    select(choices, first, setFirst, { id: `control-${firstKey}`, "aria-label": `First ${naming}` }),
    " to ",
    select(choices, last, setLast, { id: `control-${lastKey}`, "aria-label": `Last ${naming}` }),
  );
  return { node, chapters: choices.slice(first - lowest, last - lowest + 1).map(([chapter]) => chapter) };
}

/** The parameters that set the rest of the book against `chapters`, or one half against the other. */
function firstComparison(chapters, [lowest, highest]) {
  const [first, last] = [chapters[0], chapters.at(-1)];
  if (last < highest) return { from: last + 1, to: highest };
  if (first > lowest) return { from: lowest, to: first - 1 };
  const middle = Math.floor((lowest + highest - 1) / 2);
  return { first, last: middle, from: middle + 1, to: highest };
}

/** A range of `chapters`, and perhaps a second to set `against` it. */
export function chapterRanges(site, params) {
  const count = site.chapters.length;
  if (!site.source.live) {
    const isAsked = ["first", "last", "from", "to"].some((key) => key in params);
    return { lacking: isAsked && "This report has no ranges of chapters: these figures are of the whole book." };
  }
  if (count < 2) return {};
  const own = rangeMenus(site, params, ["first", "last"], "chapter");
  const other = params.from && rangeMenus(site, params, ["from", "to"], "chapter to compare");
  const limits = chapterLimits(site);
  const compare = (on) => change(on ? firstComparison(own.chapters, limits) : { from: null, to: null });
  const toggle = checkbox("Compare with", Boolean(other), compare, { id: "control-compare" });
  const node = h("div.field", h("span", "Chapters"), h("span.ranges", own.node, toggle, other?.node));
  const isWhole = own.chapters.length === count && !other;
  return { node, values: { chapters: isWhole ? null : own.chapters, against: other?.chapters } };
}

/** The `characters` to draw in place of the leading ones. */
export function characterChoice(site, params) {
  if (!site.source.live) return { lacking: params.who && "This report draws only the leading characters." };
  const asked = params.who?.split(NAME_SEPARATOR) ?? [];
  const chosen = [...new Set(asked.map((name) => site.answeringTo(name)?.name).filter(Boolean))];
  const gone = asked.filter((name) => !site.answeringTo(name));
  const choose = (names) => change({ who: names.join(NAME_SEPARATOR) });

  const others = site.cast.filter(({ name }) => !chosen.includes(name)).map(({ name }) => [name, name]);
  const prompt = [null, chosen.length ? "Add another…" : "The leading ones"];
  const picker = select([prompt, ...others], null, (name) => choose([...chosen, name]), { id: "control-who" });
  const chip = (name) => {
    const remove = () => choose(chosen.filter((other) => other !== name));
    return h("li", h("span", name), button("×", remove, { class: "link", "aria-label": `Remove ${name}` }));
  };
  return {
    node: [field("Characters in the charts", picker), chosen.length > 0 && h("ul.names.chosen", chosen.map(chip))],
    values: { characters: chosen.length ? chosen : null },
    lacking: gone.length > 0 && `Nobody in the cast is called ${gone.join(" or ")}.`,
  };
}
