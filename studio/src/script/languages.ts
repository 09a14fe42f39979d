import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StreamParser, type StringStream } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { css } from "@codemirror/legacy-modes/mode/css";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { python } from "@codemirror/legacy-modes/mode/python";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { html, xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const words = (list: string) => new Set(list.split(" "));
/** Words that begin a statement, words that continue one, and words after which a name is a label. */
const statements = words(
  "label menu storylet jump call return if elif else while for pass cutscene show scene hide with pause play queue voice stop camera window nvl notify movie input " +
    "achieve run extend repeat parallel block attribute group always define default init python image layeredimage transform screen style achievement gallery track " +
    "channel translate use has def class import global expect choose",
);
const clauses = words("at as with behind onlayer zorder expression from was once fadein fadeout loop noloop volume python if else for in is and or not lambda");
const beforeLabel = words("label menu storylet jump call");

interface ScriptState {
  /** What closes the string that is open, or "". */
  quote: string;
  /** The word before, or "" at the start of a line. */
  before: string;
}

function inString(stream: StringStream, state: ScriptState): string {
  if (stream.match(/^(\\.|\[\[|\{\{)/)) return "escape";
  if (stream.match(/^\[[^\]"]+\]/)) return "variableName.special";
  if (stream.match(/^\{[^{}"]*\}/)) return "tagName";
  if (stream.match(state.quote)) {
    state.quote = "";
  } else {
    stream.next();
    stream.match(/^[^\\[{"'`]+/);
  }
  return "string";
}

const script: StreamParser<ScriptState> = {
  startState: () => ({ quote: "", before: "" }),
  token(stream, state) {
    if (state.quote) return inString(stream, state);
    if (stream.sol()) state.before = "";
    if (stream.eatSpace()) return null;
    const { before } = state;
    state.before = " ";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("""|'''|["'`])/)) {
      state.quote = stream.current();
      return "string";
    }
    if (stream.match(/^(\d+\.?\d*|\.\d+)/)) return "number";
    if (!stream.match(/^[\p{L}_.][\p{L}\p{N}_.]*/u)) return stream.next() === "$" && !before ? "keyword" : "operator";
    const word = stream.current();
    if (/^(true|false|none)$/i.test(word)) return "atom";
    if (before ? clauses.has(word) : statements.has(word) && !stream.match(/^\s*=/, false)) {
      state.before = word;
      return "keyword";
    }
    if (beforeLabel.has(before)) return "labelName";
    if (stream.peek() === "(") return "variableName.function";
    return !before && stream.match(/^(\s+[-@\w]+)*\s*["'`]/, false) ? "className" : null;
  },
  // A blank line ends a string that was left open, so that one slip does not colour the rest.
  blankLine(state) {
    if (state.quote.length === 1) state.quote = "";
  },
  languageData: { commentTokens: { line: "#" } },
};

/** A format whose parts can each be told by a pattern. A rule marked "first" holds only at the start of a line. */
function patterns(rules: [pattern: RegExp, style: string, first?: "first"][]): StreamParser<unknown> {
  return {
    token(stream) {
      const atStart = stream.sol();
      const rule = rules.find(([pattern, , first]) => (atStart || !first) && stream.match(pattern));
      if (!rule) stream.next();
      return rule?.[1] ?? null;
    },
  };
}

const twee = patterns([
  [/^::.*/, "labelName", "first"],
  [/^--$/, "operator", "first"],
  [/^[\w.]+( \(.*\))?(?=:)/, "propertyName", "first"],
  [/^\[[^[\]]+\]$/, "keyword", "first"],
  [/^\[\[.*?\]\]/, "link"],
  [/^\{[^{}]+\}/, "variableName.special"],
  [/^<[^<>]+>/, "tagName"],
]);

const showponyLines = patterns([
  [/^\s*\/\/.*/, "comment", "first"],
  [/^[^\s<]+/, "keyword", "first"],
  [/^\[[^[\]]+\]/, "variableName.special"],
  [/^<[^<>]+>/, "tagName"],
]);

const showpony: StreamParser<{ inComment: boolean }> = {
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (!state.inComment && !stream.match("/*")) return showponyLines.token(stream, state);
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  },
  languageData: { commentTokens: { line: "//" } },
};

const parsers: Record<string, StreamParser<unknown>> = {
  ...{ novella: script, rpy: script, rpym: script, route: script, twee, tw: twee, vn: showpony },
  ...{ as: cpp, nml: xml, css, html, json, tmj: json, py: python, toml, xml, tmx: xml, tsx: xml },
};

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.atom, tags.bool, tags.escape], color: "var(--orange)" },
  { tag: tags.labelName, color: "var(--pink)", fontWeight: "600" },
  { tag: tags.className, color: "var(--blue)", fontWeight: "600" },
  { tag: [tags.function(tags.variableName), tags.link, tags.propertyName, tags.attributeName], color: "var(--blue)" },
  { tag: [tags.tagName, tags.special(tags.variableName), tags.typeName], color: "var(--teal)" },
  { tag: tags.operator, color: "var(--muted)" },
]);

/** Returns the highlighting for a file, by its extension. */
export function languageOf(file: string): Extension {
  const parser = parsers[file.slice(file.lastIndexOf(".") + 1).toLowerCase()];
  return parser ? [StreamLanguage.define(parser), syntaxHighlighting(colours)] : [];
}
