// A field that finds an action by its name or by other words for it, and offers the recent ones first.

import { field, fill, h } from "./dom.js";
import { setup } from "./server.js";

const SHOWN = 6;
const USUAL = ["standing", "walking", "sitting", "running"];

const recent = () => JSON.parse(sessionStorage.getItem("actions")) ?? USUAL;

function matches(typed) {
  const text = typed.trim().toLowerCase();
  if (!text) return recent();
  const rank = (name) =>
    [name === text, name.startsWith(text), name.includes(text), setup.actions[name].some((one) => one.includes(text))].indexOf(true);
  const found = Object.keys(setup.actions).filter((name) => rank(name) >= 0);
  const best = found.sort((first, second) => rank(first) - rank(second)).slice(0, SHOWN);
  return best.includes(text) ? best : [...best, typed.trim()]; // an action outside the list is kept as typed
}

/** `show(action)` puts a person's action in the field. `onPick(action)` gets the chosen one, or "" for none. Leaving the field chooses too. */
export function actionSearch(onPick, onDone) {
  let [offered, active, current, isChanged] = [[], 0, "", false];
  const list = h("ul", { id: "actions", role: "listbox", "aria-label": "Actions", hidden: true });
  const input = h("input", {
    role: "combobox",
    placeholder: "Type to search",
    autocomplete: "off",
    "aria-controls": "actions",
    "aria-expanded": false,
    onfocus: () => isChanged || (input.select(), offer([...new Set([current, ...recent()])].filter(Boolean))),
    oninput: () => ((isChanged = true), offer(matches(input.value), input.value.trim() ? 0 : -1)),
    onblur: () => {
      if (!document.hasFocus()) return; // another window has come to the front, and the word may be half typed
      if (isChanged) pick(offered[active]);
      offer([]);
    },
    onkeydown: (event) => {
      const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
      if (step) (isChanged = true), offer(offered, (active + step) % offered.length);
      else if (event.key === "Enter" && !event.isComposing) pick(offered[active]), onDone();
      else return;
      event.preventDefault();
    },
  });

  function offer(names, index = 0) {
    [offered, active, list.hidden] = [names, index, !names.length];
    const option = (name, place) =>
      h(
        "li",
        { id: `action-${place}`, role: "option", "aria-selected": place === active, onclick: () => (pick(name), onDone()) },
        Object.hasOwn(setup.actions, name) ? name : `“${name}”, not in the list`,
      );
    fill(list, names.map(option));
    input.ariaExpanded = !list.hidden;
    if (list.hidden || active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `action-${active}`);
    list.scrollIntoView({ block: "nearest" });
  }

  function pick(name = "") {
    if (name) sessionStorage.setItem("actions", JSON.stringify([...new Set([name, ...recent()])].slice(0, SHOWN)));
    input.value = current = name;
    isChanged = false;
    onPick(name);
  }

  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the field would close it before the click
  const show = (action) => {
    current = action;
    if (document.activeElement !== input) input.value = action;
  };
  return { element: h("div", { class: "search" }, field("Action", "e", input), list), show };
}
