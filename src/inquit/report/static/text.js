// A book's text. Offsets count code points, as Python does; JavaScript's strings count UTF-16 units.

/** How many of the first `length` indexes pass `test`, which is true up to some point and then false. */
function bisect(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last of the sorted `spans` that starts at or before `offset`. */
export const spanAt = (spans, offset) => spans[bisect(spans.length, (at) => spans[at].start <= offset) - 1];

export const overlaps = (a, b) => a.start < b.end && b.start < a.end;

export const holds = (span, offset) => span.start <= offset && offset < span.end;

/** The one of the sorted, disjoint `spans` that holds `offset`, if any does. */
export function spanHolding(spans, offset) {
  const span = spanAt(spans, offset);
  return span && holds(span, offset) ? span : undefined;
}

/** A quotation's parts as spans, each with its `row`. */
export const partsOf = (row) => row.parts.map(([start, end]) => ({ start, end, row }));

export class BookText {
  constructor(string) {
    this.string = string;
    this.pairs = Array.from(string.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), (match) => match.index);
    this.length = string.length - this.pairs.length;
  }

  unit(offset) {
    return offset + bisect(this.pairs.length, (at) => this.pairs[at] - at < offset);
  }

  offset(unit) {
    return unit - bisect(this.pairs.length, (at) => this.pairs[at] < unit);
  }

  slice({ start, end }) {
    return this.string.slice(this.unit(start), this.unit(end));
  }

  /** The span's words on one line. */
  plain(span) {
    return this.slice(span).replace(/\s+/g, " ").trim();
  }

  /** The span in pieces of about `size`, cut between words. */
  cut(span, size) {
    if (span.end - span.start <= size) return [span];
    return this.find(new RegExp(`\\S.{0,${size}}\\S{0,100}`, "gsu"), span);
  }

  /** The spans that match a global `pattern`. */
  find(pattern, within = { start: 0, end: this.length }) {
    const base = this.unit(within.start);
    return Array.from(this.slice(within).matchAll(pattern), ({ index, 0: found }) => ({
      start: this.offset(base + index),
      end: this.offset(base + index + found.length),
    }));
  }
}
