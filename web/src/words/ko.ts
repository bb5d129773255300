import { MAX_SIDE } from "../solver";
import type { Words } from "./en";
import { inKorean } from "./pattern.ko";

const number = (count: number) => count.toLocaleString("ko");
const PARTS = { key: "열쇠", lock: "자물쇠" };
const place = (_: string, indent: string, line: string, name?: string) =>
  `${indent}${line}번 줄${name ? ` (${name})` : ""}`;

export const ko: Words = {
  locale: "ko",
  localeName: "한국어",
  puzzleName: "자물쇠와 열쇠",
  tabs: { check: "검사", explore: "탐색" },
  footer:
    "「자물쇠와 열쇠」는 프로그래머스 60059번 문제입니다. 모든 계산은 이 브라우저에서 이루어지며, 코드는 어디로도 전송되지 않습니다.",
  licenses: "라이선스",
  cannotStart: "풀이 엔진을 시작하지 못했습니다. 새로 고침하거나 최신 브라우저로 열어 보세요.",
  copy: "복사",
  copyOf: (name) => `${name} 복사`,
  copied: "복사됨",
  notCopied: "복사 실패",
  goToLine: (line) => `${line}번 줄로 이동`,

  ...PARTS,
  inPlace: "열쇠를 꽂은 모습",
  nearestFit: "가장 근접한 배치",
  shapes: {
    keyBump: "열쇠 돌기",
    lockBump: "자물쇠 돌기",
    hole: "홈",
    clash: "충돌",
    unfilled: "못 채운 홈",
  },
  placement: ({ turns, row, col }) =>
    `${turns ? `${turns * 90}° 회전` : "회전 없음"}, ${row}행 ${col}열`,
  misfits: ({ clashes, unfilled }) =>
    [
      clashes.length > 0 && `충돌 ${clashes.length}개`,
      unfilled.length > 0 && `못 채운 홈 ${unfilled.length}개`,
    ]
      .filter(Boolean)
      .join(", ") || "딱 맞습니다",
  openAlready: "홈이 없는 자물쇠는 열쇠를 대지 않아도 열려 있습니다.",
  opensAt: (placement) => `열립니다: ${placement}.`,
  shutAt: (placement, misfits) =>
    `열리지 않습니다. 가장 근접한 배치(${placement})에도 ${misfits}가 남습니다.`,

  intro: {
    title: "어떤 문제인가요?",
    text: "열쇠를 돌리고 옮겨서 자물쇠의 모든 홈을 열쇠의 돌기로 채울 수 있을까요? 돌기끼리 만나서는 안 되고, 자물쇠 밖으로 나간 부분은 상관없습니다.",
    tryIt: "직접 맞춰 보기",
  },
  rulesTitle: "규칙",
  rules: [
    {
      title: "돌리고 옮기기",
      text: "열쇠는 90°씩 돌릴 수 있지만 뒤집을 수는 없습니다. 어느 쪽으로든 자물쇠 밖에 걸쳐도 되고, 밖에 있는 돌기는 상관없습니다.",
    },
    {
      title: "돌기끼리 만나면 안 됨",
      text: "열쇠 돌기가 자물쇠 돌기에 닿으면 충돌입니다. 홈을 모두 채웠어도 충돌이 하나라도 있으면 열리지 않습니다.",
    },
    {
      title: "모든 홈 채우기",
      text: "충돌 없이 모든 홈을 채우면 열립니다. 그런 배치가 하나라도 있으면 정답은 true입니다.",
    },
  ],

  check: {
    title: "「자물쇠와 열쇠」 풀이, 어디서 틀렸을까요?",
    lead: "제출할 코드를 그대로 붙여 넣으면 작은 반례를 찾아 그림으로 보여 드립니다.",
    editor: "내 풀이",
    placeholder: "Python, JavaScript, TypeScript 코드를 붙여 넣거나 파일을 끌어다 놓으세요.",
    example: "틀린 예제:",
    open: "파일 열기",
    bringBack: "내 코드 되돌리기",
    earlier: "이전 코드",
    anExample: "예제",
    lines: (count) => `${number(count)}줄`,
    language: "언어",
    automatic: (found) => (found ? `자동: ${found}` : "자동"),
    run: "검사하기",
    stop: "중지",
    result: "결과",
    stale: "이 검사 뒤에 코드가 바뀌었습니다.",
    useCommand: (language) =>
      `이 페이지는 Python, JavaScript, TypeScript만 실행합니다. ${language} 풀이는 lockfit 명령으로 검사하세요:`,
    isDocument:
      "노트북이나 마크다운 문서입니다. 코드만 붙여 넣거나, 파일 전체를 lockfit 명령으로 검사하세요:",
    notices: {
      empty: "먼저 풀이를 붙여 넣거나 틀린 예제를 골라 보세요.",
      unknown:
        "Python, JavaScript, TypeScript로 쓴 solution(key, lock)을 찾지 못했습니다. 함수가 있다면 언어를 직접 골라 주세요. 그 밖의 언어는 lockfit 명령으로 검사할 수 있습니다: lockfit check -- ./my_solver",
      tooLarge: "1 MB가 넘는 파일이라 열지 않았습니다.",
      notText: "텍스트 파일이 아니라서 열지 않았습니다.",
      unreadable: "파일로 읽을 수 없습니다.",
      garbled:
        "UTF-8 파일이 아니어서 일부 글자가 �로 보입니다. 주석이라면 검사에는 지장이 없습니다. 글자를 살리려면 코드를 복사해서 붙여 넣으세요.",
      tabEnded:
        "지난 검사 도중에 브라우저가 이 탭을 종료했습니다. 메모리가 부족했을 가능성이 큽니다. 끝없이 커지는 배열이 있는지 살펴보거나, 내 컴퓨터에서 lockfit check로 검사하세요.",
      unsaved: "브라우저에 코드를 저장하지 못했습니다. 새로 고침하면 코드가 사라집니다.",
    },
  },

  status: {
    download: "Python 내려받는 중",
    python: "Python 시작하는 중",
    running: "케이스 실행 중",
    count: (cases, planned) => `${number(cases)} / ${number(planned)}`,
    shrinking: "반례를 찾았습니다. 더 작게 줄이는 중",
    patterns: "틀린 케이스의 공통점을 찾는 중",
    stopped: (cases) => `케이스 ${number(cases)}개를 실행하고 중지했습니다.`,
  },

  fault: {
    titles: { wrong: "오답", crash: "런타임 에러", timeout: "시간 초과" },
    noHolesTitle: "홈이 없는 자물쇠에서 실패",
    noHoles:
      "홈이 없는 자물쇠는 이미 열려 있습니다. 사이트의 채점에는 이 경우가 없을 수도 있습니다.",
    foundAt: (index) => `${number(index)}번째 케이스에서 발견`,
    right: "정답",
    yours: "내 풀이",
    crashed: "에러 발생",
    noAnswer: (seconds) => `${seconds}초 동안 응답 없음`,
    patterns: "틀린 케이스의 공통점",
    explore: "탐색에서 열기",
    printed: "코드가 출력한 내용",
    testCase: "사이트의 「테스트 케이스 추가하기」에 넣을 값",
    debug: "호출",
  },
  pattern: ({ data }) => inKorean(data),
  // The error's own message stays, since that is what one searches for.
  trace: (text) =>
    text
      .replace(/^Traceback \(most recent call last\):$/m, "호출 순서 (마지막이 에러가 난 곳):")
      .replace(/^( +)File "solution\.py", line (\d+)(?:, in (.+))?$/gm, place)
      .replace(
        /^( +)at (?:(.+), )?line (\d+)$/gm,
        (all, indent: string, name?: string, line = "") => place(all, indent, String(line), name),
      )
      .replace(/^Error: (.+) is not available in a browser$/m, "브라우저에서는 쓸 수 없음: $1")
      .replace(/\[Previous line repeated (\d+) more times?\]/g, "[위 줄이 $1번 더 반복됨]"),

  pass: {
    title: "통과",
    text: (cases) =>
      `한 변이 3부터 20까지인 케이스 ${number(cases)}개를 모두 맞혔습니다. 맞는다는 증명은 아니므로 다른 케이스에서는 틀릴 수도 있습니다.`,
    more: "다른 케이스로 검사",
    times: "케이스 하나에 걸린 시간",
    solvers: { solution: "내 풀이", naive: "완전 탐색", lockfit: "lockfit" },
    timesHint:
      "같은 케이스를 이 브라우저에서 푼 평균입니다. 완전 탐색은 모든 배치를 차례로 시도하며, lockfit과 마찬가지로 Rust로 컴파일했습니다.",
  },

  notes: {
    noOther: (cases) => `케이스 ${number(cases)}개에서 다른 문제는 찾지 못했습니다.`,
    slow: (cases, planned) =>
      `풀이가 느려서 케이스 ${number(planned)}개 중 ${number(cases)}개만 검사했습니다.`,
    unconfirmed: (count) =>
      `케이스 ${number(count)}개는 한 번 틀렸다가 다시 실행하니 맞아서 반례로 치지 않았습니다. 난수를 쓰거나 모듈에 상태를 남기는 곳이 있는지 살펴보세요.`,
    skippedTrials: "코드 안의 solution 호출이 끝나지 않아서 건너뛰었습니다.",
    passedOver: (error) => `함수 밖의 문장에서 에러가 나서 건너뛰었습니다: ${error}`,
  },

  obstacle: {
    title: "검사하지 못했습니다",
    syntax: "코드에 문법 오류가 있습니다.",
    error: "코드를 불러오는 중에 에러가 났습니다.",
    endless:
      "함수 밖의 코드가 5초가 지나도 끝나지 않습니다. 거기서 solution을 호출한다면 그 줄을 지우고 다시 검사하세요.",
    noFunction: "코드에 solution(key, lock) 함수가 없습니다.",
    module: (name) =>
      `이 페이지에는 ${name} 모듈이 없습니다. 모듈 없이 풀거나, 내 컴퓨터에서 lockfit check로 검사하세요.`,
    unsteady:
      "같은 입력에서 한 번은 틀리고 한 번은 맞았습니다. 난수나 시간을 쓰는지, 모듈에 상태가 남는지 확인하세요.",
    unfinished:
      "함수 밖의 코드가 도중에 멈춰서, 그 뒤에 준비하는 값이 풀이에 없었을 수 있습니다. 에러가 난 문장을 지우거나, 내 컴퓨터에서 lockfit check로 검사하세요.",
    stack:
      "재귀가 브라우저의 한도보다 깊어서 여기서는 판정할 수 없습니다. 맞는 풀이일 수도, 끝나지 않는 재귀일 수도 있으니 내 컴퓨터에서 lockfit check로 확인하세요.",
    memory:
      "이 페이지에서 쓸 수 있는 메모리를 넘었습니다. 끝없이 커지는 리스트가 있는지 살펴보거나, 내 컴퓨터에서 lockfit check로 검사하세요.",
    start:
      "이 브라우저에서 Python을 시작하지 못했습니다. 최신 브라우저로 열거나, 내 컴퓨터에서 lockfit check로 검사하세요.",
    download: "페이지의 일부를 내려받지 못했습니다. 연결을 확인하고 다시 시도하세요.",
    internal:
      "검사 도중 문제가 생겼습니다. 풀이 탓이 아닐 수도 있으니 내 컴퓨터에서 lockfit check로 확인해 보세요.",
  },

  explore: {
    title: "이 열쇠로 자물쇠를 열 수 있을까요?",
    lead: "열쇠를 끌고 돌려서 충돌 없이 모든 홈을 채워 보세요. 문제를 직접 그릴 수도 있습니다.",
    damaged: (part) =>
      `링크에 담긴 ${PARTS[part]}가 손상되었거나 잘려서 다른 문제를 보여 드립니다.`,
    opens: "열 수 있습니다",
    staysShut: "열 수 없습니다",
    ways: (count, shown) =>
      `배치 ${number(count)}가지${shown && count > 1 ? ` 중 ${number(shown)}번째` : ""}`,
    opened: "자물쇠가 열렸습니다!",
    showAnswer: "정답 보기",
    showNearest: "가장 근접한 배치 보기",
    noHoles: "채울 홈이 없음",
    previous: "열리는 이전 배치",
    next: "열리는 다음 배치",
    stage: "자물쇠 위의 열쇠",
    stageHint: {
      mouse: "열쇠를 끌거나 방향키로 옮기고, R 키로 돌립니다. 행과 열은 0부터 셉니다.",
      touch: "열쇠를 손가락으로 끌어서 옮깁니다. 행과 열은 0부터 셉니다.",
    },
    turn: "회전",
    turnOn: "시계 방향으로 회전",
    turnBack: "반시계 방향으로 회전",
    draw: "문제 그리기",
    drawHint: {
      mouse: "칸을 누르거나 끌어서 그리고, 배열을 붙여 넣어도 됩니다. 1은 돌기, 0은 홈입니다.",
      touch: "칸을 눌러서 바꾸고, 배열을 붙여 넣어도 됩니다. 1은 돌기, 0은 홈입니다.",
    },
    undo: "실행 취소",
    redo: "다시 실행",
    random: "무작위 문제",
    share: "링크 복사",
    side: (part, axis) => `${PARTS[part]}의 ${axis ? "열" : "행"} 수`,
    cell: (row, col) => `${row}행 ${col}열의 돌기`,
    literal: (part) => `${PARTS[part]} 배열`,
    refusal(refusal) {
      switch (refusal.kind) {
        case "size":
          return `한 변은 1부터 ${MAX_SIDE}까지인데 이 배열은 ${refusal.rows} × ${refusal.cols}입니다.`;
        case "ragged":
          return `첫 행은 ${refusal.expected}칸인데 ${refusal.row}번째 행은 ${refusal.found}칸입니다.`;
        case "syntax":
          return refusal.found === null
            ? "배열이 끝나지 않았습니다. [[0,1],[1,0]]처럼 써 주세요."
            : `${refusal.line}번째 줄 ${refusal.col}번째 글자 ‘${refusal.found}’에서 읽지 못했습니다. [[0,1],[1,0]] 같은 배열 하나, 또는 열쇠와 자물쇠를 차례로 붙여 넣으세요.`;
        case "unpaired":
          return "열쇠와 자물쇠를 하나씩 붙여 넣으세요: key = [[0,1],[1,0]], lock = [[1,0],[0,1]]";
        case "other":
          return `0과 1로 된 배열이 아닙니다: ${refusal.english}`;
      }
    },
  },
};
