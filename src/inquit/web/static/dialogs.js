// Asking the user for a name, or for a few values.
import { answersTo, otherNames } from "../../report/static/cast.js";
import { button, field, fill, form, h, Refusal } from "../../report/static/dom.js";
import { folded } from "../../report/static/wording.js";

const LISTED = 60;

function modal(title, ...children) {
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", h("h2", title), children),
  );
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form of `[label, control]` pairs. It stays open, with the reason, if `act` is refused. */
export function ask(title, fields, verb, act) {
  const trouble = h("p.trouble", { role: "alert" });
  const submit = async () => {
    try {
      await act();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble.textContent = error.message;
    }
  };
  const buttons = h(
    "div.buttons",
    button("Cancel", () => dialog.close()),
    h("button.primary", verb),
  );
  const dialog = modal(
    title,
    form(
      submit,
      fields.map(([name, control]) => field(name, control)),
      trouble,
      buttons,
    ),
  );
  dialog.querySelector("input")?.select();
}

export const textInput = (value = "", attributes = {}) =>
  h("input", { value, autocomplete: "off", required: true, ...attributes });

const wordsOf = (name) => folded(name).split(/[\s.]+/).filter(Boolean);

/** 3 if the words typed are the person's name, 2 if an alias, 1 if they are whole words of either, and otherwise 0. */
function closeness(person, typed) {
  const words = wordsOf(typed);
  const names = [person.name, ...person.aliases].map(wordsOf);
  const same = names.findIndex((name) => name.join(" ") === words.join(" "));
  if (same >= 0) return same === 0 ? 3 : 2;
  return Number(names.some((name) => words.every((word) => name.includes(word))));
}

/** The choices for what has been typed: the people who answer to it, the closest first, and then the others. */
function choicesFor(book, typed, act, { among = book.cast, nobody, add, first = [], ticked = [] }) {
  const exact = (person) => closeness(person, typed) === 3;
  const rank = (person) => 2 * closeness(person, typed) + first.includes(person.name);
  const people = among.filter((person) => answersTo(person, typed)).sort((a, b) => rank(b) - rank(a));
  const choices = people.slice(0, LISTED).map((person) => ({
    content: [h("span", ticked.includes(person.name) && "✓ ", person.name), h("small", otherNames(person).join(" · "))],
    run: () => act(person.name),
  }));
  if (nobody && folded(nobody).includes(folded(typed))) choices.push({ content: h("i", nobody), run: () => act(null) });
  if (add && typed && !book.cast.some(exact)) {
    choices.push({ content: h("i", `Add “${typed}” to the cast`), run: () => add(typed, act) });
  }
  return choices;
}

/**
 * Choose a character, `among` the cast, by typing any of their names. `act(name)` gets null for the choice called
 * `nobody`. With `add(name, act)`, a new name can be given. `first` are listed first, and `ticked` are marked.
 */
export function pickPerson(book, title, act, offer = {}) {
  const list = h("ul.choices", { id: "choices", role: "listbox" });
  let current = 0;
  const move = (to) => {
    current = Math.max(0, Math.min(to, list.children.length - 1));
    for (const [at, item] of [...list.children].entries()) item.setAttribute("aria-selected", at === current);
    box.setAttribute("aria-activedescendant", `choice-${current}`);
    list.children[current]?.scrollIntoView({ block: "nearest" });
  };
  const option = ({ content, run }, at) => {
    const choose = () => {
      dialog.close();
      return run();
    };
    return h("li", { id: `choice-${at}`, role: "option", onclick: choose }, content);
  };
  const relist = () => {
    fill(list, choicesFor(book, box.value.trim(), act, offer).map(option));
    move(0);
  };
  const pressed = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    return step ? move(current + step) : list.children[current]?.click();
  };
  const roles = { role: "combobox", "aria-expanded": "true", "aria-controls": "choices", "aria-label": "Name" };
  const box = textInput("", { ...roles, placeholder: "Type a name", oninput: relist, onkeydown: pressed });
  const dialog = modal(title, box, list);
  relist();
}
