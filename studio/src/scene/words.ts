// Expressions in plain words.
import type { EditPart as Part } from "../api";

export const COMPARISONS: Record<string, string> = {
  "==": "is",
  "!=": "is not",
  ">=": "is at least",
  "<=": "is at most",
  ">": "is more than",
  "<": "is less than",
  in: "is in",
  "not in": "is not in",
};

export const ARITHMETIC: Record<string, string> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "divided by",
  "//": "divided evenly by",
  "%": "modulo",
};

export const CHANGES: Record<string, string> = {
  "=": "becomes",
  "+=": "goes up by",
  "-=": "goes down by",
  "*=": "is multiplied by",
  "/=": "is divided by",
};

export const CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "nothing" };

/** A part that is still to be chosen. An item that has one is kept out of the file. */
export const BLANK: Part = { kind: "variable", text: "" };

export function optionsOf(words: Record<string, string>) {
  return Object.entries(words).map(([value, label]) => ({ value, label }));
}

/** A value of a variable's type, as the palette names types. */
export function valueOfType(type: string | undefined): Part {
  if (type === "flag") return { kind: "constant", text: "True" };
  return type === "text" ? { kind: "text", text: "" } : { kind: "number", text: "1" };
}

export function partWords(part: Part, inner = false): string {
  const text = part.text ?? "";
  const joined = (word: string) => {
    const all = (part.parts ?? []).map((each) => partWords(each, each.kind !== "compare" || part.kind === "compare")).join(` ${word} `);
    return inner ? `(${all})` : all;
  };
  switch (part.kind) {
    case "text":
      return `“${text}”`;
    case "constant":
      return CONSTANTS[text] ?? text;
    case "visited":
      return `${text || "…"} was visited`;
    case "compare":
    case "arithmetic":
      return joined(COMPARISONS[text] ?? ARITHMETIC[text] ?? text);
    case "and":
    case "or":
      return joined(part.kind);
    case "not":
      return `not ${partWords(part.parts?.[0] ?? BLANK, true)}`;
    default:
      return text || "…";
  }
}
