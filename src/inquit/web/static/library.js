// The entry point of the library page: drop a book in, watch its progress, open it.
import { button, fill, h, paged, Refusal } from "../../report/static/dom.js";
import { say, start } from "../../report/static/shell.js";
import { folded, plural } from "../../report/static/wording.js";
import { get, send } from "./api.js";
import { dismiss, jobLine, watcher } from "./jobs.js";

const FORMATS = "Plain text, EPUB, HTML, TEI, Word, Markdown or PDF. It stays on this computer.";
const [shelf, progress] = [h("section.shelf"), h("div.jobs")];
const fresh = new Set();
let library;

const look = watcher(async (jobs) => {
  const done = jobs.filter((job) => job.state === "done" && !fresh.has(job.slug));
  for (const job of done) fresh.add(job.slug);
  if (done.length) await shelve();
  const focused = document.activeElement?.id;
  fill(
    progress,
    jobs.filter((job) => job.state !== "done").map((job) => jobLine(job, look)),
  );
  if (focused?.startsWith("job-")) document.getElementById(focused)?.focus();
  await Promise.allSettled(done.map(dismiss));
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

function card(book) {
  const title = h("span.name", book.title, fresh.has(book.slug) && h("span.badge", "new"));
  const byline = book.trouble ?? [book.author, book.year].filter(Boolean).join(", ");
  return h(
    "li",
    h(
      "a",
      { href: `/books/${encodeURIComponent(book.slug)}/` },
      title,
      h("span.byline", byline),
      h("span.folder", book.slug),
    ),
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
  ).hidden = !library.books.length;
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
