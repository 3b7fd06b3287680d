// Corrections to where a collection's stories begin.
import { button, h, link, section, select } from "../../report/static/dom.js";
import { storyName } from "../../report/static/stories.js";
import { analyseAgain } from "./analysis.js";
import { ask, textInput } from "./dialogs.js";

/** Ask for the title of a story that is to begin at the offset that `start` gives. */
export function askForStory(correct, start, otherFields = []) {
  const title = textInput("", { required: false, placeholder: "The heading there" });
  const begin = () => correct("add_story", { start: start(), title: title.value.trim() || null });
  ask("A new story", [...otherFields, ["Title", title]], "Begin it", begin);
}

export function storiesEditor(book, correct) {
  const retitle = (row) => () => {
    const title = textInput(storyName(row));
    ask("Retitle the story", [["Title", title]], "Retitle", () =>
      correct("add_story", { start: row.start, title: title.value }),
    );
  };
  const isCollection = book.stories.length > 1;
  const actions = (row) =>
    h(
      "span.tools.story-tools",
      isCollection && link("Retitle", retitle(row)),
      row.story > 1 && link("Join to the one before", () => correct("remove_story", { story: row.story })),
    );

  const inside = book.chapters.slice(1).filter(({ start }) => !book.stories.some((story) => story.start === start));
  const begin = () => {
    const menu = select(inside.map(({ start }) => [start, book.reference(start)]));
    askForStory(correct, menu.chosen, [["It begins with", menu]]);
  };
  const beginAt = (chapters) => () => correct("set_stories", { chapters });
  const changes = h(
    "div.actions",
    inside.length > 0 && button("Begin a story at a chapter…", begin),
    inside.length > 0 && button("Make each chapter a story", beginAt(book.chapters.map(({ chapter }) => chapter))),
    isCollection && button("Make the book one story", beginAt([1])),
  );
  const advice = h(
    "p",
    "To begin a story inside a chapter, select its first words in the text. The boundaries move at once, but each " +
      "story gets its own cast and speakers only when you analyse the book again.",
  );
  return {
    column: { name: "actions", label: "", cell: actions },
    node: [section("If these are not the stories", advice, changes), analyseAgain()],
  };
}
