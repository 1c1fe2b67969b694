// A double click, or a key that is struck twice, decides one thing. Its second half must not reach the next item.

import { say } from "./dom.js";

const DOUBLE_PRESS_MS = 500;
const REACTION_MS = 250; // nobody answers what they have seen for less
const SAME_PLACE_PX = 12;
const BROWSING = [",", "."]; // these decide nothing, and are meant to be pressed in quick runs

let last = {};

/** Call this when the last press has put another item in the place of its own. */
export function ignoreRepeat() {
  last.until = Math.max(last.time + DOUBLE_PRESS_MS, performance.now() + REACTION_MS);
}

export function listenForRepeats() {
  let isRepeat = false;
  const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());

  function press(event, isSame, key) {
    isRepeat = isSame && !BROWSING.includes(key) && (performance.now() < last.until || (event.repeat && last.until > 0));
    if (!isRepeat) return (last = { key: event.key, x: event.clientX, y: event.clientY, time: performance.now() });
    swallow(event);
    say("A second press was ignored");
  }

  const isNear = ({ clientX, clientY }) => Math.hypot(clientX - last.x, clientY - last.y) < SAME_PLACE_PX;
  addEventListener("keydown", (event) => press(event, event.key === last.key, event.key), true);
  addEventListener("pointerdown", (event) => press(event, isNear(event), event.target.closest("button")?.ariaKeyShortcuts), true);
  for (const type of ["mousedown", "pointerup", "click"]) {
    addEventListener(type, (event) => isRepeat && isNear(event) && swallow(event), true);
  }
}
