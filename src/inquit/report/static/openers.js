// What lies behind each number. An opener takes a chart's mark or a table's row, the column if it is a cell, and the
// panel's options. It gives the function that shows the passages, or null if there are none to show.
import { cast, evidence, genders, leader, speech, ties } from "./open-people.js";
import { home, scene, setting } from "./open-space.js";
import { arc, emotionWord, theme, word } from "./open-voices.js";

const OPENERS = { arc, cast, emotionWord, evidence, genders, home, leader, scene, setting, speech, theme, ties, word };

export const bookOpeners = (book) =>
  Object.fromEntries(Object.entries(OPENERS).map(([name, opener]) => [name, opener.bind(null, book)]));
