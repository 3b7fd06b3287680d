// Asking the user for a name, or for a few values.
import { answersTo, otherNames } from "../../report/static/cast.js";
import { button, field, fill, form, h, Refusal } from "../../report/static/dom.js";
import { folded } from "../../report/static/words.js";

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

/**
 * Choose a character by typing any of their names. `act(name)` gets null for the choice called `nobody`.
 * With `add`, a name that nobody has can be added to the cast. `first` are listed first; `ticked` are marked.
 */
export function pickPerson(book, title, act, { among = book.cast, nobody, add, first = [], ticked = [] } = {}) {
  const list = h("ul.choices", { id: "choices", role: "listbox" });
  let [choices, current] = [[], 0];
  const choose = (choice) => {
    dialog.close();
    return choice.run();
  };
  const rank = (person, typed) => -2 * (folded(person.name) === folded(typed)) - first.includes(person.name);
  const offer = () => {
    const typed = box.value.trim();
    const people = among.filter((person) => answersTo(person, typed)).sort((a, b) => rank(a, typed) - rank(b, typed));
    const isNew = typed && !book.cast.some((person) => folded(person.name) === folded(typed));
    choices = people.slice(0, LISTED).map((person) => ({ person, text: person.name, run: () => act(person.name) }));
    if (nobody && folded(nobody).includes(folded(typed))) choices.push({ text: nobody, run: () => act(null) });
    if (add && isNew)
      choices.push({ text: `Add “${typed}” to the cast`, run: () => add(typed).then(() => act(typed)) });
    fill(list, choices.map(option));
    move(0);
  };
  const option = (choice, at) =>
    h(
      "li",
      { id: `choice-${at}`, role: "option", onclick: () => choose(choice) },
      choice.person
        ? [
            h("span", ticked.includes(choice.text) && "✓ ", choice.text),
            h("small", otherNames(choice.person).join(" · ")),
          ]
        : h("i", choice.text),
    );
  const move = (to) => {
    current = Math.max(0, Math.min(to, choices.length - 1));
    for (const [at, item] of [...list.children].entries()) item.setAttribute("aria-selected", at === current);
    box.setAttribute("aria-activedescendant", `choice-${current}`);
    list.children[current]?.scrollIntoView({ block: "nearest" });
  };
  const keys = {
    ArrowDown: () => move(current + 1),
    ArrowUp: () => move(current - 1),
    Enter: () => choices[current] && choose(choices[current]),
  };
  const pressed = (event) => {
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  };
  const roles = { role: "combobox", "aria-expanded": "true", "aria-controls": "choices", "aria-label": "Name" };
  const box = textInput("", { ...roles, placeholder: "Type a name", oninput: offer, onkeydown: pressed });
  const dialog = modal(title, box, list);
  offer();
}
