// Second review: label someone else's photo blind, then settle the differences side by side.

import { markOf, words } from "../body.js";
import { button, field, fill, h, plural, row, say } from "../dom.js";
import { after, get, go, picture, post, setup } from "../server.js";
import { Stage, viewButtons } from "../stage.js";
import { openForLabelling } from "./label.js";

const DECISIONS = { "keep first": "Keep the first", "keep second": "Keep the second", "send back": "Send back", drop: "Drop the photo" };

const notes = new Map(); // by photo, so that a note outlives a comparison that is shown again
let lastSettled;

function reopenButton(name, key) {
  const reopen = async () => {
    await post("reopen", { name });
    say(`${name} is open again`);
    lastSettled = undefined;
    return { name };
  };
  return button(`Reopen ${name}`, key, () => go("second", reopen()));
}

export function secondScreen({ name, blind }, signal) {
  return blind ? openForLabelling(blind, true, signal) : name ? comparison(name) : overview();
}

async function overview() {
  const [blind, name] = await Promise.all(["blind", "unsettled"].map((show) => get("following", { show })));
  const { counts } = await get("photos", { show: "settled" });
  const settled = h("ul", { class: "settled stack" });
  const search = h("input", { type: "search", oninput: () => listSettled(search.value) });
  const line = ({ image, decision, reviewer }) =>
    h("li", { class: "row" }, reopenButton(image, image === lastSettled ? "z" : null), h("span", { class: "muted" }, `${decision}, by ${reviewer}`));
  async function listSettled(text) {
    const found = await get("settled", { search: text });
    if (text === search.value) fill(settled, found.map(line));
  }
  await listSettled("");
  const step = (title, count, text, action) =>
    h("li", { class: "card" }, h("h2", {}, title), h("p", { class: "count" }, plural(counts[count] ?? 0, "photo")), h("p", {}, text), action);
  return h(
    "section",
    { class: "empty" },
    h("h1", {}, "Second review"),
    h(
      "ol",
      { class: "steps" },
      step("To label blind", "blind", `Done by others. You, ${setup.annotator}, see none of their labels. A second annotator starts the app with their own --annotator.`,
        button("Label the next", "l", () => go("second", { blind }), { class: "primary", disabled: !blind })),
      step("To settle", "unsettled", "Both passes side by side, with their differences. A third person may decide.",
        button("Settle the next", "s", () => go("second", { name }), { class: "primary", disabled: !name })),
      step("Settled", "settled", "Each decision is a line of audit.jsonl, the trail that `ivqa review` keeps."),
    ),
    counts.settled > 0 && [h("h2", {}, "Latest decisions"), row(field("Search", "f", search)), settled],
  );
}

async function comparison(name) {
  const [{ size, passes, differences, unfit, version }, url] = await Promise.all([get("comparison", { name }), picture("picture", { name })]);
  const note = h("input", { value: notes.get(name), oninput: () => notes.set(name, note.value) });
  const stages = ["first", "second"].map((which) => new Stage(url, size, `${name}, ${which} pass`));
  stages.forEach((stage, index) => stage.follow(stages[1 - index]));

  function side(which, index) {
    const { shapes, annotators, people } = passes[index];
    const disputed = differences.map((one, place) => ({ box: one[which], tone: "fault", isDashed: true, text: String(place + 1) }));
    stages[index].show([...shapes.map((shape) => markOf(shape)), ...disputed]);
    const cells = Object.entries(people).flatMap(([person, row]) =>
      Object.entries(row).map(([column, text]) => text && h("p", {}, h("b", {}, `Person ${person}, ${words(column)}: `), text)),
    );
    const title = h("h2", {}, `The ${which}`, annotators.length > 0 && `, by ${annotators.join(", ")}`);
    const texts = h("div", { class: "cells", role: "region", "aria-label": `Texts of the ${which}`, tabindex: 0 }, cells.some(Boolean) ? cells : "No action or text");
    return h("div", { class: "view" }, title, stages[index].element, texts);
  }

  function difference({ message, first, second }) {
    const box = first ?? second;
    return h("li", {}, box ? button(words(message), null, () => stages.forEach((stage) => stage.zoomTo(box)), { title: "Zoom to it" }) : words(message));
  }

  /** Gives the photo to go on with: one that waits to be settled, or else to be labelled. */
  async function decide(decision) {
    await post("comparison", { name }, { decision, note: note.value, version });
    say(`Saved: ${decision} for ${name}`);
    notes.delete((lastSettled = name));
    const waiting = await get("following", { name, show: "unsettled" });
    return waiting ? { name: waiting } : after(name, "blind", { as: "blind" });
  }

  return h(
    "section",
    { class: "workbench" },
    h("div", { class: "head" }, h("h1", {}, name), row(viewButtons(...stages), lastSettled && reopenButton(lastSettled, "z"), button("Leave it for later", "l", () => go("second")))),
    h("div", { class: "sides" }, ["first", "second"].map(side)),
    h(
      "div",
      { class: "panel" },
      h("h2", {}, differences.length ? plural(differences.length, "difference") : "The passes agree"),
      differences.length > 0 && h("ol", { class: "differences" }, differences.map(difference)),
      unfit.map(({ person, column }) =>
        h("p", { class: "checks" }, `Keeping the second leaves out the first’s ${words(column)} of person ${person}, which the second’s shapes contradict.`),
      ),
      field("Note for the audit trail", "t", note),
      Object.entries(DECISIONS).map(([decision, title], index) => button(title, String(index + 1), () => go("second", decide(decision)))),
    ),
  );
}
