import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import { Picture, SAMPLE } from "../Picture";
import { tabStore } from "../storage";
import { type Draft, Drafts } from "./drafts";
import { Earlier } from "./Earlier";
import { Editor } from "./editor";
import javascript from "./examples/wrong.js?raw";
import python from "./examples/wrong.py?raw";
import { isRunnable, type Language, languageOf, LANGUAGES, RUNNABLE } from "./language";
import type { Progress } from "./protocol";
import { lineAtFault, Result, Status } from "./Result";
import { run } from "./run";

const EXAMPLES = { python, javascript };
const LARGEST_FILE = 1_000_000;

type Notice =
  "empty" | "unknown" | "tooLarge" | "notText" | "unreadable" | "garbled" | "unsaved" | "tabEnded";

/** Unlike `file.text()`, this heeds a byte order mark. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

export function Check() {
  const { solver, words } = usePage();
  const [drafts] = useState(() => new Drafts());
  const [draft, setDraft] = useState(drafts.current);
  const { code, displaced } = draft;
  const [notice, setNotice] = useState<Notice | undefined>(() =>
    tabStore.get("checking") ? "tabEnded" : undefined,
  );
  const [checked, setChecked] = useState<{
    code: string;
    language: Language;
    seed: number;
    progress: Progress;
  }>();
  const detected = useMemo(() => languageOf(code), [code]);
  const language = draft.language ?? detected;
  const isCurrent = checked?.code === code && checked.language === language;
  const isRunning = checked && !checked.progress.ended;

  const frame = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const primary = useRef<HTMLButtonElement>(null);
  const side = useRef<HTMLElement>(null);
  const editor = useRef<Editor>(undefined as never);
  const stop = useRef<() => void>(undefined);

  const showDraft = () => {
    setDraft(drafts.current);
    setNotice(drafts.isSaved ? undefined : "unsaved");
  };

  useLayoutEffect(() => {
    editor.current = new Editor(frame.current as Element, code, (edited, isReplacement) => {
      if (isReplacement) drafts.replace(edited, "own");
      else drafts.edit(edited);
      showDraft();
    });
  }, []);

  // A tab that the browser ends gets no `pagehide`, so the next load finds this still set.
  useLayoutEffect(() => {
    const clear = () => tabStore.remove("checking");
    if (isRunning) tabStore.set("checking", "yes");
    else clear();
    addEventListener("pagehide", clear);
    return () => removeEventListener("pagehide", clear);
  }, [isRunning]);

  useLayoutEffect(() => {
    editor.current.dress({
      language,
      label: words.check.editor,
      placeholder: words.check.placeholder,
    });
  }, [language, words]);

  const line = isCurrent ? lineAtFault(checked.progress) : undefined;
  useLayoutEffect(() => editor.current.mark(line), [line]);

  const check = (seed = 1) => {
    const { code, language = languageOf(code) } = drafts.current;
    if (!language) setNotice(code.trim() ? "unknown" : "empty");
    if (!isRunnable(language)) return;
    stop.current?.();
    const request = { solver, code, language, seed };
    stop.current = run(request, (progress) => setChecked({ code, language, seed, progress }));
    // On a phone the result is below the editor, out of sight.
    requestAnimationFrame(() => {
      const top = side.current?.getBoundingClientRect().top ?? 0;
      if (top > innerHeight / 2) scrollBy({ top: top - 88 });
    });
  };

  const replace = ({ code, source }: Pick<Draft, "code" | "source">) => {
    editor.current.code = code;
    drafts.replace(editor.current.code, source);
    showDraft();
  };

  const open = async (file: File | undefined) => {
    if (!file) return;
    if (file.size > LARGEST_FILE) return setNotice("tooLarge");
    const text = await readText(file).catch(() => undefined);
    if (text === undefined) return setNotice("unreadable");
    if (text.includes("\0")) return setNotice("notText");
    replace({ code: text, source: "file" });
    if (text.includes("\ufffd")) setNotice("garbled");
  };

  // Anywhere on the page, since a browser leaves it for a file that misses its target.
  useLayoutEffect(() => {
    const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      location.hash = "check";
      void open(event.dataTransfer?.files[0]);
    });
  }, []);

  /** For a button that goes away when it is pressed. */
  const thenRefocus = (action: () => void) => () => {
    action();
    primary.current?.focus({ preventScroll: true });
  };

  return (
    <>
      <h1>{words.check.title}</h1>
      <p class="lead">{words.check.lead}</p>
      <div class="check">
        <section class="source" aria-label={words.check.editor}>
          <div class="card">
            <div class="toolbar">
              <strong>{words.check.editor}</strong>
              <span>
                {words.check.example}
                {(["python", "javascript"] as const).map((name) => (
                  <button
                    key={name}
                    class="quiet"
                    aria-label={`${words.check.example} ${LANGUAGES[name].name}`}
                    onClick={() => {
                      replace({ code: EXAMPLES[name], source: "example" });
                      check();
                    }}
                  >
                    {LANGUAGES[name].name}
                  </button>
                ))}
              </span>
            </div>
            <div
              ref={frame}
              class="editor"
              onKeyDown={({ key, ctrlKey, metaKey }) => {
                if (key === "Enter" && (ctrlKey || metaKey)) check();
              }}
            />
            <div class="toolbar">
              <button
                ref={primary}
                class="primary"
                aria-keyshortcuts="Control+Enter Meta+Enter"
                aria-disabled={language && !isRunnable(language)}
                onClick={() => check()}
              >
                {words.check.run}
              </button>
              {isRunning && (
                <button onClick={thenRefocus(() => stop.current?.())}>{words.check.stop}</button>
              )}
              <select
                class="language"
                aria-label={words.check.language}
                value={draft.language ?? ""}
                onChange={({ currentTarget }) => {
                  drafts.choose(RUNNABLE.find((name) => name === currentTarget.value));
                  showDraft();
                }}
              >
                <option value="">
                  {words.check.automatic(detected && LANGUAGES[detected].name)}
                </option>
                {RUNNABLE.map((name) => (
                  <option key={name} value={name}>
                    {LANGUAGES[name].name}
                  </option>
                ))}
              </select>
              <span>
                {displaced && displaced.code !== code && (
                  <button class="quiet" onClick={thenRefocus(() => replace(displaced))}>
                    {words.check.bringBack}
                  </button>
                )}
                <Earlier current={draft} onPick={replace} />
                <button class="quiet" onClick={() => picker.current?.click()}>
                  {words.check.open}
                </button>
              </span>
              <input
                ref={picker}
                type="file"
                hidden
                onChange={({ currentTarget }) => {
                  void open(currentTarget.files?.[0]);
                  currentTarget.value = "";
                }}
              />
            </div>
          </div>
          <div role="alert">
            {notice && <p class="notice">{words.check.notices[notice]}</p>}
            {language && !isRunnable(language) && (
              <p class="notice">
                {language === "markdown" || language === "notebook"
                  ? words.check.isDocument
                  : words.check.useCommand(LANGUAGES[language].name)}{" "}
                <code>lockfit check solution.{LANGUAGES[language].extension}</code>
              </p>
            )}
          </div>
        </section>
        <section ref={side} class="results" aria-label={words.check.result}>
          <Status progress={checked?.progress} />
          {checked?.progress.ended && !isCurrent && <p class="stale">{words.check.stale}</p>}
          {checked ? (
            <Result
              progress={checked.progress}
              onLine={isCurrent ? (line) => editor.current.goTo(line) : undefined}
              onMore={thenRefocus(() => check(checked.seed + 1))}
            />
          ) : (
            <div class="card intro">
              <h2>{words.intro.title}</h2>
              <p>{words.intro.text}</p>
              <Picture puzzle={SAMPLE} />
              <a class="button" href="#explore">
                {words.intro.tryIt}
              </a>
            </div>
          )}
        </section>
      </div>
    </>
  );
}
