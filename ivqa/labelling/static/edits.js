// The changes that the Label screen makes to a photo's labels. Each alters the labels that it is given.

import { isDifference, isExtremity, LIMBS, meaning, mirrored } from "./body.js";
import { overlapOf } from "./stage.js";

const SAME_THING_IOU = 0.4;

let lastId = 0;

/** Ids tell shapes apart across undo. They are not stored. */
export const withId = (shape) => ({ ...shape, id: ++lastId });

export const stateOf = ({ state, shapes }) => (state === "new" && shapes.length ? "started" : state);

const byNumber = (first, second) => first.localeCompare(second, "en", { numeric: true });

export const peopleOf = ({ shapes }) =>
  [...new Set(shapes.filter((shape) => shape.box && shape.person).map((shape) => shape.person))].sort(byNumber);

/** Done vouches for the people who were there, and for the limbs that were set. */
export function needsAnotherLook(before, after) {
  const unset = (labels) => peopleOf(labels).flatMap((person) => labels.unanswered[person] ?? []).length;
  return String(peopleOf(before)) !== String(peopleOf(after)) || unset(after) > unset(before);
}

export function freePerson({ shapes }) {
  let number = 1;
  while (shapes.some((shape) => shape.person === String(number))) number++;
  return String(number);
}

const isEnd = (shape) => isDifference(shape) || isExtremity(shape);

const shapesOn = (labels, person, limb) =>
  labels.shapes.filter((shape) => shape.person === person && meaning(shape.label).limb === limb);

function drop(labels, shapes) {
  labels.shapes = labels.shapes.filter((shape) => !shapes.includes(shape));
}

function setAnswered(labels, person, limb, isAnswered) {
  const others = (labels.unanswered[person] ?? []).filter((one) => one !== limb);
  labels.unanswered[person] = isAnswered ? others : [...others, limb];
}

/** A limb is intact or ends, so its new shape takes the place of those that say otherwise. A prosthesis may wear a shoe. */
export function addShape(labels, shape) {
  const { limb, kind } = meaning(shape.label);
  const isWorn = (other) => kind === "prosthesis" && meaning(other.label).segment === "shoe";
  const contradicts = (other) => (isDifference(shape) ? isExtremity(other) && !isWorn(other) : isDifference(other));
  if (limb && shape.person && isEnd(shape)) {
    drop(labels, shapesOn(labels, shape.person, limb).filter(contradicts));
    setAnswered(labels, shape.person, limb, true);
  }
  if (kind === "person") {
    labels.unanswered[shape.person] = [...LIMBS];
    labels.shapes.unshift(shape); // later shapes are painted over earlier ones
  } else labels.shapes.push(shape);
}

/** The shape that would only need another name, if the limb were to get this label. */
export function shapeToRename(labels, person, label) {
  const { limb, kind } = meaning(label);
  const shapes = shapesOn(labels, person, limb);
  if (!isDifference({ label })) return shapes.some(isDifference) ? undefined : shapes.find(isExtremity);
  return shapes.find((shape) => meaning(shape.label).kind === kind) ?? shapes.find(isDifference);
}

/** Skin above a socket moves to the new site with its prosthesis. */
export function rename(labels, id, label) {
  const shape = labels.shapes.find((one) => one.id === id);
  const { limb, side, segment, kind } = meaning((shape.label = label));
  for (const other of shapesOn(labels, shape.person, limb).filter(isDifference)) {
    other.label = meaning(other.label).kind === kind ? label : other.label.replace(/^.*?(?=_(residual|prosthesis))/, `${side}_${segment}`);
  }
  setAnswered(labels, shape.person, limb, true);
}

export function hideLimb(labels, person, limb) {
  drop(labels, shapesOn(labels, person, limb).filter(isEnd));
  setAnswered(labels, person, limb, true);
}

/** A person goes with all that is theirs. */
export function removeShape(labels, id) {
  const shape = labels.shapes.find((one) => one.id === id);
  const { kind, limb } = meaning(shape.label);
  drop(labels, kind === "person" ? labels.shapes.filter((one) => one.person === shape.person) : [shape]);
  if (kind === "person") delete labels.people[shape.person];
  if (limb && shape.person && isEnd(shape)) setAnswered(labels, shape.person, limb, shapesOn(labels, shape.person, limb).some(isEnd));
}

/** Of all the person's limbs, or of one `pair`: arm or leg. */
export function swapSides(labels, person, pair = "") {
  const turned = (name, limb) => (limb?.endsWith(pair) ? mirrored(name) : name);
  for (const shape of labels.shapes) if (shape.person === person) shape.label = turned(shape.label, meaning(shape.label).limb);
  labels.unanswered[person] = (labels.unanswered[person] ?? []).map((limb) => turned(limb, limb));
}

/** A shape takes its whole limb along, and changes places with what was on the other side. */
export function toOtherSide(labels, id) {
  const shape = labels.shapes.find((one) => one.id === id);
  if (shape.person) swapSides(labels, shape.person, meaning(shape.label).limb.split("_")[1]);
  else shape.label = mirrored(shape.label);
}

/** The `person` "" is nobody, as for a prosthesis that is not worn. */
export function giveTo(labels, id, person) {
  const shape = labels.shapes.find((one) => one.id === id);
  removeShape(labels, id);
  addShape(labels, { ...shape, person });
}

/** A person's box takes in their prostheses, which detectors tend to leave out. */
export function finish(labels) {
  for (const person of labels.shapes.filter((shape) => shape.label === "person" && shape.box && !shape.outlines.length)) {
    const boxes = labels.shapes.filter((shape) => shape.person === person.person && shape.box && isDifference(shape)).map(({ box }) => box);
    const box = person.box.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, ...boxes.map((other) => other[side])));
    if (String(box) !== String(person.box)) Object.assign(person, { box, redrawn: true });
  }
  Object.assign(labels, { state: "done", note: "", is_draft_closed: true });
}

function markedAs(labels, drafted) {
  const overlap = ({ label, box }) => (label === drafted.label && box && drafted.box ? overlapOf(box, drafted.box) : 0);
  return labels.shapes.filter((shape) => overlap(shape) >= SAME_THING_IOU).sort((first, second) => overlap(second) - overlap(first))[0];
}

/** The shapes of a draft that the labels do not have. */
export const unmarked = (labels, shapes) => shapes.filter((shape) => !markedAs(labels, shape));

/** Nothing is added twice. New people are numbered after the others, and a limb that was not found is not thereby hidden. */
export function acceptDraft(labels, shapes) {
  const [before, added] = [structuredClone(labels), unmarked(labels, shapes)];
  for (const drafted of peopleOf({ shapes })) {
    const outline = shapes.find((shape) => shape.label === "person" && shape.person === drafted);
    const known = outline && markedAs(before, outline)?.person;
    const person = known || freePerson(labels);
    const unset = known ? (labels.unanswered[person] ?? []) : LIMBS;
    const own = added.filter((shape) => shape.person === drafted && [undefined, null, ...unset].includes(meaning(shape.label).limb));
    const found = own.filter(isEnd).map(({ label }) => meaning(label).limb);
    labels.shapes.push(...own.map((shape) => withId({ ...shape, person })));
    labels.unanswered[person] = unset.filter((limb) => !found.includes(limb));
  }
  labels.shapes.push(...added.filter((shape) => !shape.person).map(withId));
  labels.is_draft_closed = true;
}
