// Sending corrections, one after another, and showing what follows from them.
import { link } from "../../report/static/dom.js";
import { holdingKeys, refresh, say } from "../../report/static/shell.js";
import { annotator, send } from "./api.js";

let queue = Promise.resolve();

/** Run `task` after all those before it. */
function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return holdingKeys(result);
}

/**
 * `correct(operation, arguments, then)` makes one of the Book's corrections, in the annotator's layer if there is
 * one. `then` runs once it is stored, before the view is drawn again.
 */
export function corrector(book, layer = annotator) {
  const correct = (operation, given = {}, then) =>
    inTurn(async () => {
      const { summary, undoable } = await send("api/correct", {
        operation,
        arguments: given,
        annotator: layer,
        edition: book.edition,
      });
      await book.reload();
      then?.();
      await refresh();
      const back = operation === "undo" ? "redo" : "undo";
      say(summary, { action: undoable && link(back === "undo" ? "Undo" : "Redo", () => correct(back)) });
    });
  return correct;
}

export const undoKeys = (correct) => ({
  u: () => correct("undo"),
  "Ctrl+z": () => correct("undo"),
  U: () => correct("redo"),
});

/** What `pickPerson` needs to let the user add somebody. */
export const adding = (correct) => ({ add: (name) => correct("add_character", { name }) });
