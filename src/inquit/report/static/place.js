// The user's place in a view: how each table is sorted, how much of each list is shown, and what is unfolded.
// It is read from the elements and put back into them, so no view has to keep it.

/** Each match of `selector` under a key that the same element has when the view is drawn again. */
function keyed(root, selector) {
  const counts = new Map();
  return Array.from(root.querySelectorAll(selector), (node) => {
    const panel = node.closest("[data-resource]")?.dataset.resource ?? "";
    counts.set(panel, (counts.get(panel) ?? 0) + 1);
    return [`${panel} ${counts.get(panel)}`, node];
  });
}

const readAll = (root, selector, read) =>
  Object.fromEntries(keyed(root, selector).map(([key, node]) => [key, read(node)]));

export function placeIn(root) {
  return {
    sorted: readAll(root, "table", (table) => table.sorting),
    shown: readAll(root, "[data-shown]", (more) => Number(more.dataset.shown)),
    unfolded: readAll(root, "details", (details) => details.open),
  };
}

export function returnTo(root, { sorted, shown, unfolded = {} }) {
  for (const [key, table] of keyed(root, "table")) {
    if (sorted[key] && !table.sorting) table.sortBy?.(sorted[key]);
  }
  for (const [key, more] of keyed(root, "[data-shown]")) more.showUpTo(shown[key] ?? 0);
  for (const [key, details] of keyed(root, "details")) details.open ||= Boolean(unfolded[key]);
}

/** Wait until all that `root` holds has been loaded. */
export function loaded(root) {
  return new Promise((done) => {
    const check = () => {
      if (root.querySelector("[aria-busy]")) return;
      observer.disconnect();
      done();
    };
    const observer = new MutationObserver(check);
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    check();
  });
}
