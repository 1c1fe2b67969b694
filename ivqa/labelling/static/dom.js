// Making elements. Text only ever goes in as text nodes, so nothing that a user wrote can become markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      element.setAttribute(name, value);
    }
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child);

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const KEY_CAPS = { Escape: "Esc", Delete: "Del", ArrowUp: "↑", ArrowDown: "↓" };

export const keyCap = (key) => key && h("kbd", { "aria-hidden": true }, KEY_CAPS[key] ?? key[0].toUpperCase() + key.slice(1));

/** A control gets its key by carrying it: keys.js finds it there, and so does the list of keys. */
export const button = (text, key, onclick, attributes = {}) =>
  h("button", { type: "button", "aria-keyshortcuts": key, onclick, ...attributes }, keyCap(key), text);

export const submitButton = (text, key) => button(text, key, null, { type: "submit", class: "primary" });

/** A text area that Enter sends off. */
export function shortText(text = "") {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  const element = h("textarea", { rows: 3, required: true, onkeydown }, text);
  element.selectionStart = text.length;
  return element;
}

export function field(title, key, control) {
  if (key) control.setAttribute("aria-keyshortcuts", key);
  return h("label", { class: "field" }, h("span", {}, keyCap(key), title), control);
}

export const options = (titles) => Object.entries(titles).map(([value, title]) => h("option", { value }, title));

export const row = (...children) => h("div", { class: "row" }, children);

export const plural = (count, noun, nouns = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

const FOCUSABLE = "button:enabled, a, input, select, textarea";

/** Replace a container's content. The focus stays where it was, so that a keyboard's user keeps their place. */
export function fill(container, ...children) {
  const place = [...container.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  container.replaceChildren(...nodes(children));
  if (place < 0) return;
  const controls = container.querySelectorAll(FOCUSABLE);
  (controls[Math.min(place, controls.length - 1)] ?? document.querySelector("main")).focus({ preventScroll: true });
}

/** A screen with nothing to show. */
export const emptyScreen = (title, text, ...actions) =>
  h("section", { class: "empty" }, h("h1", {}, title), h("p", {}, text), row(actions));

export function say(text) {
  document.querySelector("#status").textContent = text;
}

/** A message that stays until it is closed or its screen is left. It asks nothing: see `demand`. */
export function warn(text = "") {
  fill(document.querySelector("#alert"), text && [h("p", {}, text), button("Close", null, () => warn())]);
}

function showDialog(title, attributes, ...content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove(), ...attributes }, h("h2", {}, title), content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function openDialog(title, ...content) {
  const dialog = showDialog(title, {}, content, button("Close", "Escape", () => dialog.close()));
  return dialog;
}

/**
 * Stop all work until one of `choices`, which are values by their titles, is pressed. It may open in the middle of
 * typing, so no choice has a key or the focus, and Escape does not close it.
 */
export function demand(title, content, choices) {
  return new Promise((resolve) => {
    const choice = ([text, value]) => button(text, null, () => (dialog.close(), resolve(value)));
    const onkeydown = (event) => event.key === "Escape" && event.preventDefault();
    const dialog = showDialog(title, { role: "alertdialog", closedby: "none", tabindex: -1, onkeydown }, content, row(Object.entries(choices).map(choice)));
    dialog.focus();
  });
}
