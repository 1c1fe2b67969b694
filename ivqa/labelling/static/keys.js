// Single keys, never chords. A key presses the control that shows it, or goes to that field.

import { h, keyCap, openDialog } from "./dom.js";

const areOn = () => localStorage.getItem("keys") !== "off";
const isText = (element) => element.matches("textarea, select, input:not([type=checkbox])");
const SAME_KEYS = { Backspace: "Delete", "+": "=" };

/** Digits go by their place, since some layouts need Shift for them. */
export function keyOf(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key;
  return key.length > 1 || key === " " || areOn() ? (SAME_KEYS[key] ?? key) : null;
}

function controlsWithKeys() {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return [...scope.querySelectorAll("[aria-keyshortcuts]:not(:disabled)")].filter((one) => one.checkVisibility());
}

export function listenForKeys() {
  const note = (isKeyboard) => () => document.body.classList.toggle("keyboard", isKeyboard);
  addEventListener("pointermove", note(false), true);
  addEventListener("keydown", note(true), true);
  addEventListener("keydown", (event) => {
    const key = keyOf(event)?.toLowerCase();
    if (!key || event.defaultPrevented || event.isComposing) return;
    if (isText(event.target)) {
      if (key === "escape") (document.querySelector(".stage") ?? document.querySelector("main")).focus();
      return;
    }
    const control = controlsWithKeys().find((one) => one.ariaKeyShortcuts.toLowerCase() === key);
    if (!control || control.closest("[inert]")) return;
    event.preventDefault();
    if (isText(control)) control.focus();
    else if (!event.repeat) control.click(); // a key that is held too long must not finish ten photos
  });
}

const ON_A_PHOTO = [
  ["Arrows", "Move the pointer on the photo; hold one to go faster"],
  ["1 to 9", "Jump to a cell of the grid, then to a cell within it"],
  ["0", "Start the grid again, over the whole photo"],
  ["Enter", "Click at the pointer"],
  ["Esc", "Leave a text field"],
];

function titleOf(control) {
  const copy = (control.labels?.[0]?.firstChild ?? control).cloneNode(true);
  for (const extra of copy.querySelectorAll("kbd, small")) extra.remove();
  return control.ariaLabel ?? copy.textContent;
}

export function showKeys() {
  const keys = controlsWithKeys().map((control) => [control.ariaKeyShortcuts, titleOf(control)]);
  if (document.querySelector(".stage")) keys.push(...ON_A_PHOTO);
  const onchange = (event) => localStorage.setItem("keys", event.target.checked ? "on" : "off");
  openDialog(
    "Keys on this screen",
    h("label", { class: "check" }, h("input", { type: "checkbox", checked: areOn(), onchange }), "Use letters and digits as keys"),
    h("ul", { class: "keys" }, keys.map(([key, title]) => h("li", {}, h("kbd", {}, keyCap(key).textContent), title))),
  );
}
