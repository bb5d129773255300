// What a check has found so far.

import { addressOf } from "../address";
import { usePage } from "../context";
import { Copy } from "../Copy";
import { hasHoles, Picture } from "../Picture";
import type { Fault, Obstacle, Progress, Report } from "./protocol";

/** Until the check ends, a fault is shown only once it has been shrunk. */
function faultsOf({ report, ended }: Progress): Fault[] {
  return report?.faults.filter((fault) => fault.evidence ?? ended) ?? [];
}

export function lineAtFault(progress: Progress): number | undefined {
  const lines = faultsOf(progress).map((fault) => fault.evidence?.line);
  return lines.find(Boolean) ?? progress.obstacle?.line;
}

function kindOf({ symptom }: Fault) {
  return "wrong" in symptom ? "wrong" : "crash" in symptom ? "crash" : "timeout";
}

/** The progress of a check. Screen readers hear of each phase and of the verdict, not of counts. */
export function Status({ progress }: { progress: Progress | undefined }) {
  const { words } = usePage();
  const { status } = words;
  const { download, report, obstacle, ended } = progress ?? {};
  const [fault] = report?.faults ?? [];
  let phase: string;
  let share: number | undefined;
  if (!progress) phase = "";
  else if (ended === "stopped") phase = status.stopped(report?.cases ?? 0);
  else if (ended && fault) phase = words.fault.titles[kindOf(fault)];
  else if (ended) phase = obstacle ? words.obstacle.title : words.pass.title;
  else if (download !== undefined)
    [phase, share] = download < 1 ? [status.download, download] : [status.python, undefined];
  else if (report?.faults.some(({ evidence }) => !evidence)) phase = status.shrinking;
  else if (fault && hasHoles(fault.puzzle)) phase = status.patterns;
  else [phase, share] = [status.running, report && report.cases / report.planned];

  const isBusy = Boolean(progress) && !ended;
  return (
    <div class={isBusy || ended === "stopped" ? "status" : "unseen"}>
      <span role="status">{phase}</span>
      {isBusy && phase === status.running && report && (
        <span>{status.count(report.cases, report.planned)}</span>
      )}
      {isBusy && (
        <div
          class="bar"
          role="progressbar"
          aria-label={phase}
          aria-valuenow={share && Math.round(share * 100)}
        >
          <div style={share === undefined ? undefined : { width: `${share * 100}%` }} />
        </div>
      )}
    </div>
  );
}

interface Props {
  progress: Progress;
  /** Absent once the code has changed. */
  onLine: ((line: number) => void) | undefined;
  onMore: () => void;
}

export function Result({ progress, onLine, onMore }: Props) {
  const { words } = usePage();
  const { report, obstacle, passedOver, ended } = progress;
  const faults = faultsOf(progress);
  const isDone = ended === "done";
  const onlyNoHoles = faults.length === 1 && faults.every(({ puzzle }) => !hasHoles(puzzle));
  const notes = [
    isDone && report && onlyNoHoles && !obstacle && words.notes.noOther(report.cases),
    report?.cutShort && words.notes.slow(report.cases, report.planned),
    report?.unconfirmed && words.notes.unconfirmed(report.unconfirmed),
    progress.skippedTrials && words.notes.skippedTrials,
    passedOver && !obstacle && words.notes.passedOver(passedOver),
  ];
  return (
    <>
      {faults.map((fault) => (
        <FaultCard key={fault.case} fault={fault} onLine={onLine} />
      ))}
      {obstacle && <ObstacleCard obstacle={obstacle} onLine={onLine} />}
      {isDone && report && !obstacle && faults.length === 0 && (
        <PassCard report={report} onMore={onMore} />
      )}
      {ended &&
        notes.filter(Boolean).map((note) => (
          <p key={note} class="notice">
            {note}
          </p>
        ))}
    </>
  );
}

function LineButton({ line, onLine }: { line: number | undefined } & Pick<Props, "onLine">) {
  const { words } = usePage();
  if (!line || !onLine) return null;
  return (
    <button class="small" onClick={() => onLine(line)}>
      {words.goToLine(line)}
    </button>
  );
}

/** Focusable, so that the keyboard can scroll it. */
const Text = ({ text }: { text: string }) => <pre tabIndex={0}>{text}</pre>;

function FaultCard({ fault, onLine }: { fault: Fault } & Pick<Props, "onLine">) {
  const { words } = usePage();
  const { puzzle, opens, symptom, patterns, evidence } = fault;
  const isOrdinary = hasHoles(puzzle);
  const testCase = {
    key: JSON.stringify(puzzle.key),
    lock: JSON.stringify(puzzle.lock),
    result: String(opens),
  };
  return (
    <article class={isOrdinary ? "card verdict faulty" : "card verdict doubtful"}>
      <div class="heading">
        <h2>{isOrdinary ? words.fault.titles[kindOf(fault)] : words.fault.noHolesTitle}</h2>
        <span>{words.fault.foundAt(fault.case)}</span>
      </div>
      {!isOrdinary && <p>{words.fault.noHoles}</p>}
      <dl class="versus">
        <div>
          <dt>{words.fault.right}</dt>
          <dd class="good">
            <code>{String(opens)}</code>
          </dd>
        </div>
        <div>
          <dt>{words.fault.yours}</dt>
          <dd class="bad">
            {"wrong" in symptom && <code>{symptom.wrong}</code>}
            {"crash" in symptom && words.fault.crashed}
            {"timeout" in symptom && words.fault.noAnswer(symptom.timeout)}
          </dd>
        </div>
      </dl>
      {"crash" in symptom && <Text text={words.trace(symptom.crash)} />}
      <LineButton line={evidence?.line} onLine={onLine} />
      <Picture puzzle={puzzle} />
      {patterns.length > 0 && (
        <div class="patterns">
          <h3>{words.fault.patterns}</h3>
          {patterns.map((pattern) => (
            <p key={pattern.english}>{words.pattern(pattern)}</p>
          ))}
        </div>
      )}
      <a class="button" href={addressOf(puzzle)}>
        {words.fault.explore}
      </a>
      {evidence?.printed && (
        <>
          <h3>{words.fault.printed}</h3>
          <Text text={evidence.printed} />
        </>
      )}
      <h3>{words.fault.testCase}</h3>
      <dl class="copies">
        {Object.entries({ ...testCase, [words.fault.debug]: evidence?.statement }).map(
          ([name, text]) =>
            text && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <code>{text}</code>
                  <Copy text={text} label={words.copyOf(name)} small />
                </dd>
              </div>
            ),
        )}
      </dl>
    </article>
  );
}

function ObstacleCard({ obstacle, onLine }: { obstacle: Obstacle } & Pick<Props, "onLine">) {
  const { words } = usePage();
  const { kind, text, line } = obstacle;
  return (
    <article class="card verdict doubtful">
      <h2>{words.obstacle.title}</h2>
      <p>{kind === "module" ? words.obstacle.module(text) : words.obstacle[kind]}</p>
      {kind !== "module" && text && <Text text={words.trace(text)} />}
      <LineButton line={line} onLine={onLine} />
    </article>
  );
}

function PassCard({ report: { cases, times }, onMore }: { report: Report; onMore: () => void }) {
  const { words } = usePage();
  const duration = (seconds: number) => {
    const [unit, scale] =
      seconds >= 1e-3 ? ["ms", 1e3] : seconds >= 1e-6 ? ["µs", 1e6] : ["ns", 1e9];
    return `${(seconds * scale).toLocaleString(words.locale, { maximumSignificantDigits: 3 })} ${unit}`;
  };
  return (
    <article class="card verdict passed">
      <h2>{words.pass.title}</h2>
      <p>{words.pass.text(cases)}</p>
      <button onClick={onMore}>{words.pass.more}</button>
      {times && (
        <>
          <h3>{words.pass.times}</h3>
          <dl class="times">
            {(["solution", "naive", "lockfit"] as const).map((name) => (
              <div key={name}>
                <dt>{words.pass.solvers[name]}</dt>
                <dd style={{ "--share": times[name] / Math.max(...Object.values(times)) }}>
                  {duration(times[name])}
                </dd>
              </div>
            ))}
          </dl>
          <p class="hint">{words.pass.timesHint}</p>
        </>
      )}
    </article>
  );
}
