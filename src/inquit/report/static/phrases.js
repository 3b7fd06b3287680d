// Patterns that find words in a text, whatever their case and accents.

const LETTER = "[\\p{L}\\p{N}]";
const NOT_LETTER = "[^\\p{L}\\p{N}]";
const JOINER = "['’-]"; // what makes one word, as in core/views.py
const ALIKE = ["'’‘", '"“”', "aàáâä", "cç", "eèéêë", "iìíîï", "nñ", "oòóôö", "uùúûü"];

function letterPattern(typed) {
  const alike = ALIKE.find((letters) => letters.includes(typed));
  if (alike) return `[${alike}]`;
  return typed === "—" ? "(?:—|--)" : typed.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
}

const literal = (typed) => Array.from(typed.toLowerCase(), letterPattern).join("");

/** One word exactly as the measures count it: "Anne" is not found in "Anne's". */
export const wordPattern = (word) =>
  new RegExp(`(?<!${LETTER}${JOINER}?)${literal(word)}(?!${JOINER}?${LETTER})`, "giu");

/**
 * Whole words as people type them, whatever marks stand between them in the query or in the text. `*` stands for any
 * letters. A query with no letters, such as a dash, is looked for as it is.
 */
export function searchPattern(query) {
  const typed = query.normalize("NFC").toLowerCase();
  const words = (typed.match(/[\p{L}\p{N}*]+/gu) ?? []).filter((word) => /[^*]/.test(word));
  if (!words.length) return new RegExp(literal(typed.trim()), "giu");
  const piece = (letters) => Array.from(letters, letterPattern).join("_?"); // italics may begin inside a word
  const spelled = words.map((word) => word.split(/\*+/).map(piece).join(`${LETTER}*`));
  return new RegExp(`(?<!${LETTER})${spelled.join(`${NOT_LETTER}+`)}(?!${LETTER})`, "giu");
}
