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
import { Compartment, type Extension } from "@codemirror/state";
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

interface Look {
  language: Language | undefined;
  label: string;
  placeholder: string;
}

export class Editor {
  readonly #view: EditorView;
  readonly #look = new Compartment();
  readonly #mark = new Compartment();

  constructor(parent: Element, code: string, onEdit: (code: string) => void) {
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
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) onEdit(this.code);
        }),
        this.#look.of([]),
        this.#mark.of([]),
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
      effects: [this.#mark.reconfigure([]), EditorView.scrollIntoView(0)],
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
    const at = line === undefined ? [] : [this.#startOf(line)];
    const marks = Decoration.set(
      at.map((from) => Decoration.line({ class: "at-fault" }).range(from)),
    );
    this.#view.dispatch({ effects: this.#mark.reconfigure(EditorView.decorations.of(marks)) });
    // Only the editor scrolls: on a phone the page has just gone to the result.
    const { scrollDOM } = this.#view;
    for (const from of at)
      scrollDOM.scrollTop = this.#view.lineBlockAt(from).top - scrollDOM.clientHeight / 2;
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
