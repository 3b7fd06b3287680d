// Corrections to the words of characterisation.
import { h, link, select } from "../../report/static/dom.js";
import { ROLES } from "../../report/static/open-traits.js";
import { ask, textInput } from "./dialogs.js";

const NEGATION = [
  [false, "Stated"],
  [true, "Denied"],
];

/** A form for a trait. `act` gets its character, role, word and negation. */
function askAbout(book, title, trait, act) {
  const people = book.cast.map(({ name }) => [name, name]);
  const character = select(people, trait.character);
  const role = select(Object.entries(ROLES), trait.role);
  const word = textInput(trait.word, { required: false, placeholder: "Its dictionary form" });
  const negated = select(NEGATION, trait.negated);
  const fields = [
    ["Said of", character],
    ["Role", role],
    ["Counted as", word],
    ["It is", negated],
  ];
  const submit = () => act(character.chosen(), role.chosen(), word.value.trim() || null, negated.chosen());
  ask(title, fields, "Count it so", submit);
}

export function askForTrait(book, correct, { start, end }) {
  askAbout(book, "Characterisation", {}, (character, role, word, negated) =>
    correct("add_trait", { start, end, character, role, word, negated }),
  );
}

/** The links beside one use of a word. */
export function traitEditor(book, correct, trait) {
  const row = { start: trait.start, character: trait.character, role: trait.role };
  const change = () =>
    askAbout(book, `“${book.text.plain(trait)}”`, trait, (to, to_role, word, negated) =>
      correct("change_trait", { ...row, to, to_role, word, negated }),
    );
  const reject = () => correct("reject_trait", row);
  return h("span", " · ", link("Change", change), " · ", link("Do not count", reject));
}
