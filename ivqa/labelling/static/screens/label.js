// Label: person first, then their limbs, aids and action. The second review's blind pass uses this screen too.

import { actionSearch } from "../action-search.js";
import { labelWords, LEVELS, markOf, meaning, SEGMENTS, shapeWords, toneOf, words } from "../body.js";
import { button, emptyScreen, field, fill, h, plural, row } from "../dom.js";
import { Editor } from "../editor.js";
import * as edits from "../edits.js";
import { figure } from "../figure.js";
import { Marking } from "../marking.js";
import { ignoreRepeat } from "../presses.js";
import { after, finished, get, go, keepChecking, picture, post, ServerError } from "../server.js";
import { Stage, viewButtons } from "../stage.js";

const ENDINGS = {
  residual: ["No prosthesis", "a residual limb"],
  prosthesis_cosmetic: ["Cosmetic", "no working joint"],
  prosthesis_functional: ["Functional", "rigid, as a blade"],
  prosthesis_articulated: ["Articulated", "has a joint"],
  prosthesis: ["Prosthesis", "tier unclear"],
};

const GUIDE = [
  "Mark every person, or accept a draft.",
  "For each, choose a limb on the figure, say where it ends, and click it on the photo.",
  "Add wheelchairs, crutches and the action.",
  "Done says that no person, limb difference or aid is left unmarked.",
];

export async function labelScreen({ name }, signal) {
  const next = () => get("following", { show: "unfinished" });
  name ??= (await next()) ?? (await post("refresh", { wait: true }).then(next)); // photos may have been added meanwhile
  if (name) return openForLabelling(name, false, signal);
  const { counts } = await get("photos");
  const onward = [button("Questions", "q", () => go("questions")), button("Photos", "p", () => go("photos", { show: "all" }))];
  const waiting = ["flagged", "broken"].filter((state) => counts[state]);
  if (!waiting.length) {
    return emptyScreen("All done", `Every photo is labelled${counts.dropped ? " or dropped" : ""}. Look through the questions, or run \`ivqa build\` on the folder.`, onward);
  }
  const text = `Still waiting, and left out by \`ivqa build\`: ${waiting.map((state) => plural(counts[state], `${state} photo`)).join(" and ")}.`;
  const shortcuts = waiting.map((show) => button(`Show the ${show}`, show[0], () => go("photos", { show }), { class: "primary" }));
  return emptyScreen("No new photo is left", text, shortcuts, onward);
}

export async function openForLabelling(name, blind, signal) {
  try {
    const [editor, url, models] = await Promise.all([Editor.open(name, blind), picture("picture", { name }), get("models", { name })]);
    return new LabelScreen(editor, url, models, signal).element;
  } catch (error) {
    if (!(error instanceof ServerError) || blind) throw error;
    const onward = () => go("label", after(name, "unfinished"));
    return emptyScreen(`${name} cannot be opened`, error.message, button("Next photo", ".", onward));
  }
}

class LabelScreen {
  isFacing = true;
  /** What stands against Done. It is asked about only until anything else is done. */
  doubts = [];
  parts = Object.fromEntries(["head", "prompt", "tools", "draft", "people", "figure", "checks", "shapes"].map((name) => [name, h("div", { class: name })]));

  constructor(editor, url, models, signal) {
    Object.assign(this, { editor, signal, marking: new Marking(editor), ...editor.place });
    this.queue = this.blind ? "blind" : "unfinished";
    this.stage = new Stage(url, editor.size, this.name);
    this.stage.onClick = (...click) => this.marking.click(...click);
    this.stage.onBox = (box) => this.marking.box(box);
    this.marking.onChange = () => ((this.doubts = []), this.draw(), this.point());
    editor.onChange = (topic) => this.takeChange(topic);
    editor.onFindings = () => this.drawMarks();
    this.element = this.layOut();
    this.takeModels(models);
    this.point();
    if (!signal.aborted) editor.offerUnsaved();
    this.lookAhead();
    keepChecking(signal, () => this.checkModels());
  }

  /** A field may be saved as it is left, and the button that is being pressed must then stay in its place. */
  takeChange(topic) {
    const wasAsking = this.doubts.splice(0).length > 0;
    this.marking.catchUp();
    if (topic && !wasAsking) fill(this.parts.tools, this.tools());
    else this.draw();
  }

  layOut() {
    const { head, prompt, tools, draft, people, figure, checks, shapes } = this.parts;
    const setCell = (column, value, topic) =>
      this.editor.edit(({ people }) => ((people[this.marking.person] ??= {})[column] = value), topic);
    const text = (column) =>
      h("textarea", { rows: 2, oninput: (event) => setCell(column, event.target.value, `${column} ${this.marking.person}`) });
    this.action = actionSearch((action) => setCell("action", action, Symbol()), () => this.stage.focus());
    this.texts = { description: text("description"), instruction: text("instruction") };
    this.note = h("input", { oninput: (event) => this.editor.edit((labels) => (labels.note = event.target.value), "note") });
    this.noteField = field("Why it is flagged", null, this.note);
    this.about = h("div", { class: "stack" }, figure, this.action.element);
    this.writing = h("div", { class: "stack" }, field("Description", "t", this.texts.description), field("Instruction", "i", this.texts.instruction));
    this.guide = h("ol", { class: "guide" }, GUIDE.map((step) => h("li", {}, step)));
    prompt.ariaLive = checks.ariaLive = "polite";
    return h(
      "section",
      { class: "workbench", "data-photo": this.name },
      head,
      h("div", { class: "view" }, prompt, this.stage.element, tools),
      h("div", { class: "panel" }, this.noteField, draft, people, this.guide, this.about, checks, shapes, this.writing),
    );
  }

  async lookAhead() {
    await post("look", { name: this.name, show: this.queue });
    for (const show of [this.queue, "all"]) {
      const name = await get("following", { name: this.name, show });
      if (name && !this.signal.aborted) await picture("picture", { name }).catch(() => {});
    }
  }

  takeModels({ tracer, drafter, needs_draft }) {
    this.marking.canTrace = Boolean(tracer && !tracer.error);
    this.isReading = this.marking.canTrace && !tracer.is_embedded;
    this.tracerError = tracer?.error;
    this.awaitsDraft = !this.blind && needs_draft && !drafter.error;
    this.draw();
  }

  async checkModels() {
    if (!this.isReading && !this.awaitsDraft) return false;
    const models = await get("models", { name: this.name });
    if (this.awaitsDraft && !models.needs_draft) this.editor.draft = (await get("labels", this.editor.place)).draft;
    if (JSON.stringify([models.tracer, models.needs_draft]) !== this.lastModels) this.takeModels(models);
    this.lastModels = JSON.stringify([models.tracer, models.needs_draft]);
    return true;
  }

  /** Hand the keys to the photo. For a part, their grid starts over its person. */
  point() {
    const { step, selected, personShape, tool } = this.marking;
    const isOnBody = tool === "click" && meaning(step.label ?? selected.label).limb;
    this.stage.use(tool, isOnBody ? personShape?.box : undefined);
    this.stage.focus();
  }

  get draftShapes() {
    return this.editor.labels.is_draft_closed ? [] : (this.editor.draft?.shapes ?? []);
  }

  get unmarkedPeople() {
    return edits.unmarked(this.editor.labels, this.editor.draft?.shapes ?? []).filter((shape) => shape.label === "person");
  }

  draw() {
    const { marking, parts } = this;
    const { labels } = this.editor;
    if (this.stage.tool !== marking.tool) this.stage.use(marking.tool);
    fill(parts.head, this.head());
    fill(parts.prompt, this.prompt());
    fill(parts.tools, this.tools());
    fill(parts.draft, this.draft());
    fill(parts.people, this.people());
    fill(parts.figure, marking.person && this.body());
    fill(parts.shapes, this.shapes());
    this.drawMarks();

    this.about.hidden = this.writing.hidden = !marking.person;
    this.guide.hidden = Boolean(marking.person);
    this.noteField.hidden = !["flagged", "dropped"].includes(labels.state);
    const cells = labels.people[marking.person] ?? {};
    this.action.show(cells.action ?? "");
    const values = [[this.note, labels.note], ...Object.entries(this.texts).map(([column, input]) => [input, cells[column] ?? ""])];
    for (const [input, value] of values) if (input.value !== value) input.value = value;
  }

  drawMarks() {
    const { labels, findings } = this.editor;
    const { selected, personShape, people, step } = this.marking;
    const isInHand = (shape) => shape === selected || shape.id === step.giving || (shape === personShape && people.length > 1);
    const drafted = this.doubts.length ? this.unmarkedPeople : edits.unmarked(labels, this.draftShapes);
    this.stage.show([
      ...drafted.map((shape) => markOf(shape, { isDashed: true, tone: "draft", text: shape.label === "person" && "draft" })),
      ...labels.shapes.map((shape) => markOf(shape, { isSelected: isInHand(shape) })),
      ...findings.flatMap(({ boxes }) => boxes.map((box) => ({ box, tone: "fault", isDashed: true }))),
    ]);
    const list = h("ul", {}, findings.map(({ message }) => h("li", {}, words(message))));
    if (this.parts.checks.querySelector("ul")?.textContent === list.textContent) return; // or it would be read out again
    fill(this.parts.checks, findings.length > 0 && [h("h2", {}, "Check this"), list]);
  }

  head() {
    const state = edits.stateOf(this.editor.labels);
    const turn = (back) => () =>
      this.blind ? go("second", after(this.name, "blind", { back, as: "blind" })) : go("label", after(this.name, "all", { back }));
    const tracer = this.isReading ? "SAM2 is reading this photo…" : !this.marking.canTrace && "No SAM2: boxes stay as drawn";
    return [
      h("h1", {}, this.name),
      h("span", { class: `badge ${state}` }, this.blind ? "blind second pass" : state),
      tracer && h("span", { class: "muted", title: this.tracerError || null }, tracer),
      row(
        button("Previous", ",", turn(true)),
        button("Next", ".", turn(false)),
        !this.blind && button("Flag", "f", () => this.flag(), { "aria-pressed": state === "flagged" }),
        button(this.blind ? "Done, and compare" : "Done, next photo", "d", () => this.finish(), { class: "primary" }),
      ),
    ];
  }

  flag() {
    this.editor.edit((labels) => (labels.state = labels.state === "flagged" ? "started" : "flagged"));
    if (!this.noteField.hidden) this.note.focus();
  }

  /** A photo with nobody on it becomes a question with the answer 0, so that is never a slip of one key. */
  doubtsOfDone() {
    const { labels, findings } = this.editor;
    const isNew = labels.state !== "done";
    const missed = isNew && this.unmarkedPeople.length;
    return [
      missed && `The draft has ${plural(missed, "person", "people")} whom you have not marked.`,
      ...findings.filter((one) => one.stops_done).map(({ message }) => words(message)),
      isNew && !this.marking.people.length && "No person is marked on this photo. Is nobody in it?",
    ].filter(Boolean);
  }

  async finish(isSure = false) {
    await this.waitForSaving();
    if (!this.editor.isSaved) return;
    if (!isSure && this.doubtsOfDone().length) {
      this.marking.moveTo(this.marking.people.length ? {} : { label: "person" });
      this.doubts = this.doubtsOfDone();
      return this.draw();
    }
    this.editor.edit(edits.finish);
    await this.waitForSaving();
    if (this.signal.aborted || !this.editor.isSaved || this.editor.labels.state !== "done") return;
    await (this.blind ? go("second", { name: this.name }) : go("label", after(this.name, this.queue)));
  }

  async waitForSaving() {
    this.element.inert = true;
    await finished();
    this.element.inert = false;
  }

  /** The one thing that is being asked, with its answers on the digits. */
  prompt() {
    const { marking } = this;
    const { step, selected, tool } = marking;
    const ask = (question, choices) => [
      h("p", {}, question),
      choices.map(([title, hint, choose], index) =>
        // The same digit twice is a usual answer to two questions. A double click is not.
        button([title, hint && h("small", {}, hint)], String(index + 1), (event) => event.detail > 1 || choose(), { class: "choice" }),
      ),
    ];
    if (this.doubts.length) {
      // On an empty photo, digits move the pointer that marks a person.
      const [title, key] = marking.people.length ? ["Done all the same", "1"] : ["Yes, nobody is in it", "n"];
      return [h("p", { class: "doubt" }, this.doubts.join(" ")), button(title, key, () => this.finish(true))];
    }
    if (step.giving) {
      const { person: owner } = this.editor.labels.shapes.find((shape) => shape.id === step.giving);
      const others = [...marking.people, ""].filter((person) => person !== owner);
      return ask("Whose is it?", others.map((person) => [person ? `Person ${person}` : "Nobody’s", "", () => marking.give(person)]));
    }
    const [side, kind] = step.limb?.split("_") ?? [];
    const limb = step.limb && h("b", { class: side }, `Their ${words(step.limb)}`);
    if (step.segment) {
      const choices = Object.entries(ENDINGS).map(([ending, text]) => [...text, () => marking.labelLimb(`${side}_${step.segment}_${ending}`)]);
      return ask([limb, ` ends ${LEVELS[step.segment].replace(" ", " the ")}, with`], choices);
    }
    if (step.limb) {
      const [upper, lower, end] = SEGMENTS[kind];
      const hide = () => {
        this.editor.edit((labels) => edits.hideLimb(labels, marking.person, step.limb));
        marking.moveTo({});
      };
      return ask(limb, [
        ...[upper, lower].map((segment) => [`Ends ${LEVELS[segment]}`, segment === upper ? "or through it" : "", () => marking.askAbout(step.limb, segment)]),
        ["Not visible", "its end is hidden", hide],
        ["Intact", kind === "leg" && "in a shoe", () => marking.labelLimb(`${side}_${end}`)],
        ...(kind === "leg" ? [["Intact", "bare foot", () => marking.labelLimb(`${side}_foot`)]] : []),
      ]);
    }
    const named = (shape, text) => h("b", { class: toneOf(shape) }, text);
    if (step.label) {
      const thing = named(step, step.label === "person" ? "a person" : `the ${labelWords(step.label)}`);
      return h("p", {}, tool === "box" ? ["Click two corners of ", thing, ", or drag a box."] : ["Click ", thing, ", or drag a box."]);
    }
    if (selected) {
      const how = tool === "box" ? "Draw its box again" : marking.isLeavingOut ? "Click what does not belong" : "Click what the outline lacks";
      return [h("p", { class: "selected" }, named(selected, shapeWords(selected)), h("small", {}, `${how}, or go on.`)), this.shapeButtons()];
    }
    return h("p", {}, "Choose a limb on the figure, or click a shape to mend it.");
  }

  tools() {
    const { marking, editor } = this;
    const toggle = (text, key, setting, isOffered) =>
      button(text, key, () => ((marking[setting] = !marking[setting]), marking.onChange()), {
        "aria-pressed": marking[setting],
        disabled: !isOffered,
      });
    return [
      button("Undo", "z", () => editor.undo(), { disabled: !editor.canUndo }),
      button("Redo", "y", () => editor.redo(), { disabled: !editor.canRedo }),
      marking.canTrace && [
        toggle("Two corners", "b", "wantsBox", true),
        toggle("Leave out", "x", "isLeavingOut", marking.selected && marking.tool === "click"),
        button("Other outline", "o", () => marking.otherOutline(), { disabled: !marking.selected?.others?.length }),
      ],
      viewButtons(this.stage),
      button("Let go", "Escape", () => marking.moveTo({}), { disabled: !marking.tool && !marking.step.limb && !marking.step.giving && !this.doubts.length }),
    ];
  }

  draft() {
    const { labels, draft } = this.editor;
    const missing = edits.unmarked(labels, draft?.shapes ?? []);
    if (!missing.length) return null;
    const close = (change) => () => (this.editor.edit(change), this.point(), ignoreRepeat());
    if (labels.is_draft_closed) return row(button("Bring the draft back", "l", close((labels) => (labels.is_draft_closed = false))));
    const people = this.unmarkedPeople.length;
    const parts = missing.length - people;
    return [
      h("h2", {}, "Model-made draft"),
      h("p", {}, `${plural(people, "person", "people")}${parts ? ` and ${plural(parts, "part")}` : ""}, by ${draft.model}.`),
      row(
        button("Accept", "j", close((labels) => edits.acceptDraft(labels, draft.shapes)), { class: "primary" }),
        button("Dismiss", "l", close((labels) => (labels.is_draft_closed = true))),
      ),
    ];
  }

  people() {
    const { marking } = this;
    const next = marking.people[(marking.people.indexOf(marking.person) + 1) % marking.people.length];
    const tab = (person) =>
      button(`Person ${person}`, person === next && person !== marking.person ? "n" : null, () => marking.moveTo({}, person), {
        "aria-pressed": person === marking.person,
      });
    return [h("h2", { class: "unseen" }, "People"), row(marking.people.map(tab), button("Add person", "p", () => marking.moveTo({ label: "person" })))];
  }

  body() {
    const { marking, editor } = this;
    const onSegment = (limb, segment) =>
      segment in LEVELS ? marking.askAbout(limb, segment) : marking.labelLimb(`${limb.split("_")[0]}_${segment}`);
    const active = marking.step.limb ?? meaning(marking.step.label ?? "").limb;
    const aid = (title, key, label) => button(title, key, () => marking.moveTo({ label }), { "aria-pressed": marking.step.label === label });
    return [
      figure(editor.labels, marking.person, { isFacing: this.isFacing, active, onLimb: (limb) => marking.askAbout(limb), onSegment }),
      h(
        "div",
        { class: "pairs" },
        button(this.isFacing ? "Facing you" : "From behind", "v", () => ((this.isFacing = !this.isFacing), this.draw())),
        button("Swap sides", "m", () => editor.edit((labels) => edits.swapSides(labels, marking.person))),
        aid("Wheelchair", "r", "wheelchair"),
        aid("Crutch", "c", "crutch"),
      ),
    ];
  }

  shapes() {
    const { marking, editor } = this;
    const { selected } = marking;
    const shapes = editor.labels.shapes.filter((shape) => shape.box && (shape.person === marking.person || !shape.person));
    const next = shapes[(shapes.indexOf(selected) + 1) % shapes.length];
    const chip = (shape) => {
      const notes = [shape.difficult && "difficult", !shape.person && "nobody’s"].filter(Boolean);
      return button([shapeWords(shape), ...notes].join(" · "), shape === next ? "k" : null, () => marking.select(shape), {
        class: `chip ${toneOf(shape)}`,
        "aria-pressed": shape === selected,
      });
    };
    return shapes.length > 0 && [h("h2", {}, "Shapes"), row(shapes.map(chip))];
  }

  shapeButtons() {
    const { selected } = this.marking;
    const change = (edit) => () => this.editor.edit((labels) => edit(labels, selected.id));
    const setDifficult = ({ shapes }, id) => (shapes.find((shape) => shape.id === id).difficult = !selected.difficult);
    return [
      button("Difficult", "u", change(setDifficult), { "aria-pressed": selected.difficult, title: "Too hidden or too small to judge" }),
      meaning(selected.label).limb && button("Other side", "Home", change(edits.toOtherSide)),
      selected.label !== "person" && button("Not theirs", "End", () => this.marking.moveTo({ giving: selected.id })),
      button("Remove", "Delete", change(edits.removeShape)),
    ];
  }
}
