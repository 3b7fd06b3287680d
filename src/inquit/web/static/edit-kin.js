// Corrections to a character's relatives, made on their page.
import { button, h, select } from "../../report/static/dom.js";
import { correctingMenu } from "./corrector.js";
import { ask, pickPerson } from "./dialogs.js";

const GENDERS = ["female", "male", "unknown"];

export function kinEditor(book, correct, person) {
  /** Each relation, in the word for this relative's gender. */
  const choices = (name) => {
    const form = GENDERS.indexOf(book.person(name).gender);
    return Object.entries(book.kinTerms).map(([relation, terms]) => [relation, terms.at(form)]);
  };
  const set = (name, relation) => correct("set_relation", { name, relation, other: person.name });
  const menu = ({ character, relation, source }) => [
    correctingMenu(correct, [...choices(character), [null, "no relation"]], relation, (to) => set(character, to), {
      "aria-label": `What ${character} is to ${person.name}`,
    }),
    " ",
    source !== "person" &&
      button("Confirm", () => set(character, relation), { class: "link", "aria-label": `Confirm ${character}` }),
  ];
  const relate = (name) => {
    const relation = select(choices(name), "parent");
    ask(`${name} and ${person.name}`, [[`${name} is their`, relation]], "Add", () => set(name, relation.chosen()));
  };
  const among = book.cast.filter((each) => each !== person && each.kind !== "group");
  const add = () => pickPerson(book, `A relative of ${person.name}`, relate, { among });
  return { menu, node: h("div.kin.actions", button("Add a relative…", add)) };
}
