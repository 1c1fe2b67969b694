// The frame around the screens. A screen is a function from the address's values to an element.

import { button, emptyScreen, fill, h, openDialog, say, warn } from "./dom.js";
import { listenForKeys, showKeys } from "./keys.js";
import { ignoreRepeat, listenForRepeats } from "./presses.js";
import { answerScreen } from "./screens/answer.js";
import { draftsScreen } from "./screens/drafts.js";
import { labelScreen } from "./screens/label.js";
import { photosScreen } from "./screens/photos.js";
import { questionsScreen } from "./screens/questions.js";
import { secondScreen } from "./screens/second.js";
import { go, link, released, ServerError, setup, unfinished } from "./server.js";

const SCREENS = {
  photos: ["Photos", photosScreen],
  label: ["Label", labelScreen],
  drafts: ["Drafts", draftsScreen],
  questions: ["Questions", questionsScreen],
  second: ["Second review", secondScreen],
  answer: ["Answer it yourself", answerScreen],
};

const main = document.querySelector("main");
let showing = new AbortController();
let photo; // Label and Questions open on the one that the other last showed

const isOnPhoto = (screen) => ["label", "questions"].includes(screen);
const valuesFor = (screen) => (isOnPhoto(screen) ? { name: photo } : {});

async function show() {
  showing.abort();
  const { signal } = (showing = new AbortController());
  const [typed, query] = location.hash.slice(1).split("?");
  const screen = Object.hasOwn(SCREENS, typed) ? typed : "photos";
  const [title, render] = SCREENS[screen];
  const values = Object.fromEntries(new URLSearchParams(query));
  main.inert = true;
  await released();
  warn();
  if (document.querySelector("#status").textContent === "Not saved") say(""); // that was of the screen before
  const content = await render(values, signal).catch((error) => failure(error, title));
  if (signal.aborted) return;
  photo = isOnPhoto(screen) ? content.dataset.photo : screen === "second" ? undefined : photo;
  if (photo && isOnPhoto(screen)) history.replaceState(null, "", link(screen, { name: photo }));
  document.title = `${title} · ${setup.folder} · ivqa label`;
  drawTabs(screen);
  main.replaceChildren(content);
  main.inert = false;
  ignoreRepeat();
  (content.querySelector("[autofocus]") ?? content.querySelector(".stage") ?? main).focus({ preventScroll: true });
}

function failure(error, title) {
  if (!(error instanceof ServerError)) reportError(error);
  return emptyScreen(title, error.message, button("Back to the photos", "b", () => go("photos")));
}

function drawTabs(current) {
  const tab = ([screen, [title]]) =>
    h("a", { href: link(screen, valuesFor(screen)), "aria-current": screen === current ? "page" : null }, title);
  fill(document.querySelector("nav"), Object.entries(SCREENS).map(tab));
}

function chooseScreen() {
  const choice = ([screen, [title]], index) =>
    button(title, String(index + 1), () => {
      dialog.close();
      go(screen, valuesFor(screen));
    });
  const dialog = openDialog("Go to", h("div", { class: "stack" }, Object.entries(SCREENS).map(choice)));
}

fill(
  document.querySelector("#session"),
  h("span", { class: "muted" }, setup.annotator),
  button("Go to", "g", chooseScreen),
  button("Keys", "h", showKeys),
);
listenForRepeats();
listenForKeys();
addEventListener("hashchange", show);
addEventListener("beforeunload", (event) => unfinished.size && event.preventDefault());
addEventListener("unhandledrejection", async (event) => {
  if (!(event.reason instanceof ServerError)) return;
  event.preventDefault();
  if (event.reason.isConflict) await show();
  warn(event.reason.message);
});
show();
