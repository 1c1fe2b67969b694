// Two versions of a photo's labels: how they differ, and the choice between them.

import { labelWords, LIMBS, markOf, words } from "./body.js";
import { demand, h } from "./dom.js";
import { peopleOf, stateOf } from "./edits.js";
import { thumbnail } from "./stage.js";

const COLUMNS = ["action", "functional_classes", "description", "instruction"];

const cellOf = (labels, person, column) => labels.people[person]?.[column]?.trim() ?? "";

function drawingLines(labels) {
  const shapeLine = ({ label, person, box, difficult }) =>
    `${person ? `Person ${person}` : "Nobody"}: ${labelWords(label)}${difficult ? ", difficult," : ""} at ${box.map(Math.round).join(", ")}`;
  const unset = (person) => LIMBS.filter((limb) => labels.unanswered[person]?.includes(limb));
  return [
    ...labels.shapes.filter((shape) => shape.box).map(shapeLine),
    ...peopleOf(labels).flatMap((person) => (unset(person).length ? [`Person ${person}, not set: ${words(unset(person).join(", "))}`] : [])),
  ];
}

function linesOf(labels) {
  const cells = peopleOf(labels).flatMap((person) =>
    COLUMNS.filter((column) => cellOf(labels, person, column)).map((column) => `Person ${person}, ${words(column)}: ${cellOf(labels, person, column)}`),
  );
  return [...cells, `State: ${stateOf(labels)}`, labels.note && `Note: ${labels.note}`, ...drawingLines(labels)].filter(Boolean);
}

const sameLines = (first, second) => String(first.toSorted()) === String(second.toSorted());

export const areAlike = (first, second) => sameLines(linesOf(first), linesOf(second));

/** The changes of both to `base`, or null if they clash. Two texts in one field follow one another. */
function merged(base, mine, theirs) {
  const redrawn = [theirs, mine].filter((one) => !sameLines(drawingLines(one), drawingLines(base)));
  if (redrawn.length > 1 || !sameLines(peopleOf(mine), peopleOf(theirs))) return null;
  const both = structuredClone(redrawn[0] ?? theirs);
  const { state, note } = stateOf(mine) === stateOf(base) && mine.note === base.note ? theirs : mine;
  for (const person of peopleOf(both)) {
    for (const column of COLUMNS) {
      const [was, ...now] = [base, theirs, mine].map((one) => cellOf(one, person, column));
      const changed = [...new Set(now)].filter((cell) => cell !== was);
      if (changed.length > 1 && column === "action") return null;
      (both.people[person] ??= {})[column] = changed.length ? changed.join(" ").trim() : was;
    }
  }
  return { ...both, state, note };
}

/** Resolves to the labels to keep. `base` is what both began from, where that is known. */
export function chooseVersion(reason, { name, size }, theirs, mine, base) {
  const side = (title, labels, other) =>
    h(
      "section",
      { class: "stack" },
      h("h3", {}, title),
      thumbnail(name, size, labels.shapes.filter((shape) => shape.box).map((shape) => markOf(shape))),
      h("ul", {}, linesOf(labels).filter((line) => !linesOf(other).includes(line)).map((line) => h("li", {}, line))),
    );
  const both = base && merged(base, mine, theirs);
  return demand(
    "Two versions",
    [
      h("p", {}, `${reason} These are the differences. Whatever you choose, Undo brings the others back.`),
      h("div", { class: "sides" }, side("In the folder", theirs, mine), side("Mine", mine, theirs)),
    ],
    { "Discard mine": theirs, "Replace it with mine": mine, ...(both && { "Keep both": both }) },
  );
}
