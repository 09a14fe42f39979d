import {
  AudioLines, CircleDot, Clapperboard, Code, CornerDownRight, EyeOff, Flag, GitFork, Image, ListTree, MessageSquareText, Mic, Music, Repeat2,
  Sparkles, SquareTerminal, StickyNote, Tag, TextCursorInput, Timer, UserRound, Variable, VolumeX, type LucideIcon,
} from "lucide-react";
import type { EditKind } from "../api";
import { newRow, type Fields, type Row } from "./rows";
import { BLANK } from "./words";

interface Look {
  name: string;
  icon: LucideIcon;
  /** One of the colours of ui/tokens.css, shared by kinds that do a like thing. */
  tone: "muted" | "blue" | "teal" | "orange" | "pink" | "accent";
}

const KINDS: Partial<Record<EditKind, Look>> = {
  say: { name: "Line", icon: MessageSquareText, tone: "muted" },
  scene: { name: "Background", icon: Image, tone: "teal" },
  show: { name: "Show", icon: UserRound, tone: "teal" },
  hide: { name: "Hide", icon: EyeOff, tone: "teal" },
  with: { name: "Transition", icon: Sparkles, tone: "teal" },
  play: { name: "Music", icon: Music, tone: "pink" },
  stop: { name: "Silence", icon: VolumeX, tone: "pink" },
  voice: { name: "Voice", icon: Mic, tone: "pink" },
  pause: { name: "Pause", icon: Timer, tone: "muted" },
  set: { name: "Variable", icon: Variable, tone: "orange" },
  input: { name: "Ask for text", icon: TextCursorInput, tone: "orange" },
  if: { name: "Branch", icon: GitFork, tone: "orange" },
  branch: { name: "Condition", icon: GitFork, tone: "orange" },
  menu: { name: "Choices", icon: ListTree, tone: "accent" },
  choice: { name: "Choice", icon: CircleDot, tone: "accent" },
  jump: { name: "Go to", icon: CornerDownRight, tone: "blue" },
  call: { name: "Call", icon: Repeat2, tone: "blue" },
  return: { name: "End", icon: Flag, tone: "blue" },
  run: { name: "Command", icon: SquareTerminal, tone: "muted" },
  label: { name: "Label", icon: Tag, tone: "blue" },
  cutscene: { name: "Cutscene", icon: Clapperboard, tone: "muted" },
  comment: { name: "Note", icon: StickyNote, tone: "muted" },
};

export function lookOf(fields: Fields): Look {
  if (fields.kind === "play" && fields.channel !== "music") return { name: "Sound", icon: AudioLines, tone: "pink" };
  return KINDS[fields.kind] ?? { name: "Script", icon: Code, tone: "muted" };
}

export const blankLine = (speaker?: string): Row => newRow({ kind: "say", speaker });
export const blankChoice = (): Row => newRow({ kind: "choice" });
export const blankBranch = (): Row => newRow({ kind: "branch", condition: BLANK });
export const blankElse = (): Row => newRow({ kind: "branch" });

export interface Addable extends Look {
  make: () => Row;
  /** Whether a script of that name can hold it. */
  fits: (file: string) => boolean;
}

function addable(fields: Fields, body: () => Row[] = () => []): Addable {
  const native = fields.kind === "input" || fields.kind === "cutscene";
  return { ...lookOf(fields), make: () => newRow(fields, body()), fits: (file) => !native || !/\.rpym?$/i.test(file) };
}

/** What may be added wherever a line may stand. */
export const ADDABLE: Addable[] = [
  addable({ kind: "say" }),
  addable({ kind: "scene", with: "fade" }),
  addable({ kind: "show", with: "dissolve" }),
  addable({ kind: "hide", with: "dissolve" }),
  addable({ kind: "with" }),
  addable({ kind: "play", channel: "music" }),
  addable({ kind: "play", channel: "sound" }),
  addable({ kind: "voice" }),
  addable({ kind: "stop", channel: "music" }),
  addable({ kind: "menu" }, () => [blankChoice(), blankChoice()]),
  addable({ kind: "if" }, () => [blankBranch(), blankElse()]),
  addable({ kind: "set", operator: "=", value: BLANK }),
  addable({ kind: "input" }),
  addable({ kind: "jump" }),
  addable({ kind: "call" }),
  addable({ kind: "return" }),
  addable({ kind: "pause" }),
  addable({ kind: "cutscene" }),
  addable({ kind: "comment" }),
  addable({ kind: "script" }),
];
