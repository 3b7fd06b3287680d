// A book as the views see it: its outline, its text and its spans.
import { h } from "./dom.js";
import { rowsOf, where } from "./frame.js";
import { address } from "./shell.js";
import { resourceKey } from "./source.js";
import { chosenStory } from "./stories.js";
import { BookText, overlaps, partsOf, spanAt } from "./text.js";
import { phrases, titleCase } from "./wording.js";

const COLOURS = 8;
const LONGEST_PARAGRAPH = 20_000; // a text with no line breaks is still set a piece at a time

const headed = (chapter) => ({ ...chapter, title: titleCase(chapter.title), division: titleCase(chapter.division) });

export class Book {
  /** The workbench's controls for corrections, by the kind of thing that they correct. */
  editors = {};
  voices = Array(COLOURS).fill();

  static async open(source) {
    const book = Object.assign(new Book(), { source });
    const [text] = await Promise.all([source.get("text"), book.reload()]);
    book.text = new BookText(text.text);
    const paragraphs = book.ownRows(text.paragraphs);
    book.paragraphs = paragraphs.flatMap((paragraph) => book.text.cut(paragraph, LONGEST_PARAGRAPH));
    book.aside = book.ownRows(text.aside);
    return book;
  }

  /** Offsets and ids may have changed, so nothing on the page can be kept. */
  onNewAnalysis() {
    location.reload();
  }

  async reload() {
    const { chapters, sections, stories, cast, doubtful, ...outline } = await this.source.get("outline");
    if (this.edition && this.edition !== outline.edition) return this.onNewAnalysis();
    Object.assign(this, outline, { chapters: rowsOf(chapters).map(headed), cast: rowsOf(cast) });
    this.stories = rowsOf(stories).map(headed);
    this.sharesTold = new Map(outline.sharesTold);
    this.doubtful = rowsOf(doubtful);
    this.sections = new Map(rowsOf(sections).map((section) => [section.start, section]));
    this.kept = new Map();
    this.dealColours();
  }

  /** The chief speakers keep their colours through corrections; a name that has gone gives its colour up. */
  dealColours() {
    const talkers = this.cast.filter(({ name, quotations }) => quotations && !this.voices.includes(name));
    talkers.sort((a, b) => b.quotations - a.quotations);
    this.voices = this.voices.map((name) => (this.person(name) ? name : talkers.shift()?.name));
  }

  /** In one chapter, the colours of the chief speakers who are absent go to its other `speakers`, in order. */
  lendColours(chapter, speakers) {
    const before = this.lent?.chapter === chapter ? this.lent.voices : this.voices;
    const waiting = speakers.filter((name) => !before.includes(name));
    this.lent = { chapter, voices: before.map((name) => (speakers.includes(name) ? name : (waiting.shift() ?? name))) };
  }

  /** The spans in the chosen story, or all if none is chosen. */
  ownRows(table) {
    const story = this.stories[chosenStory - 1];
    return story ? rowsOf(table).filter((row) => overlaps(row, story)) : rowsOf(table);
  }

  /** A story's chapters keep the numbers that they have in the whole book. */
  chapterNumbered(number) {
    return this.chapters.find(({ chapter }) => chapter === Number(number));
  }

  /** The rows of a table of spans that have the `wanted` values. */
  async spans(name, wanted = {}) {
    const asked = this.source.live ? { chapter: wanted.chapter } : {};
    const key = resourceKey(name, asked);
    const fetched = async () => this.ownRows(await this.source.get(`spans/${name}`, asked));
    if (!this.kept.has(key)) this.kept.set(key, fetched());
    const rows = await this.kept.get(key).catch((error) => {
      this.kept.delete(key);
      throw error;
    });
    return where(rows, wanted);
  }

  person(name) {
    return this.cast.find((person) => person.name === name);
  }

  answeringTo(alias) {
    return this.person(alias) ?? this.cast.find((person) => person.aliases.includes(alias));
  }

  /** The quotations in or around a span whose speaker is less likely than not. A quotation answers for itself. */
  doubtfulIn(span) {
    if (span.doubtful === false) return [];
    const near = this.doubtful.filter((row) => overlaps(row, span));
    if (span.parts) return near.filter((row) => row.start === span.start);
    return near.filter((row) => partsOf(row).some((part) => overlaps(part, span)));
  }

  voice(name) {
    return name == null ? "voice-unknown" : `voice-${(this.lent ?? this).voices.indexOf(name) + 1}`;
  }

  personLink(name) {
    return name == null ? h("i", "unknown") : h("a", { href: address("cast", { name }) }, name);
  }

  chapterAt(offset) {
    return spanAt(this.chapters, offset) ?? this.chapters[0];
  }

  chapterName({ title, label }) {
    return title || label;
  }

  /** What the book calls the chapter with this key, such as "Chapter III". */
  chapterLabel(key) {
    return this.chapters.find(({ chapter }) => chapter === key)?.label;
  }

  /** A run of chapters by its ends. */
  chapterSpan(keys) {
    return [...new Set([keys[0], keys.at(-1)])].map((key) => this.chapterLabel(key)).join(" to ");
  }

  /** The chapter as this edition heads it, with its volume, since volumes often number theirs afresh. */
  reference(offset) {
    const chapter = this.chapterAt(offset);
    return phrases(chapter.division, this.chapterName(chapter));
  }

  citation(span) {
    const marked = { start: Math.max(0, span.start - 1), end: span.end + 1 };
    const hasMarks = /^["“‘'].*["”’']$/s.test(this.text.slice(marked));
    const words = this.text.plain(hasMarks ? marked : span).replace(/_([^_]+)_/g, "$1");
    const quoted = /^["“‘'].*["”’']$/.test(words) ? words : `“${words}”`;
    return `${quoted} (${phrases(this.author, this.title, this.reference(span.start))})`;
  }

  placeOf({ start, end }) {
    return address("text", { at: `${start}-${end}` });
  }
}
