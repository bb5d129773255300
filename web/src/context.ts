// What every part of the page needs at hand.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Solver } from "./solver";
import type { Words } from "./words/en";

export const Page = createContext<{ solver: Solver; words: Words }>(undefined as never);

export const usePage = () => useContext(Page);
