// The user's code. Whatever replaces it starts a new draft, and the old one stays in storage.

import { browserStore, tabStore } from "../storage";
import type { Runnable } from "./language";

export interface Draft {
  /** Its name in storage. */
  name: string;
  code: string;
  time: number;
  /** A file becomes the user's own with an edit. An example never does. */
  source: "own" | "file" | "example";
  /** Only if it was chosen by hand. */
  language?: Runnable;
  /** The user's code, whose place a run of examples and files has taken. */
  displaced?: Draft;
}

const DRAFT = "draft.";
const MOST_DRAFTS = 30;
/** Half of what browsers allow, which leaves room for the draft in use. */
const MOST_CHARACTERS = 2_500_000;

const newName = () => DRAFT + Math.random().toString(36).slice(2);
const create = (code: string, source: Draft["source"] = "own"): Draft => ({
  name: newName(),
  code,
  time: Date.now(),
  source,
});

/** Every tab's drafts, the newest first, and each text once. */
export function storedDrafts(): Draft[] {
  return browserStore
    .names(DRAFT)
    .flatMap((name) => browserStore.getJson<Draft>(name) ?? [])
    .sort((a, b) => b.time - a.time)
    .filter(({ code }, index, all) => all.findIndex((other) => other.code === code) === index);
}

function prune() {
  let room = MOST_CHARACTERS;
  const fits = (draft: Draft) => {
    const { length } = JSON.stringify(draft);
    return length <= room && (room -= length) >= 0;
  };
  const kept = storedDrafts().filter(fits).slice(0, MOST_DRAFTS);
  for (const name of browserStore.names(DRAFT))
    if (!kept.some((draft) => draft.name === name)) browserStore.remove(name);
}

export class Drafts {
  current: Draft;
  /** Whether the browser took the last change. */
  isSaved = true;

  constructor() {
    this.current = tabStore.getJson<Draft>("draft") ?? storedDrafts()[0] ?? create("");
    // An earlier version of the page kept just these two texts.
    for (const name of ["replaced", "code"]) {
      const code = browserStore.get(name);
      if (code?.trim()) this.replace(code, name === "code" && this.current.code ? "file" : "own");
      if (this.isSaved) browserStore.remove(name);
    }
    tabStore.set("draft", JSON.stringify(this.current));
  }

  edit(code: string) {
    this.#change({ code, source: this.current.source === "example" ? "example" : "own" });
  }

  choose(language: Runnable | undefined) {
    this.#change({ language });
  }

  replace(code: string, source: Draft["source"]) {
    // Stored again, since another tab may have edited or pruned it.
    this.#change({});
    const { displaced, ...old } = this.current;
    prune();
    this.current = storedDrafts().find((draft) => draft.code === code) ?? create(code, source);
    const mine = old.source === "example" || !old.code.trim() ? undefined : old;
    const latest = old.source === "own" ? mine : (displaced ?? mine);
    this.#change({
      displaced: this.current.source === "own" ? undefined : latest,
      time: Math.max(Date.now(), old.time + 1),
    });
  }

  #change(changes: Partial<Draft>) {
    const stored = browserStore.getJson<Draft>(this.current.name);
    // What another tab has made of this draft is left to that tab.
    const name = stored && stored.code !== this.current.code ? newName() : this.current.name;
    this.current = { ...this.current, name, time: Date.now(), ...changes };
    const json = JSON.stringify(this.current);
    const isBlank = !this.current.code.trim();
    if (isBlank) browserStore.remove(name);
    this.isSaved = [tabStore.set("draft", json), isBlank || browserStore.set(name, json)].every(
      Boolean,
    );
  }
}
