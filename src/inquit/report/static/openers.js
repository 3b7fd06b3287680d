// What lies behind each number. An opener takes a chart's mark or a table's row, the column if it is a cell, and the
// panel's options. It gives the function that shows the passages, or null if there are none to show.
import { alias, cast, evidence, genders, leader, quotations, relation, ties, voice } from "./open-people.js";
import { contrastRow, traits } from "./open-traits.js";
import { journeys, occupant, place, scene, stay, whereabouts } from "./open-places.js";
import { home, setting } from "./open-space.js";
import { arc, emotionWord, theme, word } from "./open-voices.js";
import { thought, viewpoint } from "./reported.js";
import { reopenable } from "./shell.js";

const OPENERS = {
  ...{ alias, cast, evidence, genders, leader, quotations, relation, ties, voice },
  ...{ home, journeys, occupant, place, scene, setting, stay, whereabouts },
  ...{ contrastRow, traits },
  ...{ arc, emotionWord, theme, word },
  ...{ thought, viewpoint },
};

export function bookOpeners(book) {
  const bound = Object.entries(OPENERS).map(([name, opener]) => [name, opener.bind(null, book)]);
  return reopenable(Object.fromEntries(bound));
}
