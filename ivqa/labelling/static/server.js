// Talking to the server, and moving between screens. Every address is relative, so it carries the token.

const GONE = "The server does not answer. Start `ivqa label` again, and open the address that it prints.";
const PICTURES_KEPT = 6;

export class ServerError extends Error {
  constructor(message, status) {
    super(message);
    this.isConflict = status === 409;
  }
}

const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value != null));

export const address = (route, values = {}) => `api/${route}?${query(values)}`;

async function ask(route, values, request) {
  const response = await fetch(address(route, values), request).catch(() => null);
  if (!response || response.status === 403) throw new ServerError(GONE);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new ServerError(error ?? "The server failed. Its terminal says why.", response.status);
}

export const get = async (route, values) => (await ask(route, values)).json();

export async function post(route, values, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await ask(route, values, request)).json();
}

/** The folder, the annotator and the vocabulary. */
export const setup = await get("setup");

const pictures = new Map();

/** The last few stay in memory, so one that was asked for ahead shows at once. */
export function picture(route, values) {
  const key = address(route, values);
  if (!pictures.has(key)) {
    const loading = ask(route, values).then(async (response) => URL.createObjectURL(await response.blob()));
    loading.catch(() => pictures.delete(key));
    pictures.set(key, loading);
  }
  for (const [old, url] of [...pictures].slice(0, -PICTURES_KEPT).filter(([other]) => other !== key)) {
    pictures.delete(old);
    url.then(URL.revokeObjectURL, () => {});
  }
  return pictures.get(key);
}

export const link = (screen, values = {}) => `#${screen}?${query(values)}`;

/** `values` may be a promise. The screen that is left takes no more input, which would be meant for the next one. */
export async function go(screen, values) {
  const main = document.querySelector("main");
  main.inert = true;
  try {
    const hash = link(screen, await values);
    if (location.hash === hash) dispatchEvent(new Event("hashchange"));
    else location.hash = hash;
  } catch (error) {
    main.inert = false;
    throw error;
  }
}

/** The values for `go` that open the photo after `name` in the filter `show`. */
export const after = async (name, show, { back = false, as = "name" } = {}) => ({
  [as]: await get("following", { name, show, back }),
});

/** Saves and traces under way. The next screen waits for them, so it never shows older labels. */
export const unfinished = new Set();

export function tracked(promise) {
  unfinished.add(promise);
  return promise.finally(() => unfinished.delete(promise));
}

export async function finished() {
  while (unfinished.size) await Promise.allSettled(unfinished);
}

const held = new Set();

/** The screen is not left before this ends, so a question about it never stands over another. */
export function hold(promise) {
  held.add(promise);
  return promise.finally(() => held.delete(promise));
}

export async function released() {
  while (unfinished.size || held.size) await Promise.allSettled([...unfinished, ...held]);
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Call `check` every second for as long as it says so and the screen is shown. */
export async function keepChecking(signal, check) {
  while (!signal.aborted && (await check().catch(() => false))) await pause(1000);
}
