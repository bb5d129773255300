import { useEffect, useState } from "preact/hooks";
import { usePage } from "./context";

interface Props {
  text: string;
  /** What a screen reader calls it, and what it shows unless it is `small`. */
  label: string;
  small?: boolean;
}

/** A button that puts `text` on the clipboard. */
export function Copy({ text, label, small }: Props) {
  const { words } = usePage();
  const [outcome, setOutcome] = useState<"copied" | "notCopied">();

  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
    } catch {
      setOutcome("notCopied");
    }
  };

  return (
    <button
      class={small ? "small" : undefined}
      aria-label={outcome ? undefined : label}
      aria-live="polite"
      onClick={() => void copy()}
    >
      {outcome ? words[outcome] : small ? words.copy : label}
    </button>
  );
}
