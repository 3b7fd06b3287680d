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

export const label = (name) => capital(name.replaceAll("_", " "));

export const fileName = (...parts) => parts.join(" ").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80);

/** Text as it is compared in a search: without case or accents. */
export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
