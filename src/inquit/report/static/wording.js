// Numbers and names as they are printed.

export const COMPONENTS = {
  N: "Name",
  C: "Communication",
  I: "Interiority",
  A: "Action",
  DC: "Discussion by others",
  DN: "Description by the narrator",
};

const whole = new Intl.NumberFormat("en");

export const count = (value) => whole.format(value);

export const percent = (share) => `${Math.round(share * 100)}%`;

export const plural = (value, noun, many = `${noun}s`) => `${count(value)} ${value === 1 ? noun : many}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Those of the phrases that are given, parted by commas. */
export const phrases = (...given) => given.filter(Boolean).join(", ");

export const label = (name) => capital(name.replaceAll("_", " "));

/** Text as it is compared in a search: without case or accents. */
export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

const ROMAN = /^(?=.)C{0,2}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})$/;
const SMALL_WORDS =
  /(?<=\p{L}{2},? )(?<!Chapter [IVXLC]+ )(A|An|And|As|At|But|By|For|From|In|Of|On|Or|The|To|With)(?= )/gu;

/** A heading in capitals, in the case of a title. Of any other, only a first word such as CHAPTER changes. */
export function titleCase(text) {
  if (!text) return text;
  if (text !== text.toUpperCase()) return text.replace(/^\p{Lu}{4,}(?= )/u, titleCase);
  const cased = text.replace(/\p{L}[\p{L}'’]*/gu, (word) => (ROMAN.test(word) ? word : capital(word.toLowerCase())));
  return cased.replace(SMALL_WORDS, (word) => word.toLowerCase());
}

export const OLDER_CAST = "This book was analysed by an earlier release, which kept no doubts about who is who.";
