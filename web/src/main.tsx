import wasm from "@built/lockfit.wasm?url";
import { render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { addressOf, isExplore, puzzleAt } from "./address";
import { Check } from "./check/Check";
import { Page, recall, remember } from "./context";
import { Explore } from "./explore/Explore";
import icon from "./icon.svg";
import { SAMPLE } from "./Picture";
import { type Part, type Puzzle, Solver } from "./solver";
import { en } from "./words/en";
import { ko } from "./words/ko";

const preferred = [recall("locale"), ...navigator.languages]
  .map((tag) => [en, ko].find((words) => words.locale === tag?.split("-")[0]))
  .find(Boolean);

function App({ solver }: { solver: Solver }) {
  const [words, setWords] = useState(preferred ?? en);
  const [exploring, setExploring] = useState(false);
  const [puzzle, setPuzzle] = useState(SAMPLE);
  const [damaged, setDamaged] = useState<Part>();
  /** Counts the puzzles that came by a link, each of which starts Explore afresh. */
  const [visits, setVisits] = useState(0);

  useLayoutEffect(() => {
    const follow = () => {
      const found = puzzleAt(location.hash, solver);
      setExploring(isExplore(location.hash));
      setDamaged(typeof found === "string" ? found : undefined);
      if (found && typeof found !== "string") setPuzzle(found);
      setVisits((count) => count + 1);
      scrollTo(0, 0);
    };
    follow();
    addEventListener("hashchange", follow);
  }, []);

  useEffect(() => {
    if (!exploring || damaged) return;
    // Safari throws if the address changes as often as a drawing does.
    const timer = setTimeout(() => history.replaceState(null, "", addressOf(puzzle)), 120);
    return () => clearTimeout(timer);
  }, [puzzle, exploring, damaged, visits]);

  useLayoutEffect(() => {
    document.documentElement.lang = words.locale;
    document.title = `lockfit: ${words.puzzleName}`;
  }, [words]);

  const other = words === en ? ko : en;
  const switchWords = () => {
    remember("locale", other.locale);
    setWords(other);
  };
  const edit = (edited: Puzzle) => {
    setPuzzle(edited);
    setDamaged(undefined);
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
          <a href={addressOf(puzzle)} aria-current={exploring ? "page" : undefined}>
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
        {exploring && <Explore key={visits} puzzle={puzzle} damaged={damaged} onEdit={edit} />}
      </main>
      <footer>{words.footer}</footer>
    </Page.Provider>
  );
}

try {
  const bytes = await (await fetch(wasm)).arrayBuffer();
  render(<App solver={await Solver.start(await WebAssembly.compile(bytes))} />, document.body);
} catch (error) {
  render(
    <main>
      <p class="notice" role="alert">
        {(preferred ?? en).cannotStart} ({String(error)})
      </p>
    </main>,
    document.body,
  );
}
