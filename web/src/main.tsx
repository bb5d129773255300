import wasm from "@built/lockfit.wasm?url";
import { render } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { isExplore, puzzleAt } from "./address";
import { Check } from "./check/Check";
import { Page } from "./context";
import { type Drawing, loadDrawing, saveDrawing, stepOf, withPuzzle } from "./explore/drawing";
import { Explore } from "./explore/Explore";
import icon from "./icon.svg";
import { type Part, Solver } from "./solver";
import { browserStore } from "./storage";
import { en } from "./words/en";
import { ko } from "./words/ko";

const preferred = [browserStore.get("locale"), ...navigator.languages]
  .map((tag) => [en, ko].find((words) => words.locale === tag?.split("-")[0]))
  .find(Boolean);

function showAddress(address: string) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses after a hundred changes in ten seconds. The next one catches up.
  }
}

function App({ solver }: { solver: Solver }) {
  const [words, setWords] = useState(preferred ?? en);
  const [exploring, setExploring] = useState(false);
  const [drawing, setDrawing] = useState(loadDrawing);
  const [damaged, setDamaged] = useState<Part>();
  const { address } = stepOf(drawing);

  const draw = (changed: Drawing) => {
    saveDrawing(changed);
    setDrawing(changed);
    setDamaged(undefined);
    showAddress(stepOf(changed).address);
  };

  const follow = () => {
    const found = puzzleAt(location.hash, solver);
    setExploring(isExplore(location.hash));
    if (typeof found === "string") setDamaged(found);
    else if (isExplore(location.hash)) draw(found ? withPuzzle(drawing, found, "new") : drawing);
    scrollTo(0, 0);
  };
  useLayoutEffect(follow, []);
  useLayoutEffect(() => void (window.onhashchange = follow));

  useLayoutEffect(() => {
    document.documentElement.lang = words.locale;
    document.title = `lockfit: ${words.puzzleName}`;
  }, [words]);

  const other = words === en ? ko : en;
  const switchWords = () => {
    browserStore.set("locale", other.locale);
    setWords(other);
  };

  return (
    <Page.Provider value={useMemo(() => ({ solver, words }), [words])}>
      <header>
        <span class="brand">
          <img src={icon} alt="" />
          <span>lockfit</span>
        </span>
        <nav>
          <a href="#check" aria-current={exploring ? undefined : "page"}>
            {words.tabs.check}
          </a>
          <a href={address} aria-current={exploring ? "page" : undefined}>
            {words.tabs.explore}
          </a>
        </nav>
        <button class="quiet" lang={other.locale} onClick={switchWords}>
          {other.localeName}
        </button>
      </header>
      <main>
        {/* Only hidden, so that its result and a running check outlast a visit to Explore. */}
        <div hidden={exploring}>
          <Check />
        </div>
        {exploring && <Explore drawing={drawing} damaged={damaged} onChange={draw} />}
      </main>
      <footer>
        {words.footer} <a href="licenses.txt">{words.licenses}</a>
      </footer>
    </Page.Provider>
  );
}

let page;
try {
  const bytes = await (await fetch(wasm)).arrayBuffer();
  page = <App solver={await Solver.start(bytes)} />;
} catch (error) {
  page = (
    <main>
      <p class="notice" role="alert">
        {(preferred ?? en).cannotStart} ({String(error)})
      </p>
    </main>
  );
}
document.body.replaceChildren();
render(page, document.body);
