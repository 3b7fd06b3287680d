// Setting a stretch of the text, with layers of spans over it.
//
// A layer is `{spans, wrap}`: `wrap(span)` makes the element that holds the span's words. Earlier layers
// enclose later ones, and a span that crosses the edge of an enclosing one is set in two pieces.
import { h } from "./dom.js";
import { overlaps } from "./text.js";

/** Plain-text conventions, shown as a printer would set them. The offsets stay those of the text. */
function conventions(text, span) {
  const italics = text.find(/(?<![\p{L}\p{N}_])_[^_]+_/gu, span);
  const marks = italics.flatMap(({ start, end }) => [
    { start, end: start + 1, shown: "" },
    { start: end - 1, end, shown: "" },
  ]);
  const dashes = text
    .find(/-{2,}/g, span)
    .map((dash) => ({ ...dash, shown: "—".repeat((dash.end - dash.start) >> 1) }));
  return { italics, replaced: new Map([...marks, ...dashes].map((mark) => [mark.start, mark])) };
}

export function typeset(text, span, layers = []) {
  const { italics, replaced } = conventions(text, span);
  const marks = [...layers, { spans: italics, wrap: () => h("em") }].flatMap(({ spans, wrap }) =>
    spans.filter((each) => overlaps(each, span)).map((each) => ({ span: each, wrap })),
  );
  const edges = [span, ...marks.map((mark) => mark.span), ...replaced.values()].flatMap(({ start, end }) => [
    start,
    end,
  ]);
  const cuts = [...new Set(edges)].filter((at) => span.start <= at && at <= span.end).sort((a, b) => a - b);
  const root = document.createDocumentFragment();
  let open = [];
  for (let at = 1; at < cuts.length; at++) {
    const piece = { start: cuts[at - 1], end: cuts[at] };
    open = reopened(
      root,
      open,
      marks.filter((mark) => overlaps(mark.span, piece)),
    );
    const mark = replaced.get(piece.start);
    const words = new Text(mark?.end === piece.end ? mark.shown : text.slice(piece));
    words.span = piece;
    (open.at(-1)?.node ?? root).append(words);
  }
  return root;
}

function reopened(root, open, marks) {
  const kept = marks.findIndex((mark, depth) => open[depth]?.mark !== mark);
  const stack = open.slice(0, kept < 0 ? marks.length : kept);
  for (const mark of marks.slice(stack.length)) {
    const node = mark.wrap(mark.span);
    (stack.at(-1)?.node ?? root).append(node);
    stack.push({ mark, node });
  }
  return stack;
}

export const highlight = (...spans) => ({ spans: spans.filter(Boolean), wrap: () => h("mark") });

/** The span of the text that is selected inside `root`, without the space around it, or null. */
export function selectedSpan(text, root) {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const pieces = [];
  while (walker.nextNode()) {
    if (walker.currentNode.span && range.intersectsNode(walker.currentNode)) pieces.push(walker.currentNode);
  }
  if (!pieces.length) return null;
  const [first, last] = [pieces[0], pieces.at(-1)];
  const offset = (node, units) =>
    units < node.length ? node.span.start + [...node.data.slice(0, units)].length : node.span.end;
  const start = first === range.startContainer ? offset(first, range.startOffset) : first.span.start;
  const end = last === range.endContainer ? offset(last, range.endOffset) : last.span.end;
  return text.find(/\S(?:.*\S)?/gs, { start, end })[0] ?? null;
}
