// Drafts: what the model in the background has proposed, and how far it has come.

import { markOf, shapeWords } from "../body.js";
import { button, fill, h, plural, row, say } from "../dom.js";
import { acceptDraft } from "../edits.js";
import { ignoreRepeat } from "../presses.js";
import { get, go, keepChecking, link, post } from "../server.js";
import { thumbnail } from "../stage.js";
import { moveInGrid } from "./photos.js";

const SHOWN = 24;

export async function draftsScreen(_, signal) {
  const [status, actions, grid] = [h("p"), row(), h("ul", { class: "grid large" })];
  const cards = new Map();
  const dismissed = new Set(); // these keep their places, and can be brought back
  let drawn;

  async function load() {
    const [{ drafter }, { photos, matching }] = await Promise.all([get("models"), get("photos", { show: "drafted" })]);
    const open = photos.slice(0, SHOWN).map(({ name }) => name);
    const names = [...new Set([...open, ...dismissed])].sort();
    for (const name of names) if (!cards.has(name)) cards.set(name, card(await get("labels", { name }), accept, setDismissed));
    status.textContent = `${plural(matching, "draft")} to check. ${progressOf(drafter)}`;
    if (drawn !== (drawn = JSON.stringify([open, drafter?.is_paused, drafter?.error]))) {
      const pause = () => post("pause", { paused: !drafter.is_paused }).then(load);
      fill(grid, names.map((name) => cards.get(name)));
      fill(
        actions,
        drafter && !drafter.error && button(drafter.is_paused ? "Go on drafting" : "Pause", "p", pause),
        names.length > 0 && button("Choose", "c", () => grid.querySelector("a").focus()),
        open.length > 0 && button("Check the first", "l", () => go("label", { name: open[0] }), { class: "primary" }),
      );
    }
    return true;
  }

  async function save({ name, labels, version }) {
    await post("labels", { name }, { labels, version });
    say("Saved");
    return { name };
  }

  function accept(opened) {
    const labels = structuredClone(opened.labels);
    acceptDraft(labels, opened.draft.shapes);
    return go("label", save({ ...opened, labels }));
  }

  async function setDismissed(opened, is_draft_closed) {
    await save({ ...opened, labels: { ...opened.labels, is_draft_closed } });
    dismissed[is_draft_closed ? "add" : "delete"](opened.name);
    ignoreRepeat();
    load();
  }

  grid.addEventListener("keydown", (event) => moveInGrid(grid, event));
  await load();
  keepChecking(signal, load);
  const caution = h("p", { class: "muted" }, "Drafts are model-made. None feeds a question until it is accepted and its photo is done.");
  return h("section", { class: "workbench wide" }, h("div", { class: "head" }, h("h1", {}, "Drafts"), actions), h("div", { class: "list" }, status, caution, grid));
}

function progressOf(drafter) {
  if (!drafter) return "No model is drafting: start `ivqa label` with --detector, --parser or --model.";
  const { model, host, error, waiting, withheld, is_paused, is_loaded } = drafter;
  if (error) return `Drafting has stopped. ${error}`;
  const work = !waiting ? "has drafted every new photo" : is_paused ? "is paused" : is_loaded ? `has ${plural(waiting, "photo")} to go` : "is loading";
  const place = host ? `Photos are sent to ${host}; ${withheld} withheld for their consent.` : "It runs on this machine.";
  return `The model, ${model}, ${work}. ${place}`;
}

function card(opened, accept, setDismissed) {
  const { name, size, draft } = opened;
  const marks = draft.shapes.filter((shape) => shape.box).map((shape) => markOf(shape, { isDashed: true }));
  const facts = h("div", { class: "facts" });
  const choice = (text, onclick) => button(text, null, onclick, { "aria-label": `${text} ${name}` });
  function draw(isDismissed) {
    const turn = () => setDismissed(opened, !isDismissed).then(() => draw(!isDismissed));
    const summary = isDismissed ? "Dismissed" : [draft.shapes.slice(0, 4).map(shapeWords).join(", "), draft.shapes.length > 4 && "…"];
    fill(facts, h("p", { class: "muted" }, summary), !isDismissed && choice("Accept", () => accept(opened)), choice(isDismissed ? "Bring back" : "Dismiss", turn));
  }
  draw(false);
  return h("li", { class: "card" }, h("a", { href: link("label", { name }) }, thumbnail(name, size, marks), h("span", { class: "name" }, name)), facts);
}
