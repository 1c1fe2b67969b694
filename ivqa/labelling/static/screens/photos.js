// Photos: how far each one is, and the terms on which it may be used.

import { button, field, fill, h, options, plural, row, say, submitButton, warn } from "../dom.js";
import { ignoreRepeat } from "../presses.js";
import { address, get, go, keepChecking, link, post, setup, tracked } from "../server.js";

const FILTERS = ["all", "new", "drafted", "done", "flagged", "started", "dropped", "broken"];
const RARE = ["started", "dropped", "broken"];
// Typing in a list goes by first letters, so no other choice may start as "No" does.
const CONSENTS = { "": "Unstated", yes: "Yes", no: "No", "not needed": "Exempt (not needed)" };
const LICENCES = ["CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC0-1.0"];
const MIXED = "(several)";

const view = { show: "all", search: "", page: 1 }; // kept while other screens are shown

export async function photosScreen({ show }, signal) {
  if (show) Object.assign(view, { show, search: "", page: 1 });
  const selection = new Map(); // each photo's terms as they were shown
  const [progress, filters, grid, pager] = ["progress", "row", "grid", "row"].map((name) => h(name === "grid" ? "ul" : "div", { class: name }));
  const form = termsForm(selection, load);
  const search = h("input", { type: "search", value: view.search, oninput: () => change({ search: search.value, page: 1 }) });
  let listing;

  /** While the folder is being read or drafted, only what has changed is drawn again. */
  async function load() {
    const asked = JSON.stringify(view);
    const [before, now] = [listing, await get("photos", view)];
    if (asked !== JSON.stringify(view)) return;
    listing = now;
    if (JSON.stringify(before?.counts) !== JSON.stringify(now.counts) || before.asked !== asked) drawCounts();
    listing.asked = asked;
    drawCards();
  }

  function change(values) {
    Object.assign(view, values);
    return load();
  }

  function drawCounts() {
    const { counts, page, pages } = listing;
    const text = `${(counts.done ?? 0).toLocaleString("en")} of ${plural(counts.all ?? 0, "photo")} done`;
    const bar = h("progress", { max: counts.all, value: counts.done ?? 0, "aria-label": "Photos done" });
    fill(progress, bar, text, counts.read < counts.all && ", still counting…");
    const filter = (show, index) =>
      (counts[show] || !RARE.includes(show) || show === view.show) &&
      button([show, h("small", {}, String(counts[show] ?? 0))], String(index + 1), () => change({ show, page: 1 }), {
        class: "filter",
        "aria-pressed": show === view.show,
      });
    fill(filters, FILTERS.map(filter));
    fill(pager, pages > 1 && [
      button("Previous page", ",", () => change({ page: page - 1 }), { disabled: page === 1 }),
      `Page ${page} of ${pages}`,
      button("Next page", ".", () => change({ page: page + 1 }), { disabled: page === pages }),
    ]);
  }

  function drawCards() {
    const names = listing.photos.map(({ name }) => name).join("/");
    if (names !== grid.names) fill(grid, listing.photos.map(card), !names && h("li", { class: "muted" }, "No photo matches."));
    grid.names = names;
    listing.photos.forEach((photo, index) => {
      const item = grid.children[index];
      item.querySelector("input").checked = selection.has(photo.name);
      fill(item.querySelector(".facts"), facts(photo, listing.defaults));
    });
  }

  function card({ name, state }) {
    const broken = h("span", { class: "no-picture" }, "Cannot be shown");
    const image = h("img", { src: address("picture", { name, small: true }), alt: "", loading: "lazy", onerror: () => image.replaceWith(broken) });
    const onchange = (event) => {
      if (event.target.checked) selection.set(name, listing.photos.find((photo) => photo.name === name).terms);
      else selection.delete(name);
      form.draw();
    };
    return h(
      "li",
      { class: "card" },
      h("a", { href: link("label", { name }) }, state === "broken" ? broken : image, h("span", { class: "name" }, name)),
      h("label", { class: "pick" }, h("input", { type: "checkbox", "aria-label": `Select ${name}`, onchange })),
      h("div", { class: "facts" }),
    );
  }

  function select(photos) {
    selection.clear();
    for (const [name, terms] of Object.entries(photos)) selection.set(name, terms);
    drawCards();
    form.draw();
  }

  grid.addEventListener("keydown", (event) => moveInGrid(grid, event));
  await load();
  keepChecking(signal, async () => {
    await (grid.isListed ? load() : post("refresh"));
    return (grid.isListed = true);
  });
  return h(
    "section",
    { class: "workbench" },
    h("div", { class: "head" }, h("h1", {}, setup.folder), progress, row(button("Label the next photo", "l", () => go("label"), { class: "primary" }))),
    h("div", { class: "list" }, row(filters, field("Search", "s", search)), grid, pager),
    h(
      "div",
      { class: "panel" },
      h("h2", {}, "Consent and terms"),
      row(
        button("Select all", "a", async () => select(await get("selection", view))),
        button("None", "n", () => select({})),
        button("Choose", "c", () => grid.querySelector("a")?.focus()),
      ),
      form.element,
    ),
  );
}

function facts({ state, note, terms }, defaults) {
  const consent = terms.consent || defaults.consent;
  const others = [terms.licence || defaults.licence, terms.group && `group ${terms.group}`].filter(Boolean);
  return [
    h("span", { class: `badge ${state}` }, state),
    h("span", { class: consent?.toLowerCase() === "no" ? "bad" : "muted" }, consent ? `consent: ${consent}` : "consent not stated"),
    others.length > 0 && h("p", { class: "muted" }, others.join(" · ")),
    note && h("p", {}, note),
  ];
}

/** Arrows go from photo to photo, and Space selects one. */
export function moveInGrid(grid, event) {
  const cards = [...grid.children];
  const at = cards.indexOf(event.target.closest("li"));
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step) cards[at + step]?.querySelector("a").focus();
  else if (event.key === " " && event.target.matches("a")) cards[at].querySelector("input")?.click();
  else return;
  event.preventDefault();
}

/** It shows what the selected photos share, and sets only the terms that were typed, which outlive a change of the selection. */
function termsForm(selection, reload) {
  const controls = {
    consent: h("select"),
    licence: h("input", { list: "licences" }),
    credit: h("input"),
    group: h("input"),
  };
  const count = h("p", { "aria-live": "polite" });
  const fields = h(
    "fieldset",
    { class: "stack" },
    field("Consent to publish", "t", controls.consent),
    field("Licence", null, controls.licence),
    h("datalist", { id: "licences" }, LICENCES.map((value) => h("option", { value }))),
    field("Credit", null, controls.credit),
    field("Group", null, controls.group),
    h("p", { class: "muted" }, "Give one person’s photos one group, so that they share a split."),
    submitButton("Apply to the selection", "y"),
  );
  let typed = {};

  function draw() {
    count.textContent = selection.size ? `${plural(selection.size, "photo")} selected` : "Select photos to set their terms.";
    fields.disabled = !selection.size;
    for (const [term, control] of Object.entries(controls)) {
      const values = new Set([...selection.values()].map((terms) => terms[term]));
      const shared = values.size > 1 ? MIXED : ([...values][0] ?? "");
      const value = typed[term] ?? shared;
      if (term === "consent") fill(control, options({ [shared]: shared, [value]: value, ...CONSENTS }));
      control.value = value;
    }
  }

  function take(photos) {
    for (const name of selection.keys()) selection.set(name, photos[name] ?? selection.get(name));
    draw();
    return reload();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const differs = ([term, value]) => value !== MIXED && [...selection.values()].some((terms) => terms[term] !== value);
    const terms = Object.fromEntries(Object.entries(typed).map(([term, value]) => [term, value.trim()]).filter(differs));
    if (!Object.keys(terms).length) return say("Nothing to change");
    if (Object.values(terms).some((value) => value.includes(MIXED))) return warn(`Nothing was set. Type over “${MIXED}”, and not beside it.`);
    ignoreRepeat();
    try {
      const { kept, now } = await tracked(post("terms", {}, { seen: Object.fromEntries(selection), terms }));
      typed = {};
      say(kept.length ? "Saved, but for refusals" : "Saved");
      warn(kept.length ? `Consent stays refused for ${plural(kept.length, "photo")}, such as ${kept[0]}. Select one alone to change it. A refusal in another file, or of a copy, must be changed there.` : "");
      await take(now);
    } catch (error) {
      say("Not saved");
      if (!error.isConflict) throw error;
      warn(`${error.message} The photos now show theirs, and the form still has yours.`);
      await take(await get("selection"));
    }
  }

  for (const [term, control] of Object.entries(controls)) control.addEventListener("input", () => (typed[term] = control.value));
  for (const control of Object.values(controls).slice(1)) control.addEventListener("focus", () => control.select());
  draw();
  return { element: h("form", { class: "stack", onsubmit }, count, fields), draw };
}
