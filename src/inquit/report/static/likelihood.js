// A chance, as a small bar and a percentage.
import { h } from "./dom.js";
import { percent } from "./wording.js";

export const likelihood = (share) => h("span.likelihood", h("span.meter", { "--share": share }), percent(share));
