// The patterns in Korean. The types mirror `src/check/pattern.rs`, whose English is the command's.

export type PatternData =
  | { Constant: { answer: string | null; cases: number } }
  | { NearlyConstant: { answer: boolean; count: number; cases: number } }
  | { Swapped: { cases: number } }
  | { Shared: { direction: keyof typeof FAILURES; count: number; feature: Feature } };

type Feature =
  | { Turns: boolean[] }
  | { Overhang: [boolean[], Reach] }
  | { Clash: keyof typeof REGIONS }
  | "EarlyClash"
  | "Mirror"
  | { Border: boolean[] }
  | "Count"
  | { Size: Size };

type Reach = "Against" | { Over: number } | { Leaving: number };

type Size =
  | "Equal"
  | "KeyOdd"
  | "KeyEven"
  | { KeySmallerBy: number }
  | { KeyAtLeast: number }
  | { LockAtLeast: number };

const FAILURES = {
  Opened: "열리지 않는데 true라고 답한",
  LeftShut: "열리는데 false라고 답한",
  Crashed: "에러가 난",
};

const REGIONS = {
  Anywhere: "",
  OutsideHoles: "홈들을 둘러싼 직사각형 밖에서 ",
  AfterHoles: "행 순서로 마지막 홈보다 뒤에서 ",
};

export function inKorean(pattern: PatternData): string {
  if ("Constant" in pattern) {
    const { answer, cases } = pattern.Constant;
    return answer === null
      ? `케이스 ${cases}개 모두에서 에러가 났습니다.`
      : `열리든 열리지 않든 케이스 ${cases}개 모두에 ${answer}만 반환했습니다.`;
  }
  if ("NearlyConstant" in pattern) {
    const { answer, count, cases } = pattern.NearlyConstant;
    return `열리든 열리지 않든 케이스 ${cases}개 중 ${count}개에 ${answer}를 반환했습니다.`;
  }
  if ("Swapped" in pattern) {
    return `열쇠와 자물쇠의 크기가 같은 케이스 ${pattern.Swapped.cases}개의 답이 모두 둘을 바꿔 받았을 때의 답입니다. 첫 번째 인자가 열쇠입니다.`;
  }
  const { direction, count, feature } = pattern.Shared;
  return `${FAILURES[direction]} 케이스 ${count}개는 모두 ${predicate(feature)}.`;
}

function predicate(feature: Feature): string {
  if (feature === "Mirror") return "열쇠를 뒤집으면 열립니다. 회전만으로는 나올 수 없는 모양입니다";
  if (feature === "EarlyClash")
    return "홈은 다 채우지만 돌기끼리 충돌하는 배치도 있습니다. 그런 배치를 먼저 만나면 탐색을 끝내는지 확인하세요";
  if (feature === "Count") return "충돌 수와 못 채운 홈 수가 같은 배치가 있습니다";
  if ("Turns" in feature) return turns(feature.Turns);
  if ("Overhang" in feature) return overhang(...feature.Overhang);
  if ("Border" in feature) return `자물쇠의 ${edge(feature.Border)}에서만 어긋나는 배치가 있습니다`;
  if ("Size" in feature) return size(feature.Size);
  return `홈은 다 채우지만 ${REGIONS[feature.Clash]}돌기끼리 충돌하는 배치가 있습니다`;
}

const chosen = (choice: boolean[], names: string[]) =>
  names.filter((_, index) => choice[index]).join(" 또는 ");

function turns([unturned, ...turned]: boolean[]): string {
  const angles = chosen(turned, ["90°", "180°", "270°"]);
  if (!angles) return "열쇠를 돌리지 않아야 열립니다";
  if (!unturned && turned.every(Boolean)) return "열쇠를 돌려야 열립니다";
  return `열쇠를 ${unturned ? "그대로 두거나 " : ""}시계 방향으로 ${angles} 돌려야 열립니다`;
}

function edge(edges: boolean[]): string {
  return edges.every(Boolean)
    ? "가장자리"
    : `${chosen(edges, ["위쪽", "아래쪽", "왼쪽", "오른쪽"])} 가장자리`;
}

function overhang(edges: boolean[], reach: Reach): string {
  const start = `열쇠가 자물쇠의 ${edge(edges)}`;
  if (reach === "Against") return `${start}에 닿거나 그 밖으로 나가야 열립니다`;
  if ("Over" in reach)
    return `${start} 밖으로 ${reach.Over > 1 ? `${reach.Over}칸 이상 ` : ""}나가야 열립니다`;
  return `${start}에 ${reach.Leaving > 1 ? `${reach.Leaving}줄 이하로만` : "한 줄만"} 걸쳐야 열립니다`;
}

function size(size: Size): string {
  if (size === "Equal") return "열쇠와 자물쇠의 크기가 같습니다";
  if (size === "KeyOdd") return "열쇠의 한 변이 홀수입니다";
  if (size === "KeyEven") return "열쇠의 한 변이 짝수입니다";
  if ("KeyAtLeast" in size) return `열쇠의 한 변이 ${size.KeyAtLeast} 이상입니다`;
  if ("LockAtLeast" in size) return `자물쇠의 한 변이 ${size.LockAtLeast} 이상입니다`;
  return `열쇠가 자물쇠보다 ${size.KeySmallerBy > 1 ? `${size.KeySmallerBy}칸 이상 ` : ""}작습니다`;
}
