// Written by `go test ./internal/studio -run TestTypes -update`. Do not edit.

export interface Routes {
  "graph.arrange": { request: None; response: None };
  "graph.board": { request: None; response: Board };
  "graph.check": { request: CheckRequest; response: Checked };
  "graph.move": { request: Record<string, [number, number]>; response: None };
  "graph.route": { request: Answers; response: Walked };
  "history.redo": { request: None; response: StepTaken };
  "history.undo": { request: None; response: StepTaken };
  "project.overview": { request: None; response: Overview };
  "project.problems": { request: None; response: Problem[] };
}

export type Resource = never;

export type Answers = {
  choose: number[];
  inputs: string[];
  draws: number[];
  pauses: boolean;
  seed: number;
  stopAfter: number;
  playthroughs: number;
};

export type Board = {
  start: string;
  size: CardSize;
  chapters: BoardChapter[];
  cards: Card[];
  stale: boolean;
};

export type BoardChapter = {
  file: string;
  version: string;
};

export type Card = {
  name: string;
  chapter: number;
  line: number;
  x: number;
  y: number;
  opening: string;
  words: number;
  unreachable?: boolean;
  exits: CardExit[];
};

export type CardExit = {
  kind: ExitKind;
  text?: string;
  condition?: string;
  leads: ExitEnd;
  to?: string;
  ref?: EditRef;
  line: number;
  runsOn?: boolean;
  unreachable?: boolean;
};

export type CardSize = {
  width: number;
  head: number;
  row: number;
  foot: number;
};

export type CheckRequest = {
  seconds: number;
};

export type Checked = {
  endings: CheckedEnding[];
  findings: CheckedFinding[];
  doubts: string[];
  timedOut: boolean;
  lines: number;
  reached: number;
};

export type CheckedEnding = {
  scene: string;
  answers: Answers;
};

export type CheckedFinding = {
  problem: Problem;
  answers: Answers | null;
};

export type Conflict = {
  file: string;
  version: string;
  theirs: string;
  mine: string;
  both: string | null;
};

export type EditRef = {
  file: string;
  line: number;
  branch?: boolean;
};

export type ExitEnd = "label" | "ending" | "return" | "unknown";

export type ExitKind = "next" | "choice" | "branch" | "call" | "action";

export type Failure = {
  message: string;
  conflict: Conflict | null;
};

export type None = Record<string, never>;

export type Overview = {
  title: string;
  folder: string;
  foreign: boolean;
  undo: string;
  redo: string;
};

export type Problem = {
  file: string;
  line: number;
  error: boolean;
  code: string;
  message: string;
};

export type StepTaken = {
  title: string;
};

export type Walked = {
  scenes: string[];
  exits: Record<string, number[]>;
  choices: string[];
};
