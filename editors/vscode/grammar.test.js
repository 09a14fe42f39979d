const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/**
 * Returns the innermost scope of each piece of a script that has one.
 * @param {string} script
 */
async function highlight(script) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const file = path.join(__dirname, "novella.tmLanguage.json");
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: () => Promise.resolve(textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file)),
  }).loadGrammar("source.novella");
  assert(grammar);
  let state = textmate.INITIAL;
  return script.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((token) => `${line.slice(token.startIndex, token.endIndex).trim()} ${String(token.scopes.at(-1))}`);
  });
}

void test("each part of a script gets its scope", async () => {
  const pieces = await highlight(`init python:
    def twice(n):

        return n * 2
screen gauge():
    textbutton "Go"
label quay was pier:  # The night
    märta shy "It's {b}[oil]{/b} # here [[now" with fade
    $ oil = None
    jump .night`);
  for (const piece of [
    "def keyword.control", "2 constant.numeric", "textbutton entity.name.tag", "quay entity.name.function", "was keyword.control.clause",
    "# The night comment.line.number-sign", "märta entity.name.type.character", "shy entity.other.attribute-name", "It's string.quoted",
    "{b} entity.name.tag", "[oil] variable.other.interpolation", "# here string.quoted", "[[ constant.character.escape",
    "with keyword.control.clause", "None constant.language", ".night entity.name.function",
  ]) {
    assert(pieces.includes(`${piece}.novella`), `${piece} is not among:\n${pieces.join("\n")}`);
  }
});
