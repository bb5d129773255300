import { useLayoutEffect } from "preact/hooks";
import type { Cell } from "../solver";

/** The step that each arrow key makes. */
export const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(value, most));

/** A key's Latin letter. A Korean layout has none, so there its place on the keyboard counts. */
export const letterOf = ({ key, code }: KeyboardEvent) =>
  (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toUpperCase();

/** -1 for the keys of Undo, and 1 for those of Redo. */
export function undoStep(event: KeyboardEvent): number | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  return { Z: event.shiftKey ? 1 : -1, Y: 1 }[letterOf(event)];
}

/** Hears the keys that nothing on the page has taken, wherever the focus is. */
export function useKeys(onKey: (event: KeyboardEvent) => void) {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => event.defaultPrevented || onKey(event);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
