// The entry point of the library page: drop a book in, watch its progress, open it, or remove it.
import { button, fill, h, link, paged, Refusal } from "../../report/static/dom.js";
import { say, start } from "../../report/static/shell.js";
import { folded, plural } from "../../report/static/wording.js";
import { get, send } from "./api.js";
import { dismiss, jobLine, watcher } from "./jobs.js";

const FORMATS = "Plain text, EPUB, HTML, TEI, Word, Markdown or PDF. It stays on this computer.";
const [shelf, progress] = [h("section.shelf"), h("div.jobs")];
const fresh = new Set();
let library;

const look = watcher(async (jobs) => {
  const isAdded = (job) => job.state === "done" && !job.again;
  const added = jobs.filter(isAdded);
  for (const job of added) fresh.add(job.slug);
  if (added.length) await shelve();
  const focused = document.activeElement?.id;
  fill(
    progress,
    jobs.filter((job) => !isAdded(job)).map((job) => jobLine(job, look)),
  );
  if (focused?.startsWith("job-")) document.getElementById(focused)?.focus();
  await Promise.allSettled(added.map(dismiss));
});

async function add(file) {
  if (!library.suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix))) {
    throw new Refusal(`Inquit cannot read ${file.name}. It reads: ${library.suffixes.join(", ")}.`);
  }
  if (file.size > library.limit)
    throw new Refusal(`${file.name} is larger than the limit of ${library.limit / 1e6} MB.`);
  await send(`/api/jobs?name=${encodeURIComponent(file.name)}`, file);
  await look();
}

async function addAll(files) {
  for (const file of files) await add(file).catch((error) => say(error.message, { problem: true }));
}

function dropZone() {
  const chosen = () => addAll([...input.files]).then(() => (input.value = ""));
  const input = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    accept: library.suffixes.join(),
    onchange: chosen,
  });
  const zone = h(
    "div.drop",
    h("p", "Drop a novel here"),
    button("Choose a file", () => input.click(), { class: "primary" }),
    h("small", FORMATS),
    input,
  );
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") addAll([...event.dataTransfer.files]);
    });
  }
  return zone;
}

async function remove(book) {
  const { name } = await send(`/api/books/${encodeURIComponent(book.slug)}`, {}, "DELETE");
  fresh.delete(book.slug);
  await Promise.all([shelve(), look()]);
  const action = link("Put back", () => putBack({ ...book, slug: name }));
  say(`${book.title} was moved, with its corrections, to the folder “removed”.`, { action });
}

async function putBack(book) {
  await send(`/api/removed/${encodeURIComponent(book.slug)}`);
  await shelve();
  say(`${book.title} is back in the library.`);
}

function byline(book) {
  const about = [book.author, book.year].filter(Boolean).join(", ");
  return book.trouble ?? [about, book.twin && `The same text as ${book.twin}`].filter(Boolean).join(" · ");
}

function described(book, isNew) {
  const title = h("span.name", book.title, isNew && h("span.badge", "new"));
  return [title, h("span.byline", byline(book)), h("span.folder", book.slug)];
}

const tool = (verb, book, act) =>
  h(
    "span.tools",
    link(verb, () => act(book), { "aria-label": `${verb} ${book.title} (${book.slug})` }),
  );

function card(book) {
  const href = `/books/${encodeURIComponent(book.slug)}/`;
  const opener = h("a.card", { href }, described(book, fresh.has(book.slug)));
  return h("li", opener, !library.single && tool("Remove", book, remove));
}

function removedBooks() {
  const items = library.removed.map((book) => h("li", h("div.card", described(book)), tool("Put back", book, putBack)));
  return (
    items.length > 0 &&
    h(
      "details.removed",
      h("summary", plural(items.length, "removed book")),
      h("p", "These are kept in the folder “removed”, with their corrections. Inquit never deletes a book."),
      h("ol.books", items),
    )
  );
}

async function shelve() {
  library = await get("/api/books");
  const holder = h("div");
  const list = () => {
    const wanted = library.books.filter((book) =>
      folded(`${book.title} ${book.author ?? ""} ${book.slug}`).includes(folded(box.value.trim())),
    );
    const items = h("ol.books");
    fill(
      holder,
      items,
      paged(
        items,
        wanted.sort((a, b) => fresh.has(b.slug) - fresh.has(a.slug)),
        card,
        50,
      ),
    );
  };
  const box = h("input", {
    type: "search",
    placeholder: "Find a title or author",
    "aria-label": "Find a title or author",
    oninput: list,
  });
  list();
  fill(
    shelf,
    h("h2", "Library ", h("small", plural(library.books.length, "book")), library.books.length > 12 && box),
    library.corpus &&
      library.books.length > 1 &&
      h("p.onward", h("a", { href: "/corpus/" }, "Findings across these books →")),
    holder,
    removedBooks(),
  ).hidden = !library.books.length && !library.removed.length;
}

async function libraryPage() {
  await shelve();
  const node = h(
    "div.column",
    h(
      "header.title-page",
      h("h1", "Inquit"),
      h("p.lead", "Who is in a novel, who speaks to whom and about whom, and how much room each is given."),
    ),
    library.single ? h("p.lead", "To add books, run inquit serve with no folder.") : dropZone(),
    progress,
    shelf,
    h("p.colophon", `Books are kept in ${library.folder}`),
  );
  return { node, mounted: look };
}

start({ title: "", home: "/", views: [{ slug: "", title: "Library", render: libraryPage }] });
