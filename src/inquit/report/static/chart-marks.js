// Opening a chart's marks, with the pointer and from the keyboard.
import { h } from "./dom.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const REACH = [0, 2, -2, 4, -4, 6, -6]; // in pixels, since a hairline is hard to hit

/** What a mark stands for. A line is one element, so it stands for its point nearest the pointer. */
function datumOf(mark, event) {
  const item = mark?.closest(".role-mark") && mark.__data__;
  if (item?.mark?.marktype !== "line") return item?.datum;
  if (!event) return null;
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(mark.getScreenCTM().inverse());
  return item.mark.items.reduce((best, each) => (Math.abs(each.x - x) < Math.abs(best.x - x) ? each : best)).datum;
}

/** Keeps a class on at most one mark. */
function marker(name) {
  return {
    mark: null,
    move(mark) {
      this.mark?.classList.remove(name);
      this.mark = mark;
      mark?.classList.add(name);
    },
  };
}

function followPointer(holder, actionOf) {
  const pointed = marker("pointed");
  const nearest = (event) => {
    const { clientX: x, clientY: y } = event;
    for (const step of REACH) {
      const marks = [document.elementFromPoint(x + step, y), document.elementFromPoint(x, y + step)];
      const found = marks.find((mark) => actionOf(mark, event));
      if (found) return found;
    }
  };
  const point = (mark) => {
    pointed.move(mark);
    holder.classList.toggle("pointing", Boolean(mark));
  };
  holder.addEventListener("click", (event) => actionOf(nearest(event), event)?.());
  holder.addEventListener("pointermove", (event) => point(nearest(event)));
  holder.addEventListener("pointerleave", () => point(null));
}

function described(mark) {
  const { tooltip } = mark.__data__;
  const pairs = typeof tooltip === "object" ? Object.entries(tooltip) : [[tooltip]];
  return pairs.map((pair) => pair.join(": ")).join(" · ");
}

/** The arrows step through the marks, a network's heaviest first, and a caption says what each is. */
function followKeys(holder, actionOf) {
  const current = marker("current");
  const caption = h("p.mark-caption", { "aria-live": "polite" });
  const weight = (mark) => datumOf(mark).weight ?? datumOf(mark).strength ?? 0;
  const opens = (mark) => mark.__data__?.tooltip && actionOf(mark);
  holder.append(caption);
  holder.addEventListener("keydown", (event) => {
    if (event.key === "Enter") actionOf(current.mark)?.();
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const marks = [...holder.querySelectorAll(".role-mark > *")].filter(opens).sort((a, b) => weight(b) - weight(a));
    current.move(marks.at(current.mark ? (marks.indexOf(current.mark) + STEPS[event.key]) % marks.length : 0));
    if (current.mark) caption.textContent = described(current.mark);
  });
}

/** `opener(datum)` gives the function that opens a mark, or nothing if the mark has nothing behind it. */
export function openMarks(holder, opener) {
  const actionOf = (mark, event) => {
    const datum = datumOf(mark, event);
    return (datum && opener(datum)) || null;
  };
  followPointer(holder, actionOf);
  followKeys(holder, actionOf);
}
