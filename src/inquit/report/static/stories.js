// The stories of a collection: their list, and the menu that turns every page to one of them.
//
// The chosen story is in the query of the page's address. The page then opens that story as its book.
import { h, heading, joined, section, select } from "./dom.js";
import { address, route } from "./shell.js";
import { dataTable } from "./table.js";
import { plural } from "./wording.js";

const CHIEF_PEOPLE = 4;
// What a report holds once, for all of its stories.
const OF_THE_WHOLE = /^(text$|methods$|spans\/)/;

export const chosenStory = Number(new URLSearchParams(location.search).get("story")) || null;

export const storyName = ({ story, title }) => title || `Story ${story}`;

/** The address of a view of one story, or with `null` of the whole book. */
export function storyAddress(story, slug = "") {
  const page = new URL(location);
  if (story) page.searchParams.set("story", story);
  else page.searchParams.delete("story");
  page.hash = address(slug);
  return page.href;
}

/** A report's source, which answers for the chosen story. */
export function forChosenStory(source) {
  const asked = (name, options) => [name, OF_THE_WHOLE.test(name) ? options : { ...options, story: chosenStory }];
  return {
    ...source,
    has: (name, options) => source.has(...asked(name, options)),
    get: (name, options) => source.get(...asked(name, options)),
  };
}

export function storyMenu(book) {
  if (book.stories.length < 2) return null;
  const choices = book.stories.map((each) => [each.story, `${each.story}. ${storyName(each)}`]);
  const turnTo = (story) => location.assign(storyAddress(story, route().slug === "stories" ? "" : route().slug));
  const attributes = { id: "story", class: "story-menu", "aria-label": "Story" };
  return select([[null, "All the stories"], ...choices], chosenStory, turnTo, attributes);
}

function storiesPage(book) {
  const editor = book.editors.stories?.();
  const people = (list) => joined(list.map(({ name }) => book.personLink(name)));
  const isCollection = book.stories.length > 1;
  const ownPeople = ({ story }) => people(book.cast.filter((person) => person.story === story).slice(0, CHIEF_PEOPLE));
  const title = (row) => h("a", { href: storyAddress(isCollection && row.story) }, row.title ?? book.title);
  const columns = [
    { name: "story", label: "No.", format: "plain" },
    { name: "title", cell: isCollection ? (row) => title({ ...row, title: storyName(row) }) : title },
    { name: "people", label: "Its own people", hint: "The most mentioned of those in no other story", cell: ownPeople },
    { name: "words" },
    ...(editor ? [editor.column] : []),
  ];
  const recurring = book.cast.filter((person) => person.story == null && person.mentions > 0);
  const intro = isCollection
    ? `This book is read as ${plural(book.stories.length, "separate story", "separate stories")}, each with its own ` +
      "cast. Choose one, here or in the menu above, to see only its people, networks and charts."
    : "This book is read as one story.";
  return h(
    "div.column.wide",
    heading("Stories", intro),
    dataTable(book.stories, columns, { size: 50 }),
    recurring.length > 0 && section("People who recur", h("p", people(recurring))),
    editor?.node,
  );
}

/** The list belongs to the whole book. A novel's is not in the navigation. */
export const storiesView = (book) => ({
  slug: "stories",
  title: "Stories",
  under: (book.stories.length < 2 || chosenStory) && "text",
  render: () => {
    if (chosenStory) location.replace(storyAddress(null, "stories"));
    return storiesPage(book);
  },
});
