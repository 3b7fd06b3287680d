// Corrections to the cast, made in its list and on a character's page.
import { button, h, link, select } from "../../report/static/dom.js";
import { remember } from "../../report/static/shell.js";
import { correctingMenu } from "./corrector.js";
import { ask, pickPerson, textInput } from "./dialogs.js";
import { askToMakePlace } from "./edit-places.js";

const GENDERS = ["female", "male", "unknown"].map((gender) => [gender, gender]);

const chaptersInput = () => textInput("", { required: false, placeholder: "All, or such as I-XVIII or Chapter 1-18" });
const typed = (input) => input.value.trim() || null;

const genderMenu = (correct, { name, gender }) =>
  correctingMenu(correct, GENDERS, gender, (to) => correct("set_gender", { name, gender: to }), {
    id: `gender-${name}`,
    "aria-label": `Gender of ${name}`,
  });

export function castEditor(book, correct) {
  const ticked = new Set();
  const chosen = () => book.cast.filter((person) => ticked.has(person.name));
  const mergeInto = (into) => correct("merge", { name: [...ticked], into });
  const merge = button("Merge…", () => pickPerson(book, "Merge, and keep the name…", mergeInto, { among: chosen() }), {
    disabled: true,
  });
  const remove = button("Not a person", () => correct("not_a_person", { name: [...ticked] }), { disabled: true });
  const tick = (name, on) => {
    ticked[on ? "add" : "delete"](name);
    [merge.disabled, remove.disabled] = [ticked.size < 2, ticked.size < 1];
  };
  const box = ({ name }) =>
    h("input", {
      type: "checkbox",
      checked: ticked.has(name),
      "aria-label": `Select ${name}`,
      onchange: (event) => tick(name, event.target.checked),
    });
  const add = () => {
    const [name, gender] = [textInput(), select(GENDERS, "unknown")];
    ask(
      "Add a character",
      [
        ["Name", name],
        ["Gender", gender],
      ],
      "Add",
      () => correct("add_character", { name: name.value, gender: gender.chosen() }),
    );
  };
  return {
    intro: "Tick those who are one person, and merge them. A character’s own page has the other corrections.",
    node: h("div.actions", merge, remove, button("Add…", add)),
    column: { name: "tick", label: "", cell: box },
    gender: (person) => genderMenu(correct, person),
  };
}

export function characterEditor(book, correct, person) {
  const { name } = person;
  const follow = (to) => () => remember({ name: to });
  const rename = () => {
    const to = textInput(name);
    ask(`Rename ${name}`, [["Name", to]], "Rename", () => correct("rename", { name, to: to.value }));
  };
  const others = book.cast.filter((each) => each !== person);
  const merge = () =>
    pickPerson(book, `${name} is the same person as…`, (into) => correct("merge", { name, into }, follow(into)), {
      among: others,
    });
  const label = () => {
    const [key, value] = [
      textInput(book.labels[0], { placeholder: "class" }),
      textInput("", { required: false, placeholder: "gentry" }),
    ];
    const fields = [
      ["Kind of label", key],
      ["Value (none removes it)", value],
    ];
    ask(`Label ${name}`, fields, "Label", () =>
      correct("label_character", { name, key: key.value, value: typed(value) }),
    );
  };
  const narrate = () => {
    const [chapters, who] = [
      chaptersInput(),
      select(
        [
          [name, name],
          [null, "Nobody: it is told in the third person"],
        ],
        name,
      ),
    ];
    ask(
      "Who says “I”?",
      [
        ["Chapters", chapters],
        ["Narrator", who],
      ],
      "Set the narrator",
      () => correct("set_narrator", { name: who.chosen(), chapters: typed(chapters) }),
    );
  };
  return h(
    "div.actions",
    button("Rename…", rename),
    button("A place…", () => askToMakePlace(correct, name)),
    button("Merge into…", merge),
    genderMenu(correct, person),
    button("Label…", label),
    button("Narrator…", narrate),
    button("Not a person", () => correct("not_a_person", { name }, follow(null))),
  );
}

export function aliasEditor(book, correct, person, alias) {
  const move = () => {
    const others = book.cast.filter((each) => each !== person).map((each) => [each.name, each.name]);
    const [to, newName, chapters] = [
      select([[null, "A new character"], ...others], null),
      textInput(alias),
      chaptersInput(),
    ];
    to.addEventListener("change", () => (newName.parentNode.hidden = to.chosen() != null));
    const act = () =>
      to.chosen() == null
        ? correct("split", { name: person.name, aliases: alias, new_name: newName.value, chapters: typed(chapters) })
        : correct("move_alias", { alias, to: to.chosen(), owner: person.name, chapters: typed(chapters) });
    ask(
      `“${alias}” is somebody else`,
      [
        ["Give it to", to],
        ["Their name", newName],
        ["In chapters", chapters],
      ],
      "Move it",
      act,
    );
  };
  return link("move…", move, { "aria-label": `Move ${alias} to somebody else` });
}
