// One photo's labels while they are edited: undo, and saving each change at once.

import { demand, h, say } from "./dom.js";
import { needsAnotherLook, withId } from "./edits.js";
import { ignoreRepeat } from "./presses.js";
import { finished, get, hold, pause, post, setup, tracked } from "./server.js";
import { areAlike, chooseVersion } from "./versions.js";

const END_OF_TYPING_MS = 1000;

const withIds = (labels) => ({ ...labels, shapes: labels.shapes.map(withId) });

export class Editor {
  onChange = () => {};
  onFindings = () => {};
  #past = [];
  #future = [];
  #topic = null;
  #isSaving = false;

  static async open(name, blind) {
    return new Editor({ name, blind }, await get("labels", { name, blind }));
  }

  constructor(place, opened) {
    this.place = place;
    this.labels = this.#take(opened);
    // Until the server has a change, the browser keeps it, where a new tab finds it after a crash.
    this.stash = `unsaved ${setup.id} ${place.blind} ${place.name}`;
  }

  #take({ size, labels, version, findings, draft }) {
    Object.assign(this, { size, version, findings, draft });
    return (this.saved = withIds(labels));
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get isSaved() {
    return this.saved === this.labels;
  }

  /** `change` alters a copy. Changes in a row on one `topic`, such as the letters of a text, are undone together. */
  edit(change, topic = null) {
    const labels = structuredClone(this.labels);
    change(labels);
    if (labels.state === "done" && needsAnotherLook(this.labels, labels)) labels.state = "started";
    if (!topic || topic !== this.#topic) this.#past.push(this.labels);
    this.#future = [];
    this.#set(labels, topic);
  }

  undo() {
    this.#future.push(this.labels);
    this.#set(this.#past.pop());
  }

  redo() {
    this.#past.push(this.labels);
    this.#set(this.#future.pop());
  }

  #set(labels, topic = null) {
    [this.labels, this.#topic] = [labels, topic];
    tracked(this.#save());
    this.onChange(topic);
  }

  async #save() {
    try {
      localStorage.setItem(this.stash, JSON.stringify(this.labels));
    } catch {} // a full store costs only this spare copy
    if (this.#isSaving) return;
    this.#isSaving = true;
    say("Saving…");
    try {
      while (!this.isSaved) {
        const labels = this.labels;
        const { version, findings } = await post("labels", this.place, { labels, version: this.version });
        Object.assign(this, { version, findings, saved: labels });
      }
    } catch (error) {
      say("Not saved");
      return void hold(this.#stop(error)); // until that ends, changes stay in this tab
    }
    this.#isSaving = false;
    localStorage.removeItem(this.stash);
    say("Saved");
    this.onFindings();
  }

  /** Nothing goes on until the screen and the folder agree again. Someone who is typing gets to the end first. */
  async #stop(error) {
    for (let seen; this.#topic && seen !== this.labels; await pause(END_OF_TYPING_MS)) seen = this.labels;
    const opened = error.isConflict ? await get("labels", this.place).catch((other) => void (error = other)) : null;
    await finished();
    if (opened) {
      const base = this.saved;
      this.#take(opened);
      return this.#choose(error.message, this.labels, base);
    }
    const choices = { "Try again": this.labels, "Discard the change": this.saved };
    this.#goOnWith(await demand("Not saved", h("p", {}, `Not saved. ${error.message}`), choices), [this.labels]);
  }

  offerUnsaved() {
    const mine = JSON.parse(localStorage.getItem(this.stash));
    if (mine) hold(this.#choose(`A change to ${this.place.name} was not saved.`, withIds(mine)));
  }

  async #choose(reason, mine, base) {
    const theirs = this.saved;
    if (areAlike(mine, theirs)) return this.#goOnWith(theirs, []);
    const photo = { name: this.place.name, size: this.size };
    this.#goOnWith(await chooseVersion(reason, photo, theirs, mine, base), [theirs, mine]);
  }

  #goOnWith(labels, versions) {
    this.#past.push(...versions.filter((one) => one !== labels));
    [this.#future, this.#isSaving] = [[], false];
    ignoreRepeat();
    this.#set(labels);
  }
}
