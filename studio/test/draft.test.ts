import assert from "node:assert/strict";
import { test } from "node:test";
import type { ScenePage, SceneSaved } from "../src/api/types.gen";
import { deepSignature, descendants, insert, move, newRow, remove, rootOf, rowOf, slotsFor, update, type Fields, type Row } from "../src/scene/rows";
import { Draft } from "../src/scene/saver";
import { openStudio } from "./harness";

const file = "script.novella";

test("a refused move or deletion is taken back, and what was typed is not", async () => {
  const say = (text: string) => ({ kind: "say" as const, text });
  const scene = { ref: { file, line: 1 }, endLine: 4, items: [{ kind: "menu", body: [{ kind: "choice", text: "Go", body: [say("A")] }] }, say("B")] };
  const page = { scene, version: "1" } as ScenePage;
  const warnings: string[] = [];
  const draft = new Draft({
    read: () => Promise.resolve({ data: page, revision: 1 }),
    save: () => Promise.resolve({ data: { page, saved: false, refusal: { step: 0, reason: "No." } }, revision: 1 }),
    warn: (reason) => warnings.push(reason),
  });
  await draft.hear(0);
  const [a, b] = [...descendants(draft.root)].slice(2) as [Row, Row];
  draft.change(() => update(rootOf([a, b, newRow(say("New"))]), a.key, { text: "A, typed on" }));
  await draft.flush();
  assert.deepEqual([...descendants(draft.root)].map(({ fields }) => fields.text ?? fields.kind), ["menu", "Go", "A, typed on", "B", "New"]);
  assert.deepEqual(warnings, ["No."]);
});

test("a menu or an if that loses its last arm leaves its comments", () => {
  const row = (kind: Fields["kind"], text?: string, ...body: Row[]) => newRow({ kind, text }, body);
  const left = (fork: Row, arm: Row) => remove(rootOf([fork]), arm.key).body.map(({ fields }) => `${fields.kind} ${fields.text}`);
  const choice = row("choice", "Go", row("say", "Gone."));
  const menu = newRow({ kind: "menu", comment: "Ask." }, [row("script", "set seen"), row("script", '"Well?"'), row("comment", "Above."), choice]);
  assert.deepEqual(left(menu, choice), ["comment Ask.", 'script "Well?"', "comment Above."]);
  const branch = newRow({ kind: "branch", condition: { kind: "variable", text: "oil" } });
  const otherwise = newRow({ kind: "branch", comment: "Beside." }, [row("say", "Dark.")]);
  assert.deepEqual(left(row("if", undefined, branch, row("comment", "Between."), otherwise), branch), ["comment Between.", "comment Beside.", "say Dark."]);
});

test("whatever is done while answers are late or lost and the file changes, each word ends up in it", async (t) => {
  const { page, read, write } = await openStudio(t, { empty: true, files: { [file]: 'label start:\n    "w0"\n' } });
  const base = await page.evaluate(() => document.baseURI);
  await page.goto("about:blank");
  let seed = Number(process.env.SEED ?? 1);
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const any = <T>(list: readonly T[]) => list[random(list.length || 1)];
  const wordsIn = (text: string) => new Set(text.match(/w\d+/g));
  const wanted = new Set(["w0"]);
  let count = 0;
  const word = () => [...wanted.add(`w${++count}`)].at(-1);
  const say = () => newRow({ kind: "say", text: word() });

  const post = async <T>(name: string, request: object) => {
    const response = await fetch(new URL(`api/${name}`, base), { method: "POST", body: JSON.stringify({ name: "start", ...request }) });
    assert(response.ok, `${name} failed`);
    return { data: (await response.json()) as T, revision: Number(response.headers.get("Novella-Revision")) };
  };
  let meddling = true;
  const draft: Draft = new Draft({
    read: () => post<ScenePage>("form.scene", {}),
    warn: (reason) => assert.fail(reason),
    async save(save) {
      if (meddling && random(5) === 0) await editOutside();
      const answer = await post<SceneSaved>("form.saveScene", save);
      assert.equal(answer.data.refusal, null);
      for (let n = meddling ? random(3) - 1 : 0; n > 0; n--) gesture();
      if (meddling && random(12) === 0) throw new Error("lost");
      return answer;
    },
  });

  async function editOutside() {
    const lines = (await read(file)).split("\n");
    const at = any([...lines.keys()].filter((i) => /^ +"w.*"$/.test(lines[i] ?? ""))) ?? -1;
    const line = lines[at];
    if (!line) return;
    lines[at] = random(2) ? line.replace(/"$/, ` ${word()}"`) : `${line}\n${line.replace(/".*/, `"${word()}"`)}`;
    await write(file, lines.join("\n"));
  }

  function gesture() {
    draft.change((root): Row => {
      const row = any([...descendants(root)]);
      const slot = row && any(slotsFor(root, row.key));
      const kind = random(10);
      if (!row || !slot) return insert(root, { parent: root.key, index: 0 }, [say()]);
      if (kind < 2) return move(root, row.key, slot);
      if (kind < 4 && !row.body.length) {
        const rest = remove(root, row.key);
        const left = wordsIn(deepSignature(rest));
        for (const gone of wordsIn(deepSignature(root))) if (!left.has(gone)) wanted.delete(gone);
        return rest;
      }
      if (kind < 7 && row.fields.text) return update(root, row.key, { text: `${row.fields.text} ${word()}` });
      if (row.fields.kind === "choice") return insert(root, slot, [newRow({ kind: "choice", text: word() })]);
      if (row.fields.kind === "branch") return root;
      if (kind === 7) return insert(root, slot, [newRow({ kind: "menu" }, [newRow({ kind: "choice", text: word() }, [say()])])]);
      if (kind === 8) return insert(root, slot, [newRow({ kind: "if" }, [newRow({ kind: "branch", condition: { kind: "variable", text: word() } }, [say()])])]);
      return insert(root, slot, [say(), say()]);
    });
  }

  await draft.hear(0);
  for (let round = 0; round < 60; round++) {
    meddling = true;
    for (let n = 1 + random(3); n > 0; n--) gesture();
    await draft.flush();
    meddling = false;
    await draft.flush();
    const { data } = await post<ScenePage>("form.scene", {});
    const text = await read(file);
    assert.equal(deepSignature(rootOf(data.scene?.items.map(rowOf) ?? [])), deepSignature(draft.root), `round ${round}:\n${text}`);
    assert.deepEqual([...wanted].filter((each) => !wordsIn(text).has(each)), [], `round ${round}:\n${text}`);
  }
});
