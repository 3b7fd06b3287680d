// Tables arrive as columns, with repeated strings replaced by their place in `levels`.

export function rowsOf({ columns, levels, height }) {
  const rows = Array.from({ length: height }, () => ({}));
  for (const [name, values] of Object.entries(columns)) {
    const strings = Object.hasOwn(levels, name) && levels[name];
    for (let at = 0; at < height; at++) rows[at][name] = strings ? (strings[values[at]] ?? null) : values[at];
  }
  return rows;
}

/** The rows that have the values in `wanted`. A list of people matches any of its members. */
export function where(rows, wanted) {
  const tests = Object.entries(wanted).filter(([, value]) => value !== undefined);
  const has = (cell, value) => (Array.isArray(cell) ? cell.includes(value) : cell === value);
  return rows.filter((row) => tests.every(([name, value]) => has(row[name], value)));
}

/** `[value, rows]` for each value in a column, or in its lists, the commonest first. */
export function tally(rows, column) {
  const groups = new Map();
  for (const row of rows) {
    for (const value of [row[column]].flat()) {
      if (value != null) (groups.get(value) ?? groups.set(value, []).get(value)).push(row);
    }
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}
