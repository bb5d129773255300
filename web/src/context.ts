// What every part of the page needs at hand.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Solver } from "./solver";
import type { Words } from "./words/en";

export const Page = createContext<{ solver: Solver; words: Words }>(undefined as never);

export const usePage = () => useContext(Page);

type Stored = "code" | "replaced" | "locale";

/** Storage may be switched off. */
export function recall(name: Stored): string | null {
  try {
    return localStorage.getItem(`lockfit.${name}`);
  } catch {
    return null;
  }
}

/** Tells whether it was stored. */
export function remember(name: Stored, value: string): boolean {
  try {
    localStorage.setItem(`lockfit.${name}`, value);
    return true;
  } catch {
    return false;
  }
}
