import { useLayoutEffect, useState } from "preact/hooks";
import { usePage } from "../context";
import { type Draft, storedDrafts } from "./drafts";

interface Props {
  current: Draft;
  onPick: (draft: Draft) => void;
}

/** A menu of the other drafts. */
export function Earlier({ current, onPick }: Props) {
  const { words } = usePage();
  const [drafts, setDrafts] = useState<Draft[]>([]);
  useLayoutEffect(() => {
    const look = () => setDrafts(storedDrafts().filter(({ name }) => name !== current.name));
    look();
    addEventListener("storage", look);
    return () => removeEventListener("storage", look);
  }, [current.name]);

  const describe = ({ code, time, source }: Draft) => {
    const when = new Date(time).toLocaleString(words.locale, {
      dateStyle: "short",
      timeStyle: "short",
    });
    const lines = code.trim().split("\n");
    const start = source === "example" ? words.check.anExample : lines[0]?.slice(0, 30);
    return `${when} · ${words.check.lines(lines.length)} · ${start}`;
  };

  if (drafts.length === 0) return null;
  return (
    <select
      class="earlier"
      aria-label={words.check.earlier}
      onChange={({ currentTarget }) => {
        const draft = drafts[currentTarget.selectedIndex - 1];
        currentTarget.selectedIndex = 0;
        if (draft) onPick(draft);
      }}
    >
      <option>{words.check.earlier}</option>
      {drafts.map((draft) => (
        <option key={draft.name}>{describe(draft)}</option>
      ))}
    </select>
  );
}
