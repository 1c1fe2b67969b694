// Questions: those that a photo's labels give, each with its answer drawn, to accept, reject, reword or add to.

import { markOf, words } from "../body.js";
import { button, emptyScreen, field, fill, h, options, plural, row, say, shortText, submitButton, warn } from "../dom.js";
import { ignoreRepeat } from "../presses.js";
import { after, get, go, picture, post, ServerError, tracked } from "../server.js";
import { Stage, viewButtons } from "../stage.js";

const KINDS = { text: "Text", choice: "One option", multi_choice: "Several options", count: "A count", boxes: "Boxes" };
const ORIGINS = { annotated: "from the labels", derived: "by a rule", template: "from a template" };
const LONGEST_TAG = 60;

const histories = new Map(); // by photo: its earlier decisions, and the version that the last change led to

const isOpen = (entry) => !entry.decision || entry.is_stale;
const ownWords = ({ decision }) => (["reworded", "written"].includes(decision?.verdict) ? decision.verdict : decision?.was);
const wordingOf = (entry) => (ownWords(entry) || !entry.question ? entry.decision : entry.question).question;

async function lastScreen() {
  const first = await get("following", { show: "done" });
  if (!first) return emptyScreen("No questions yet", "Questions come from photos that are done.", button("Label", "l", () => go("label")));
  const text = "Every question of the photos that are done has a decision. Run `ivqa build` on the folder.";
  return emptyScreen("All reviewed", text, button("Look through them again", "q", () => go("questions", { name: first })), button("Photos", "p", () => go("photos")));
}

export async function questionsScreen({ name }) {
  name ??= await get("questions/following");
  if (!name) return lastScreen();
  let [shown, url] = await Promise.all([get("questions", { name }), picture("picture", { name })]);
  const stage = new Stage(url, shown.size, name);
  const [list, actions, editing] = [h("ol", { class: "questions" }), h("div", { class: "prompt" }), h("div")];
  const [decided, photos, turning] = [h("div", { class: "progress" }), h("span", { class: "muted" }), row()];
  let at = Math.max(shown.entries.findIndex(isOpen), 0);
  let saving = Promise.resolve();
  let [conflicts, failure] = [0, ""];

  const past = () => (histories.get(name)?.version === shown.version ? histories.get(name).past : []);
  const decisions = () => shown.entries.flatMap(({ decision }) => decision ?? []);
  const placesOf = (entry) => [shown.entries.findIndex(({ key }) => key === entry?.key)].filter((place) => place >= 0);

  /** Changes go one after another, each with the version that the last one gave. Resolves to whether it was saved. */
  function change(values) {
    const seen = conflicts;
    saving = saving.then(async () => {
      if (seen !== conflicts) return false; // it was meant for a list that has since changed
      const asked = values();
      const earlier = asked.restore ? past().slice(0, -1) : [...past(), { at: asked.places[0] ?? at, restore: decisions() }];
      try {
        shown = await post("questions", { name }, { version: shown.version, ...asked });
      } catch (error) {
        say("Not saved");
        warn((failure = `Not saved. ${error.message}`));
        if (error.isConflict) [shown, conflicts] = [await get("questions", { name }).catch(() => shown), conflicts + 1];
        draw();
        return false;
      }
      histories.set(name, { version: shown.version, past: earlier });
      warn();
      say("Saved");
      draw();
      return true;
    });
    return tracked(saving);
  }

  async function decide(verdict) {
    const entry = shown.entries[at];
    if (verdict !== "undecided") at++;
    draw();
    ignoreRepeat();
    if (!(await change(() => ({ places: placesOf(entry), verdict })))) select(placesOf(entry)[0] ?? at);
  }

  function undo() {
    return change(() => {
      const last = past().at(-1);
      at = last?.at ?? at;
      return { restore: last?.restore ?? decisions() };
    });
  }

  function select(place) {
    at = (place + shown.entries.length) % shown.entries.length || 0;
    draw();
  }

  function draw() {
    at = Math.max(Math.min(at, shown.entries.length - 1), 0);
    const entry = shown.entries[at];
    const isEditing = editing.hasChildNodes();
    const isWritten = entry && ownWords(entry) === "written";
    list.hidden = isEditing;
    fill(list, shown.entries.map((one, place) => card(one, place === at, () => select(place))));
    list.children[at]?.scrollIntoView({ block: "nearest" });
    fill(actions, isEditing ? h("p", {}, "Say left and right as the person’s own, and give no name, cause or diagnosis.") : [
      entry && [
        button("Accept", "a", () => decide("accepted"), { disabled: !entry.question }),
        button("Reject", "r", () => decide("rejected"), { disabled: !entry.question }),
        button(isWritten ? "Edit" : "Reword", "e", () => edit(isWritten ? writingForm(entry) : rewordForm(entry)), { disabled: !entry.question }),
        button(isWritten ? "Delete" : "Clear decision", "c", () => decide("undecided"), { disabled: !entry.decision }),
        button("Up", "ArrowUp", () => select(at - 1)),
        button("Down", "ArrowDown", () => select(at + 1)),
      ],
      button("Write one", "w", () => edit(writingForm())),
      button("Undo", "z", undo, { disabled: !past().length }),
    ]);
    drawHead(isEditing);
    if (!stage.tool) stage.show(entry?.question ? answerMarks(entry.question, shown.shapes) : []);
  }

  /** While a form is open, no key leaves it behind. */
  function drawHead(disabled) {
    const [all, open] = [shown.entries.length, shown.entries.filter(isOpen).length];
    fill(decided, h("progress", { max: all, value: all - open, "aria-label": "Questions decided" }), `${all - open} of ${all} decided`);
    const turn = (back) => () => go("questions", after(name, "done", { back }));
    fill(
      turning,
      button("Labels", "l", () => go("label", { name }), { disabled }),
      button("Previous", ",", turn(true), { disabled }),
      button("Next", ".", turn(false), { disabled }),
      button("Accept the rest, next photo", "d", () => go("questions", acceptRest()), { class: "primary", disabled }),
    );
    if (photos.isOpen === (photos.isOpen = open > 0)) return;
    get("questions/progress").then(({ reviewed, done }) => (photos.textContent = `${reviewed} of ${plural(done, "photo")} reviewed`), () => {});
  }

  async function acceptRest() {
    const undecided = () => shown.entries.flatMap((entry, place) => (entry.decision ? [] : [place]));
    if (!(await change(() => ({ verdict: "accepted", places: undecided() })))) throw new ServerError(failure);
    if (shown.entries.some(isOpen)) say(`${name} still has a stale decision`);
    return { name: await get("questions/following", { name }) };
  }

  function edit(form) {
    fill(editing, form);
    stage.use(null);
    draw();
    (editing.querySelector("textarea") ?? stage).focus();
  }

  /** After a conflict the form keeps what was typed, under what the folder now has in its place. */
  function form(title, entry, values, ...fields) {
    const theirs = h("div", { class: "checks", hidden: true });
    const onsubmit = async (event) => {
      event.preventDefault();
      const [seen, before, focused] = [conflicts, shown.entries, document.activeElement];
      editing.inert = true;
      const isSaved = await change(() => ({ places: placesOf(entry), ...values() }));
      editing.inert = false;
      ignoreRepeat();
      if (isSaved) return (at = placesOf(entry)[0] ?? shown.entries.length), edit(null);
      focused.focus();
      if (seen === conflicts) return;
      const isNew = (one) => !before.some((other) => JSON.stringify(other) === JSON.stringify(one));
      const changed = entry ? placesOf(entry).map((place) => shown.entries[place]) : shown.entries.filter(isNew);
      fill(theirs, h("b", {}, "The folder now has"), changed.map((one) => h("p", {}, `${wordingOf(one)} → ${answerOf(one)}`)), h("p", {}, "Yours is below. Save keeps it, and Undo then brings this back."));
      theirs.hidden = !changed.length;
    };
    const buttons = row(submitButton("Save", "s"), button("Cancel", "Escape", () => edit(null)));
    return h("form", { class: "stack", onsubmit }, h("h2", {}, title), theirs, fields, buttons);
  }

  function rewordForm(entry) {
    const wording = shortText(wordingOf(entry));
    const values = () => ({ verdict: "reworded", wording: wording.value });
    return form("Reword it", entry, values, field("Question", null, wording), h("p", {}, `The answer stays: ${answerOf(entry)}`));
  }

  function writingForm(entry) {
    const was = entry?.decision ?? { question: "", answer: "", options: [], task: "", kind: "text" };
    const [question, answer] = [shortText(was.question), shortText(was.kind === "boxes" ? "" : was.answer)];
    const choices = h("textarea", { rows: 4 }, was.options.join("\n"));
    const task = h("select", {}, options({ "": "None of the eight", ...Object.fromEntries(shown.tasks.map((one) => [one, words(one)])) }));
    const kind = h("select", { onchange: () => fit() }, options(KINDS));
    [task.value, kind.value] = [was.task, was.kind];
    const [choicesField, answerField] = [field("Options, one a line", null, choices), field("Answer", null, answer)];
    let boxes = entry?.question.answer_boxes ?? [];
    const drawBoxes = (all) => stage.show((boxes = all).map((box) => ({ box, tone: "answer" })));
    const boxTools = row(
      h("p", {}, "Click two corners of each thing to find, or drag."),
      button("To the photo", "b", () => stage.focus()),
      button("Remove the last box", "z", () => drawBoxes(boxes.slice(0, -1))),
    );
    const hasOptions = () => kind.value.endsWith("choice");
    function fit() {
      [choicesField.hidden, answerField.hidden, boxTools.hidden] = [!hasOptions(), kind.value === "boxes", kind.value !== "boxes"];
      answer.placeholder = hasOptions() ? "The right options’ letters or words" : "";
      answer.required = !answerField.hidden;
      stage.use(kind.value === "boxes" ? "box" : null);
      drawBoxes(kind.value === "boxes" ? boxes : []);
    }
    stage.onBox = (box) => drawBoxes([...boxes, box]);
    const values = () => ({
      written: {
        task: task.value,
        kind: kind.value,
        question: question.value,
        options: hasOptions() ? choices.value.split("\n").filter((line) => line.trim()) : [],
        answer: kind.value === "boxes" ? JSON.stringify(boxes) : answer.value,
      },
    });
    queueMicrotask(fit);
    const fields = [field("Question", null, question), field("Answered by", null, kind), choicesField, answerField, boxTools, field("Task", null, task)];
    return form(entry ? "Edit the question" : "Write a question", entry, values, fields);
  }

  draw();
  const caution = shown.state !== "done" && h("p", { class: "checks" }, "This photo is not done, so `ivqa build` leaves it out.");
  return h(
    "section",
    { class: "workbench", "data-photo": name },
    h("div", { class: "head" }, h("h1", {}, name), decided, photos, turning),
    h("div", { class: "view" }, actions, stage.element, h("div", { class: "tools" }, viewButtons(stage))),
    h("div", { class: "panel" }, caution, editing, list),
  );
}

function answerOf({ question, decision }) {
  const boxes = question?.answer_boxes.length;
  return boxes ? plural(boxes, "box", "boxes") : (question ?? decision).answer;
}

/** Its boxes; or the things that it counts or names, and the answer on its person. */
function answerMarks(question, shapes) {
  if (question.kind === "boxes") return question.answer_boxes.map((box) => ({ box, tone: "answer", text: "answer", isSelected: true }));
  const person = shapes.find((shape) => shape.label === "person" && shape.person === question.person);
  const others = shapes.filter((shape) => shape !== person && (!person || shape.person === question.person));
  const text = question.answer.length > LONGEST_TAG ? "this person" : question.answer;
  const answer = { box: person?.box ?? [0, 0, 0, 0], tone: "answer", text: person ? text : `answer: ${question.answer.slice(0, LONGEST_TAG)}` };
  return [answer, ...others.map((shape) => markOf(shape))];
}

function card(entry, isSelected, onclick) {
  const { question, decision, is_stale } = entry;
  const verdict = is_stale && decision.verdict !== "rejected" ? "stale" : decision?.verdict;
  const wrong = question?.options.filter((_, index) => !question.answer_indices.includes(index)) ?? [];
  const remedy = question ? "Decide again." : "They no longer give this question: clear the decision.";
  const content = [
    h("small", {}, words((question ?? decision).task), question && ` · ${ownWords(entry) === "written" ? "by hand" : ORIGINS[question.origin]}`),
    verdict && h("span", { class: `badge ${verdict}` }, verdict),
    h("span", { class: "asked" }, wordingOf(entry)),
    h("b", {}, answerOf(entry)),
    isSelected && wrong.length > 0 && h("small", {}, `Wrong options: ${wrong.join("; ")}`),
    is_stale && h("small", { class: "bad" }, `It was ${decision.verdict} with the answer “${decision.answer}”, and the labels have changed since. ${remedy}`),
  ];
  return h("li", {}, button(content, null, onclick, { class: `question ${verdict ?? ""}`, "aria-current": isSelected }));
}
