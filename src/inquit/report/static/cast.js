// The list of the characters.
import { fill, h, heading } from "./dom.js";
import { downloads } from "./panels.js";
import { placeIn, returnTo } from "./place.js";
import { remember } from "./shell.js";
import { chosenStory, storyName } from "./stories.js";
import { dataTable } from "./table.js";
import { folded, percent, plural } from "./wording.js";

export const otherNames = (person) => person.aliases.filter((alias) => alias !== person.name);

export const answersTo = (person, typed) => {
  const names = folded([person.name, ...person.aliases].join("\n"));
  return folded(typed)
    .split(/[\s.]+/)
    .every((word) => names.includes(word));
};

/** The teller of one tale must not pass for the book's narrator. */
function telling(share) {
  return share > 0.5 ? "narrator" : `narrator of ${share < 0.01 ? "under 1%" : percent(share)}`;
}

export function badges(book, person) {
  const kinds = [person.narrator && telling(book.sharesTold.get(person.name)), person.kind !== "person" && person.kind];
  return kinds.filter(Boolean).map((kind) => h("span.badge", kind));
}

function castPage(book, params) {
  const editor = book.editors.cast?.();
  const name = (person) => [
    book.personLink(person.name),
    badges(book, person),
    h("div.aliases", otherNames(person).join(" · ")),
  ];
  const storyOf = ({ story }) => (story ? storyName(book.stories[story - 1]) : h("i", "several"));
  const columns = [
    ...(editor ? [editor.column] : []),
    { name: "name", cell: name },
    { name: "gender", cell: editor?.gender },
    ...(book.stories.length > 1 && !chosenStory ? [{ name: "story", cell: storyOf }] : []),
    ...book.labels.map((key) => ({ name: key })),
    { name: "mentions", hint: "Names, pronouns and descriptions that mean this character" },
    { name: "quotations", hint: "Turns of speech, and letters" },
  ];
  const holder = h("div.cast");
  const list = () => {
    const people = book.cast.filter((person) => answersTo(person, box.value));
    const place = placeIn(holder);
    fill(holder, dataTable(people, columns, { opener: book.openers.cast, size: 40 }));
    returnTo(holder, place);
  };
  const box = h("input", {
    type: "search",
    id: "find",
    value: params.find,
    placeholder: "Find a name",
    "aria-label": "Find a name",
    oninput: () => {
      remember({ find: box.value });
      list();
    },
  });
  list();
  const node = h(
    "div.column.wide",
    heading("Cast", `${plural(book.cast.length, "character")}, the most mentioned first. ${editor?.intro ?? ""}`),
    h("div.controls", box, editor?.node, h("span.tools", downloads(book.source, "characters", {}))),
    holder,
  );
  return { node, keys: { "/": () => box.focus() } };
}

export const castView = (book, character) => ({
  slug: "cast",
  title: "Cast",
  render: (params) => (params.name ? character(book, params) : castPage(book, params)),
});
