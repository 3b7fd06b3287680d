// The first page: the book in a few figures, its chief characters and its contents.
import { badges } from "./cast.js";
import { figure } from "./character.js";
import { h, link, paged, section } from "./dom.js";
import { rowsOf } from "./frame.js";
import { address, go } from "./shell.js";
import { chosenStory } from "./stories.js";
import { OLDER_CAST, count, percent, plural } from "./wording.js";

const LEADING = 12;
const QUESTIONS = 3;

function figures(book, domestic) {
  const words = book.chapters.reduce((sum, chapter) => sum + chapter.words, 0);
  const read = () => go("text");
  const speech = book.openers.quotations({ title: "Quotations" });
  return h(
    "dl.figures",
    figure(words, "words", read),
    figure(book.chapters.length, book.chapters.length === 1 ? "chapter" : "chapters", read),
    book.stories.length > 1 && !chosenStory && figure(book.stories.length, "stories", () => go("stories")),
    figure(book.cast.length, "characters", () => go("cast")),
    figure(book.quotations, "quotations", speech),
    domestic != null && figure(percent(domestic), "surely at home", book.openers.setting({ setting: "domestic" })),
  );
}

function leading(book) {
  const line = (person) =>
    h(
      "li",
      h("span", book.personLink(person.name), badges(book, person)),
      h("span.meter", { "--share": person.mentions / (book.cast[0].mentions || 1) }),
      link(count(person.mentions), book.openers.cast(person, "mentions"), {
        "aria-label": `${person.mentions} mentions of ${person.name}`,
      }),
    );
  const all = h("p.onward", h("a", { href: address("cast") }, `The whole cast of ${count(book.cast.length)} →`));
  return section(
    ["Characters ", h("small", "by mentions")],
    h("ol.ranking", book.cast.slice(0, LEADING).map(line)),
    all,
  );
}

function contents(book) {
  const list = h("ol.contents");
  const line = (chapter) =>
    h(
      "li",
      chapter.division !== book.chapterNumbered(chapter.chapter - 1)?.division &&
        chapter.division &&
        h("p.division", chapter.division),
      h(
        "a",
        { href: address("text", { chapter: chapter.chapter }) },
        h("span", book.chapterName(chapter)),
        h("span.leader"),
        h("span.extent", count(chapter.words)),
      ),
    );
  return section(["Contents ", h("small", "with words")], list, paged(list, book.chapters, line, LEADING));
}

/** Only the workbench has a Review page. */
function wayToReview(book, task) {
  if (!book.editors.cast) return h("p", `${task}: open this book with `, h("code", "inquit serve"), ".");
  return h("p.onward", h("a", { href: address("review", { kind: "cast" }) }, `${task} →`));
}

/** The weighty doubts about who is who. */
function castDoubts(book) {
  if (book.hasOlderCast) return h("aside.notices.cast-doubts", h("p", OLDER_CAST), wayToReview(book, "Analyse it again"));
  if (!book.questions.length) return null;
  const items = book.questions.slice(0, QUESTIONS).map((question) => h("li", question));
  const title = h("strong", `${plural(book.questions.length, "weighty doubt")} about the cast`);
  return h("aside.notices.cast-doubts", title, h("ul", items), wayToReview(book, "Answer them before you count"));
}

async function overview(book) {
  const [{ share }] = rowsOf(await book.source.get("table/domesticity"));
  const notices =
    book.notices.length > 0 &&
    h(
      "details.notices",
      { open: book.notices.length < 3 },
      h("summary", plural(book.notices.length, "thing") + " to know"),
      h(
        "ul",
        book.notices.map((line) => h("li", line)),
      ),
    );
  return h(
    "div.column.wide",
    h("header.title-page", h("h1", book.title), h("p.author", [book.author, book.year].filter(Boolean).join(" · "))),
    figures(book, share),
    h("p.lead", "Every underlined number, and every bar, edge and point of a chart, opens the passages behind it."),
    notices,
    castDoubts(book),
    h("div.grid", leading(book), contents(book)),
  );
}

export const overviewView = (book) => ({ slug: "", title: "Overview", render: () => overview(book) });
