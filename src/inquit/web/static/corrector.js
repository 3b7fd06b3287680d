// Sending corrections, one after another, and showing what follows from them.
import { link, select } from "../../report/static/dom.js";
import { holdingKeys, refresh, remember, route, say } from "../../report/static/shell.js";
import { annotator, send } from "./api.js";

const TAKING_BACK = { undo: "Undo", redo: "Redo" };

let queue = Promise.resolve();
const underWay = new Map();

/** Run `task` after all those before it. */
function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return holdingKeys(result);
}

/** The name that somebody who has left the `cast` now goes by, if they have only been renamed or merged. */
function successor(person, castBefore, cast) {
  const newcomers = cast.filter(({ name }) => !castBefore.some((other) => other.name === name));
  if (newcomers.length === 1) return newcomers[0].name;
  const names = [person.name, ...person.aliases];
  return cast.find(({ aliases }) => aliases.some((alias) => names.includes(alias)))?.name ?? null;
}

/** Fetch the book again. Where the address names somebody who has left the cast, it follows them or forgets them. */
async function reload(book) {
  const castBefore = book.cast;
  await book.reload();
  for (const [key, value] of Object.entries(route().params)) {
    const person = castBefore.find(({ name }) => name === value);
    if (person && !book.person(value)) remember({ [key]: successor(person, castBefore, book.cast) });
  }
}

/** Show what another tab, or the command line, has changed since this page was drawn. */
export async function catchUp(book) {
  const { revision } = book;
  await reload(book);
  if (book.revision !== revision) await refresh();
}

async function store(book, request, then) {
  const { summary, back } = await send("api/correct", request).catch(async (refusal) => {
    await catchUp(book).catch(() => {}); // the page may have been refused for being out of date
    throw refusal;
  });
  await reload(book);
  then?.();
  await refresh();
  say(summary, { action: back && link(TAKING_BACK[back.operation], () => submit(book, back)) });
}

/** Send a request in its turn. A second click, while the first is under way, is the same request. */
function submit(book, request, then) {
  const key = JSON.stringify(request);
  const walksHistory = request.operation in TAKING_BACK && !request.record && !request.arguments.number;
  if (underWay.has(key) && !walksHistory) return underWay.get(key);
  const shown = { edition: book.edition, revision: book.revision };
  const result = inTurn(() => store(book, { ...request, ...shown }, then).finally(() => underWay.delete(key)));
  underWay.set(key, result);
  return result;
}

/**
 * `correct(operation, arguments, then)` makes one of the Book's corrections, in the annotator's layer if there is
 * one. `then` runs once it is stored, before the view is drawn again.
 */
export function corrector(book, layer = annotator) {
  const correct = (operation, given = {}, then) => {
    const { newcomer } = correct;
    correct.newcomer = undefined;
    return submit(book, { operation, arguments: given, annotator: layer, newcomer }, then);
  };
  return correct;
}

export const undoKeys = (correct) => ({
  u: () => correct("undo"),
  "Ctrl+z": () => correct("undo"),
  U: () => correct("redo"),
});

/** What `pickPerson` needs to let the user add somebody. They are added by the correction that names them. */
export const adding = (correct) => ({
  add(name, act) {
    correct.newcomer = name;
    return act(name);
  },
});

/**
 * A menu whose choice is a correction, which `choose` makes. If that is not stored, the menu shows what is. The keys
 * for undo and redo keep their meaning in it, where they would otherwise pick the choice with that initial.
 */
export function correctingMenu(correct, choices, current, choose, attributes) {
  const chosen = (value) =>
    choose(value).catch((refusal) => {
      menu.selectedIndex = choices.findIndex(([each]) => each === current);
      throw refusal;
    });
  const onkeydown = (event) => {
    const name = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
    const act = undoKeys(correct)[name];
    if (!act) return;
    event.preventDefault();
    return act();
  };
  const menu = select(choices, current, chosen, { ...attributes, onkeydown });
  return menu;
}
