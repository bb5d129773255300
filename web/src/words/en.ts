import type { Pattern } from "../check/protocol";
import { MAX_SIDE, type Misfits, type Part, type Placement, type Refusal } from "../solver";

const number = (count: number) => count.toLocaleString("en");
const counted = (count: number, one: string, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export type Words = typeof en;

export const en = {
  locale: "en",
  localeName: "English",
  puzzleName: "Lock and Key",
  tabs: { check: "Check", explore: "Explore" },
  footer:
    "Lock and Key is Programmers lesson 60059. Everything here runs in your browser, and your code never leaves it.",
  licenses: "Licences",
  cannotStart: "The solver could not start. Reload the page, or try a newer browser.",
  copy: "Copy",
  copyOf: (name: string) => `Copy: ${name}`,
  copied: "Copied",
  notCopied: "Could not copy",
  goToLine: (line: number) => `Go to line ${line}`,

  key: "Key",
  lock: "Lock",
  inPlace: "Key in place",
  nearestFit: "Nearest miss",
  shapes: {
    keyBump: "key bump",
    lockBump: "lock bump",
    hole: "hole",
    clash: "clash",
    unfilled: "unfilled hole",
  },
  placement: ({ turns, row, col }: Placement) =>
    `${counted(turns, "turn")}, row\u00a0${row}, column\u00a0${col}`,
  misfits: ({ clashes, unfilled }: Misfits) =>
    [
      clashes.length > 0 && counted(clashes.length, "clash", "clashes"),
      unfilled.length > 0 && counted(unfilled.length, "unfilled hole"),
    ]
      .filter(Boolean)
      .join(" and ") || "It fits",
  openAlready: "The lock has no holes, so it is open with the key kept off it.",
  opensAt: (placement: string) => `It opens: ${placement}.`,
  shutAt: (placement: string, misfits: string) =>
    `It stays shut. The nearest miss has ${misfits}: ${placement}.`,

  intro: {
    title: "The puzzle",
    text: "Turn and slide the key so that its bumps fill every hole of the lock, and none lands on a bump of the lock. Whatever hangs over the edge does not count. Can it be done?",
    tryIt: "Try it by hand",
  },
  rulesTitle: "The rules",
  rules: [
    {
      title: "Turn and slide",
      text: "The key turns by quarters and is never flipped. It may hang over any edge, where its bumps do not count.",
    },
    {
      title: "No bump on a bump",
      text: "A key bump on a lock bump is a clash. Just one keeps the lock shut, even if every hole is filled.",
    },
    {
      title: "Fill every hole",
      text: "With a key bump in each hole and no clash, the lock opens. One such placement makes the answer true.",
    },
  ],

  check: {
    title: "Find the bug in your Lock and Key solution",
    lead: "Paste it as you would submit it, and see a small puzzle that it gets wrong.",
    editor: "Your solution",
    placeholder: "Paste Python, JavaScript or TypeScript here, or drop a file.",
    example: "Wrong example:",
    open: "Open a file",
    bringBack: "Bring my code back",
    earlier: "Earlier code",
    anExample: "example",
    lines: (count: number) => counted(count, "line"),
    language: "Language",
    automatic: (found: string | undefined) => (found ? `Auto: ${found}` : "Auto"),
    run: "Check",
    stop: "Stop",
    result: "Result",
    stale: "The code has changed since this check.",
    useCommand: (language: string) =>
      `This page runs Python, JavaScript and TypeScript. For ${language}, use the lockfit command:`,
    isDocument:
      "This is a notebook or a write-up. Paste only its code, or give the whole file to the lockfit command:",
    notices: {
      empty: "Paste your solution first, or take a wrong example.",
      unknown:
        "No solution(key, lock) in Python, JavaScript or TypeScript was found. If it is there, choose its language. For any other language, the lockfit command checks a program: lockfit check -- ./my_solver",
      tooLarge: "That file is over 1 MB, so it was not opened.",
      notText: "That file is not text, so it was not opened.",
      unreadable: "That could not be read as a file.",
      garbled:
        "The file is not UTF-8, so some characters show as �. In comments they do no harm. To keep them, paste the code instead.",
      tabEnded:
        "The browser ended this tab during the last check, most likely for lack of memory. Look for an array that grows without end, or run lockfit check on your own computer.",
      unsaved: "The browser would not store the code, so a reload will lose it.",
    },
  },

  status: {
    download: "Downloading Python",
    python: "Starting Python",
    running: "Running cases",
    count: (cases: number, planned: number) => `${number(cases)} of ${number(planned)}`,
    shrinking: "Found a fault. Making its puzzle smaller",
    patterns: "Looking for what the failures share",
    stopped: (cases: number) => `Stopped after ${counted(cases, "case")}.`,
  },

  fault: {
    titles: { wrong: "Wrong answer", crash: "Crash", timeout: "Timeout" },
    noHolesTitle: "Fault on a lock with no holes",
    noHoles: "Such a lock is open already. The site may not test this.",
    foundAt: (index: number) => `found at case ${number(index)}`,
    right: "The right answer",
    yours: "Your solution",
    crashed: "crashed",
    noAnswer: (seconds: number) => `no answer in ${seconds}\u00a0s`,
    patterns: "What the failures share",
    explore: "Open in Explore",
    printed: "What your code printed",
    testCase: "Add it as a test case on the site",
    debug: "call",
  },
  pattern: (pattern: Pattern) => pattern.english,
  trace: (text: string) => text,

  pass: {
    title: "Passed",
    text: (cases: number) =>
      `Your solution answered ${counted(cases, "case")} rightly, with sides from 3 to 20. That is not a proof: other cases may still break it.`,
    more: "Try other cases",
    times: "Time for a puzzle",
    solvers: { solution: "Your solution", naive: "Naive solver", lockfit: "lockfit" },
    timesHint:
      "The mean over the same puzzles, in this browser. The naive solver tries each placement in turn. It and lockfit are compiled from Rust.",
  },

  notes: {
    noOther: (cases: number) => `No other fault showed in ${counted(cases, "case")}.`,
    slow: (cases: number, planned: number) =>
      `The solution is slow, so it got ${number(cases)} of the ${number(planned)} cases.`,
    unconfirmed: (count: number) =>
      `${counted(count, "case")} failed once but not a second time, and so did not count. Look for anything random, or for state kept in a module.`,
    skippedTrials: "The code's own call of solution did not end, and was passed over.",
    passedOver: (error: string) =>
      `A statement outside the function failed, and was passed over: ${error}`,
  },

  obstacle: {
    title: "Could not be checked",
    syntax: "The code has a syntax error.",
    error: "The code does not load.",
    endless:
      "The code outside the function still ran after 5 seconds. If it calls solution, remove that call and check again.",
    noFunction: "The code has no function solution(key, lock).",
    module: (name: string) =>
      `The code needs ${name}, which this page does not have. Do without it, or run lockfit check on your own computer.`,
    unsteady:
      "The code failed this puzzle, and passed it when asked again. Look for chance, the clock, or state kept in a module.",
    unfinished:
      "The code outside the function stopped early here, so the solution may have lacked what comes later. Remove the statement that failed, or run lockfit check on your own computer.",
    stack:
      "The recursion is deeper than a browser allows, so it cannot be judged here. It may be right, or it may never end: lockfit check on your own computer can tell.",
    memory:
      "The code needs more memory than this page has. Look for a list that grows without end, or run lockfit check on your own computer.",
    start:
      "Python could not start in this browser. Try a newer one, or run lockfit check on your own computer.",
    download: "A part of this page did not arrive. Check your connection, and try again.",
    internal:
      "The check broke down. That may be no fault of your code: lockfit check on your own computer can tell.",
  },

  explore: {
    title: "Does the key open the lock?",
    lead: "Drag and turn the key until it fills every hole and touches no bump. Or draw a puzzle of your own.",
    damaged: (part: Part) =>
      `The ${part} in this link is damaged or cut short, so another puzzle is shown.`,
    opens: "It can be opened",
    staysShut: "It cannot be opened",
    ways: (count: number, shown: number) =>
      shown && count > 1
        ? `placement ${number(shown)} of ${number(count)}`
        : counted(count, "placement"),
    opened: "The key opens the lock!",
    showAnswer: "Show the answer",
    showNearest: "Show the nearest miss",
    noHoles: "with no holes to fill",
    previous: "Previous placement that opens",
    next: "Next placement that opens",
    stage: "The key on the lock",
    stageHint: {
      mouse:
        "Drag the key or use the arrow keys. R turns it clockwise. Rows and columns count from 0.",
      touch: "Drag the key with a finger. Rows and columns count from 0.",
    },
    turn: "Turn",
    turnOn: "Turn clockwise",
    turnBack: "Turn anticlockwise",
    draw: "Draw the puzzle",
    drawHint: {
      mouse: "Click or drag to draw, or paste a literal: 1 is a bump and 0 a hole.",
      touch: "Tap a cell to flip it, or paste a literal: 1 is a bump and 0 a hole.",
    },
    undo: "Undo",
    redo: "Redo",
    random: "Random puzzle",
    share: "Copy link",
    side: (part: Part, axis: number) => `${axis ? "Columns" : "Rows"} of the ${part}`,
    cell: (row: number, col: number) => `Bump at row ${row}, column ${col}`,
    literal: (part: Part) => `The ${part} as a literal`,
    refusal(refusal: Refusal): string {
      switch (refusal.kind) {
        case "size":
          return `A side is from 1 to ${MAX_SIDE}, but this grid is ${refusal.rows} × ${refusal.cols}.`;
        case "ragged":
          return `Row ${refusal.row} has ${counted(refusal.found, "cell")}, but the first has ${refusal.expected}.`;
        case "unpaired":
          return "Paste one key and one lock: key = [[0,1],[1,0]] and lock = [[1,0],[0,1]].";
        default:
          return `Not a grid: ${refusal.english}. Paste one like [[0,1],[1,0]], or the key and then the lock.`;
      }
    },
  },
};
