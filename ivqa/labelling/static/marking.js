// What a click on the photo means just now, and what comes of it: the Label screen's state, without its elements.

import { isDifference, meaning } from "./body.js";
import { say } from "./dom.js";
import * as edits from "./edits.js";
import { post, tracked } from "./server.js";
import { areaOf } from "./stage.js";

// As shares of their person's box.
const LARGEST_LIMB = 0.35;
const LARGEST_HAND_OR_FOOT = 0.06;

const holds = ([x1, y1, x2, y2], [x, y]) => x1 <= x && x <= x2 && y1 <= y && y <= y2;

export class Marking {
  onChange = () => {};
  person = null;
  /** One of: nothing; `limb`, and then its `segment`, being asked about; a `label` to mark; a `selected` shape's id; the id of one that we are `giving` away. */
  step = {};
  canTrace = false;
  wantsBox = false;
  isLeavingOut = false;
  #tracing = Promise.resolve();

  constructor(editor) {
    this.editor = editor;
    this.person = this.people[0] ?? null;
    this.step = this.person ? {} : { label: "person" };
  }

  get people() {
    return edits.peopleOf(this.editor.labels);
  }

  get selected() {
    return this.#shape(this.step.selected);
  }

  get personShape() {
    return this.editor.labels.shapes.find((shape) => shape.label === "person" && shape.person === this.person);
  }

  get tool() {
    if (!this.step.label && !this.selected) return null;
    return this.wantsBox || !this.canTrace ? "box" : "click";
  }

  #shape(id) {
    return this.editor.labels.shapes.find((shape) => shape.id === id);
  }

  moveTo(step, person = this.person) {
    Object.assign(this, { step, person, isLeavingOut: false });
    this.onChange();
  }

  select(shape) {
    this.moveTo({ selected: shape.id }, shape.person || this.person);
  }

  /** After an undo or a removal, the person in hand may be gone. */
  catchUp() {
    if (!this.people.includes(this.person)) {
      this.person = this.people[0] ?? null;
      if (!this.selected) this.step = this.person ? {} : { label: "person" };
    }
    if (this.step.giving && !this.#shape(this.step.giving)) this.step = {};
  }

  /** A limb that is drawn already, or a selected part that has no site yet, only gets the new name. */
  labelLimb(label) {
    const unplaced = this.#shape(this.step.unplaced);
    const shape = (isDifference({ label }) && unplaced) || edits.shapeToRename(this.editor.labels, this.person, label);
    if (!shape) return this.moveTo({ label });
    this.editor.edit((labels) => edits.rename(labels, shape.id, label));
    this.select(shape);
  }

  give(person) {
    const id = this.step.giving;
    this.editor.edit((labels) => edits.giveTo(labels, id, person));
    this.select(this.#shape(id));
  }

  askAbout(limb, segment) {
    const shape = this.selected;
    const isUnplaced = shape?.person === this.person && isDifference(shape) && !meaning(shape.label).side;
    this.moveTo({ limb, segment, unplaced: isUnplaced ? shape.id : this.step.unplaced });
  }

  click(point, isOtherButton) {
    const belongs = !(isOtherButton || this.isLeavingOut);
    if (this.tool) {
      if (belongs || this.selected) tracked(this.#inTurn(this.#traceClick.bind(this, this.step, this.person, [...point, belongs])));
      return;
    }
    const under = this.editor.labels.shapes.filter((shape) => shape.box && holds(shape.box, point));
    if (under.length) this.select(under.sort((first, second) => areaOf(first.box) - areaOf(second.box))[0]);
  }

  /** The box is saved as drawn, and its tracing is a step of its own: undo brings the box back. */
  box(box) {
    const drawn = { box, outlines: [], made_by: "", prompt: { box, clicks: [] }, others: [] };
    const { id, label } = this.selected ? this.#redraw(this.selected.id, drawn) : this.#add(this.step, this.person, drawn);
    if (!this.canTrace) return;
    tracked(
      this.#inTurn(async () => {
        const [found] = await this.#trace(label, drawn.prompt);
        if (found && String(this.#shape(id)?.box) === String(box)) this.#redraw(id, found);
      }),
    );
  }

  otherOutline() {
    const { id, box, outlines, others } = this.selected;
    this.#redraw(id, { ...others[0], others: [...others.slice(1), { box, outlines }] });
  }

  /** A second click may come before the first has its outline, and then mends that. */
  #inTurn(work) {
    const result = this.#tracing.then(work);
    this.#tracing = result.catch(() => {});
    return result;
  }

  async #traceClick(step, person, click) {
    const shape = this.#shape(step.selected ?? step.made);
    if (!shape && !step.label) return;
    const before = shape?.prompt ?? { box: shape?.box ?? null, clicks: [] };
    const prompt = { box: before.box, clicks: [...before.clicks, click] };
    const [best, ...others] = this.#ranked(await this.#trace(shape?.label ?? step.label, prompt), step.label);
    if (!best) say("Nothing found there");
    else if (shape) this.#shape(shape.id) && this.#redraw(shape.id, { ...best, prompt, others });
    else if (step.label === "person" || this.people.includes(person)) this.#add(step, person, { ...best, prompt, others });
  }

  async #trace(label, prompt) {
    say("Tracing…");
    const found = await post("trace", { name: this.editor.place.name }, { label, ...prompt }).finally(() => say(""));
    return found.map(({ box, outlines, made_by }) => ({ box, outlines, made_by }));
  }

  /** Of the outlines that one click may mean, a person is the largest, and a part is small and in one piece. */
  #ranked(found, label = "") {
    const size = ({ box }) => areaOf(box);
    if (label === "person") return found.sort((first, second) => size(second) - size(first));
    const share = isDifference({ label }) ? LARGEST_LIMB : LARGEST_HAND_OR_FOOT;
    const limit = meaning(label).limb && this.personShape ? share * size(this.personShape) : Infinity;
    const doubt = (one) => 2 * (size(one) > limit) + (one.outlines.length > 1);
    return found.sort((first, second) => doubt(first) - doubt(second));
  }

  #add(step, person, drawn) {
    const owner = step.label === "person" ? edits.freePerson(this.editor.labels) : person;
    const shape = edits.withId({ label: step.label, person: owner, difficult: false, ...drawn });
    const isStillThere = this.step === step;
    step.made = shape.id;
    this.editor.edit((labels) => edits.addShape(labels, shape));
    if (isStillThere) this.select(shape);
    return shape;
  }

  #redraw(id, drawn) {
    this.editor.edit(({ shapes }) => Object.assign(shapes.find((shape) => shape.id === id), drawn, { redrawn: true }));
    return this.#shape(id);
  }
}
