// Corrections to places, scenes and whereabouts, made in their tables.
import { button, h, link, select } from "../../report/static/dom.js";
import { rowsOf } from "../../report/static/frame.js";
import { ask, textInput } from "./dialogs.js";

const menuOf = (words, current) =>
  select(
    words.map((word) => [word, word]),
    current,
  );
const KINDS = ["dwelling", "room", "building", "street", "town", "region", "outdoors", "vehicle"];
const SETTINGS = ["domestic", "other", "summary", "trash"];
const RELATIONS = ["in", "near", "to", "from", "through"];
const LONGEST_RUN = 100; // scenes that a menu offers
const SEPARATOR = "; "; // a name may hold a comma

const actions = (cell) => ({ name: "actions", label: "", cell: (row) => h("span.tools.row-tools", cell(row)) });
const peopleInput = (names) => textInput(names.join(SEPARATOR), { required: false, placeholder: "Names, with ; between" });

/** The names in a box, or null if they are those that it began with. */
function changedPeople(input) {
  const names = input.value.split(";").map((name) => name.trim());
  return input.value === input.defaultValue ? null : names.filter(Boolean);
}

/** A box that suggests these names as one types. */
function suggesting(id, names, value, attributes) {
  const input = textInput(value, attributes);
  input.setAttribute("list", id);
  const options = names.map((name) => h("option", { value: name }));
  return { input, node: h("span", input, h("datalist", { id }, options)) };
}

async function placeInput(book, value = "", attributes = {}, wanted = () => true) {
  const places = rowsOf(await book.source.get("table/places")).filter(wanted);
  const names = places.map(({ name }) => name);
  return suggesting("place-names", names, value, attributes);
}

/** Ask for the kind of a place that has been taken for a person. */
export function askToMakePlace(correct, name) {
  const kind = menuOf(KINDS, "dwelling");
  const make = () => correct("add_place", { name, kind: kind.chosen() });
  ask(`${name} is a place`, [["Kind", kind]], "Make it a place", make);
}

export function placesEditor(book, correct) {
  const rename = ({ name }) => {
    const to = textInput(name);
    ask(`Rename ${name}`, [["Name", to]], "Rename", () => correct("rename_place", { name, to: to.value }));
  };
  const merge = async ({ name }) => {
    const into = await placeInput(book);
    const send = () => correct("merge_places", { name, into: into.input.value });
    ask(`Merge ${name}`, [["It is the same as", into.node]], "Merge", send);
  };
  const describe = (row) => {
    const [kind, people] = [menuOf(KINDS, row.kind), peopleInput(row.home_of)];
    const send = () => correct("set_place", { name: row.name, kind: kind.chosen(), home_of: changedPeople(people) });
    ask(row.name, Object.entries({ Kind: kind, "Home of": people }), "Set", send);
  };
  const add = () => {
    const [name, kind] = [textInput(), menuOf(KINDS, "dwelling")];
    const send = () => correct("add_place", { name: name.value, kind: kind.chosen() });
    ask("Add a place", Object.entries({ Name: name, Kind: kind }), "Add", send);
  };
  const tools = (row) => [
    link("Edit", () => describe(row)),
    link("Rename", () => rename(row)),
    link("Merge", () => merge(row)),
    link("Not a place", () => correct("not_a_place", { name: row.name })),
  ];
  return { column: actions(tools), node: h("div.actions", button("Add a place…", add)) };
}

export function scenesEditor(book, correct) {
  const edit = async (row) => {
    const [setting, people] = [menuOf(SETTINGS, row.setting), peopleInput(row.characters)];
    const place = await placeInput(book, row.place ?? "", { required: false, placeholder: "None is given" });
    const send = () =>
      correct("set_scene", {
        start: row.start,
        setting: setting.chosen(),
        place: place.input.value === (row.place ?? "") ? null : place.input.value,
        characters: changedPeople(people),
      });
    ask("The scene", Object.entries({ Setting: setting, Place: place.node, "Who is there": people }), "Set", send);
  };
  const locate = async (row) => {
    const place = await placeInput(book, "", { required: false, placeholder: "None" }, ({ named }) => named);
    const onward = rowsOf(await book.source.get("table/scenes")).filter(({ start }) => start >= row.start);
    const choices = onward.slice(0, LONGEST_RUN).map((scene) => [scene.start, `${scene.chapter}: ${scene.opening}`]);
    const last = select(choices, row.start);
    const send = () => correct("locate_scenes", { place: place.input.value, start: row.start, end: last.chosen() });
    ask("Where these scenes are", Object.entries({ "Named place": place.node, "Last scene": last }), "Set", send);
  };
  const tools = (row) => [
    link("Edit", () => edit(row)),
    link("In…", () => locate(row), { title: "Put it, and scenes after it, in a named place" }),
    link("Join", () => correct("remove_scene", { start: row.start }), { title: "Join it to the scene before" }),
  ];
  return { column: actions(tools), node: h("p", "To begin a scene, select its first words in the text.") };
}

/** Ask who the words of a row, or of a selection, put where. */
export async function askForWhereabouts(book, correct, { start, end, ...row }) {
  const cast = book.cast.map(({ name }) => name);
  const [who, relation] = [suggesting("cast-names", cast, row.character), menuOf(RELATIONS, row.relation ?? "in")];
  const place = await placeInput(book, row.place);
  const answers = () => ({ character: who.input.value, relation: relation.chosen(), place: place.input.value });
  const fields = Object.entries({ Who: who.node, Relation: relation, Place: place.node });
  ask("Whereabouts", fields, "Set", () => correct("set_whereabouts", { start, end, ...answers() }));
}

export function whereaboutsEditor(book, correct) {
  const tools = (row) => [
    link("Edit", () => askForWhereabouts(book, correct, row)),
    link("Remove", () => correct("remove_whereabouts", { start: row.start, end: row.end })),
  ];
  return { column: actions(tools), node: h("p", "To add a row, select its words in the text.") };
}
