// The code editor: CodeMirror, with only what pasting and mending a solution needs.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Language } from "./language";

const GRAMMARS: Partial<Record<Language, Extension>> = {
  python: pythonLanguage,
  javascript: javascriptLanguage,
  typescript: typescriptLanguage,
};

/** Marks the line that starts at an offset, or none. */
const setMark = StateEffect.define<number | undefined>();

/** An edit ends the mark, which is about the code as it was checked. */
const mark = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    const effect = effects.find((effect) => effect.is(setMark));
    if (!effect) return docChanged ? Decoration.none : marks;
    const line = Decoration.line({ class: "at-fault" });
    return Decoration.set(effect.value === undefined ? [] : line.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

interface Look {
  language: Language | undefined;
  label: string;
  placeholder: string;
}

export class Editor {
  readonly #view: EditorView;
  readonly #look = new Compartment();

  /** `onEdit` hears of the user's own edits, and whether one took away half the code or more. */
  constructor(
    parent: Element,
    code: string,
    onEdit: (code: string, isReplacement: boolean) => void,
  ) {
    // Tab indents only for someone who came by a click, so that it never traps the keyboard.
    let clicked = false;
    this.#view = new EditorView({
      parent,
      doc: code,
      extensions: [
        lineNumbers(),
        history(),
        highlightSpecialChars(),
        bracketMatching(),
        indentOnInput(),
        indentUnit.of("    "),
        syntaxHighlighting(classHighlighter),
        keymap.of([
          // Left to the page, which starts a check.
          { key: "Mod-Enter", run: () => true },
          {
            key: "Tab",
            run: (view) => clicked && indentMore(view),
            shift: (view) => clicked && indentLess(view),
          },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.domEventHandlers({
          mousedown: () => void (clicked = true),
          blur: () => void (clicked = false),
          // A file replaces the code, which the page sees to.
          drop: (event) => Boolean(event.dataTransfer?.files.length),
        }),
        EditorView.updateListener.of(({ docChanged, changes, transactions }) => {
          if (!docChanged || transactions.some((it) => it.isUserEvent("set"))) return;
          let removed = 0;
          changes.iterChangedRanges((from, to) => (removed += to - from));
          onEdit(this.code, removed > 1 && removed * 2 >= changes.length);
        }),
        this.#look.of([]),
        mark,
      ],
    });
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** One step for Undo. */
  set code(insert: string) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      effects: EditorView.scrollIntoView(0),
      userEvent: "set",
      annotations: isolateHistory.of("full"),
    });
  }

  dress(look: Look) {
    const extensions = [
      (look.language && GRAMMARS[look.language]) ?? [],
      placeholder(look.placeholder),
      EditorView.contentAttributes.of({ "aria-label": look.label, tabindex: "0" }),
    ];
    this.#view.dispatch({ effects: this.#look.reconfigure(extensions) });
  }

  /** Marks the line at fault, or none. */
  mark(line: number | undefined) {
    const at = line === undefined ? undefined : this.#startOf(line);
    this.#view.dispatch({ effects: setMark.of(at) });
    // Only the editor scrolls: on a phone the page has just gone to the result.
    const { scrollDOM } = this.#view;
    if (at !== undefined)
      scrollDOM.scrollTop = this.#view.lineBlockAt(at).top - scrollDOM.clientHeight / 2;
  }

  goTo(line: number) {
    this.#view.dispatch({ selection: { anchor: this.#startOf(line) }, scrollIntoView: true });
    this.#view.focus();
  }

  #startOf(line: number): number {
    const { doc } = this.#view.state;
    return doc.line(Math.min(line, doc.lines)).from;
  }
}
