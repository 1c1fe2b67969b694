// Answer it yourself: a data set's questions, one at a time. The server sends no answer, and no score until the end.

import { words } from "../body.js";
import { button, emptyScreen, field, h, plural, row, say, shortText, submitButton } from "../dom.js";
import { get, go, link, picture, post, setup, tracked } from "../server.js";
import { Stage, viewButtons } from "../stage.js";

const OPTION_KEYS = "1234567890";

let hasStarted = false;
let ending; // what the last answer gave, which is not asked for again since scoring is slow

export async function answerScreen({ number }, signal) {
  if (!hasStarted && !number) return introduction();
  hasStarted = true;
  const asked = ending ?? (await get("quiz", { number }));
  ending = undefined;
  say("");
  if (asked.scores || asked.error) return asked.scores ? results(asked) : failure(asked);
  if (!signal.aborted) history.replaceState(null, "", link("answer", { number: asked.number }));
  return question(asked);
}

function introduction() {
  const start = () => {
    hasStarted = true;
    say("Opening the run…");
    go("answer");
  };
  const text =
    `You answer the questions of ${setup.data}, without seeing the answers. Your replies make an ordinary run, ` +
    "which the leaderboard ranks as a human baseline. You can stop at any time, and go on later.";
  return emptyScreen("Answer it yourself", text, button("Start, or go on", "s", start, { class: "primary" }));
}

async function question({ number, total, answered, image, size, kind, question, options, given: earlier }) {
  const stage = new Stage(await picture("quiz/picture", { image }), size, "The image that is asked about");
  const given = { options: [], boxes: [], text: "", ...earlier, is_passed: false };
  const scoring = h("p", { class: "checks", hidden: true }, "Scoring your answers. The first time, this may take a few minutes.");

  async function save(answer) {
    scoring.hidden = answered + !earlier < total;
    if (!scoring.hidden) say("Scoring…");
    try {
      const now = await tracked(post("quiz", { number, is_first: !earlier }, answer));
      if (now.number == null) ending = now;
      return { number: earlier && !ending ? number + 1 : now.number };
    } catch (error) {
      scoring.hidden = true;
      say("Not saved");
      if (error.isConflict && answer.text) error.message += ` Yours was: ${answer.text}`;
      throw error;
    }
  }

  const send = (more = {}) => go("answer", save({ ...given, ...more }));
  const chosen = (isSo) => ({ "aria-current": isSo || null });

  const inputs = {
    choice: () => options.map((text, index) => button(text, OPTION_KEYS[index], () => send({ options: [index] }), chosen(given.options.includes(index)))),
    multi_choice() {
      const toggle = (index) => (event) => {
        given.options = given.options.includes(index) ? given.options.filter((one) => one !== index) : [...given.options, index];
        event.currentTarget.ariaPressed = given.options.includes(index);
        submit.disabled = !given.options.length;
      };
      const submit = Object.assign(submitButton("Answer", "n"), { disabled: !given.options.length });
      return [h("p", { class: "muted" }, "Choose all that apply."), options.map((text, index) => button(text, OPTION_KEYS[index], toggle(index), { "aria-pressed": given.options.includes(index) })), submit];
    },
    count() {
      const input = h("input", { type: "number", min: 0, required: true, value: given.text, oninput: () => (given.text = input.value) });
      const digits = [..."0123456789"].map((text) => button(h("span", { class: "unseen" }, text), text, () => send({ text }), { class: "digit", ...chosen(text === given.text) }));
      return [row(digits), field("Or a larger number", "t", input), submitButton("Answer")];
    },
    boxes() {
      const submit = submitButton("There is none", "n");
      const draw = (boxes) => {
        stage.show((given.boxes = boxes).map((box) => ({ box, tone: "answer" })));
        submit.lastChild.textContent = boxes.length ? `Answer with ${plural(boxes.length, "box", "boxes")}` : "There is none";
      };
      stage.use("box");
      draw(given.boxes);
      stage.onBox = (box) => draw([...given.boxes, box]);
      return [h("p", { class: "muted" }, "Click two corners of each one, or drag."), button("Remove the last box", "z", () => draw(given.boxes.slice(0, -1))), submit];
    },
    text() {
      const input = Object.assign(shortText(given.text), { autofocus: true, rows: 6, oninput: () => (given.text = input.value) });
      return [field("Your answer, in at most three sentences", "t", input), submitButton("Answer")];
    },
  };
  const onsubmit = (event) => (event.preventDefault(), send());

  return h(
    "section",
    { class: "workbench" },
    h(
      "div",
      { class: "head" },
      h("h1", {}, `Question ${number + 1} of ${total}`),
      h("div", { class: "progress" }, h("progress", { max: total, value: answered, "aria-label": "Questions answered" })),
      row(
        button("Back", ",", () => go("answer", { number: number - 1 }), { disabled: !number }),
        button("Next", ".", () => go("answer", { number: number + 1 }), { disabled: !earlier }),
        button("Pass", "p", () => send({ is_passed: true }), chosen(earlier?.is_passed)),
      ),
    ),
    h("div", { class: "view" }, stage.element, h("div", { class: "tools" }, viewButtons(stage).slice(0, 2))),
    h("form", { class: "panel", onsubmit, "data-kind": kind }, h("h2", { class: "asked" }, question), scoring,
      earlier && h("p", { class: "muted" }, `${earlier.is_passed ? "You passed this question" : "Your answer is shown"}. Next leaves it so.`),
      inputs[kind]()),
  );
}

function failure({ error, total }) {
  const again = () => (say("Scoring…"), go("answer"));
  const back = () => go("answer", { number: total - 1 });
  const text = `All ${total} answers are saved, but they could not be scored. ${error}`;
  return emptyScreen("Not scored yet", text, button("Score again", "s", again, { class: "primary" }), button("Back", ",", back));
}

function results({ scores, run, data }) {
  const figure = (value) => h("td", {}, value?.toFixed(2));
  const line = ([task, { value, chance, prior, n }]) => h("tr", {}, h("th", { scope: "row" }, words(task)), [value, chance, prior].map(figure), h("td", {}, String(n)));
  return h(
    "section",
    { class: "empty" },
    h("h1", {}, "Your scores"),
    h("p", {}, `On ${data}.`),
    h("table", {}, h("tr", {}, ["Task", "Score", "Chance", "Prior", "Questions"].map((title) => h("th", { scope: "col" }, title))), Object.entries(scores).map(line)),
    h("p", {}, `The run, with its report and intervals, is in ${run}. Score models with the same --data, --split and --limit, then:`),
    h("code", {}, `ivqa leaderboard ${run} runs/MODEL`),
  );
}
