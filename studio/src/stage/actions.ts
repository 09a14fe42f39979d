import { useState } from "react";
import { call, edit, messageOf, useEdit, type Asset, type EditRef, type Figure, type Guard, type Look, type Request, type SceneObject, type StageFrame } from "../api";
import { revision as latest } from "../api/client";
import { confirm, prompt, toast } from "../ui";
import { goTo } from "./Cues";
import { changesInPlace, figureOf, guardOf } from "./figures";
import type { Shown } from "./frame";
import { placingOf, spotOf, type Placing } from "./geometry";
import type { Role } from "./Shelf";
import { useLatest, type Turns } from "./turns";

/** Whether an edit is on its way. The picture is held meanwhile, since the line may move. */
export function useWaiting(): [boolean, (work: Promise<EditRef | undefined>) => Promise<boolean>] {
  const [waiting, setWaiting] = useState(0);
  const follow = async (work: Promise<EditRef | undefined>) => {
    setWaiting((count) => count + 1);
    const line = await work;
    if (line) goTo(line);
    setWaiting((count) => count - 1);
    return line !== undefined;
  };
  return [waiting > 0, follow];
}

type LineEdit = `stage.${"place" | "remove" | "look" | "animate" | "add" | "stack"}`;

export type Actions = ReturnType<typeof useActions>;

/**
 * What can be done to the stage that is shown. With `onward`, earlier lines are left as they were.
 * An edit takes its turn, and is worked out from the picture as it is by then.
 */
export function useActions({ frame, revision }: Shown, onward: boolean, follow: ReturnType<typeof useWaiting>[1], turns: Turns) {
  const change = useEdit({ revision });
  const current = useLatest(frame);
  /** Gives false if nothing changed. */
  const alter = async <N extends LineEdit>(name: N, request: Request<N>) => {
    const before = latest.get();
    return (await follow(change(name, request))) && latest.get() > before;
  };
  const where = ({ here }: StageFrame) => ({ here, onward });
  const about = ({ script }: Figure, on: StageFrame) => ({ edit: where(on), figure: script });
  const inTurn = async (work: (on: StageFrame) => Promise<unknown> | undefined) => void (await turns.take(() => work(current.current)));
  const withFigure = ({ script: { tag } }: Figure, work: (figure: Figure, on: StageFrame) => Promise<unknown> | undefined) =>
    inTurn((on) => {
      const figure = figureOf(on, tag);
      return figure && work(figure, on);
    });
  const put = (figure: Figure, to: Placing, on = frame) => alter("stage.place", { ...about(figure, on), spot: spotOf(to, on) });

  /** Asks first if an object is a package's. */
  const mayChange = async (object: SceneObject) =>
    object.package === "" ||
    confirm({
      title: `${object.name || object.type} belongs to a package`,
      message: `Studio leaves ${object.package} as it is. It will copy the object into the game's own objects.nml and change the copy, which then takes its place everywhere.`,
      action: "Copy and change",
    });
  const setAttribute = async (object: SceneObject, name: string, value: string, ref = object.ref) =>
    (await mayChange(object)) && change("objects.attribute", { ref, name, value });

  return {
    /** Places a figure of this very picture at once, for a gesture that has had its turn. */
    put,
    place: (figure: Figure, move: (from: Placing) => Placing) => withFigure(figure, (now, on) => put(now, move(placingOf(now)), on)),
    remove: (figure: Figure) => withFigure(figure, (now, on) => alter("stage.remove", about(now, on))),
    look: (figure: Figure, look: Look) => withFigure(figure, (now, on) => alter("stage.look", { ...about(now, on), look })),
    animate: (figure: Figure, trait: string, has: boolean) => withFigure(figure, (now, on) => alter("stage.animate", { ...about(now, on), trait, on: has })),
    /** Adds an asset as what it is, or as `kind`. A figure with no place stands in the centre. */
    add(asset: Asset, at?: Placing, kind?: Role) {
      const music = /music|bgm|theme/i.test(asset.file) || asset.bytes > 400_000;
      const role = kind ?? (asset.kind === "sound" ? (music ? "music" : "sound") : asset.kind === "background" || asset.kind === "prefab" ? "background" : "figure");
      return inTurn((on) => {
        // A prefab is a whole layout, so the lines between would undo it.
        const backdrop = changesInPlace(on.backdrop, onward || asset.kind === "prefab") ? on.backdrop.ref : undefined;
        return alter("stage.add", { edit: where(on), kind: role, name: asset.name, spot: at ? spotOf(at, on) : null, backdrop });
      });
    },
    async addButton() {
      const name = await prompt({ title: "New button", message: "Right-click it on the stage to say what it does.", label: "Caption", placeholder: "Open the door", action: "Create" });
      if (name) await inTurn((on) => alter("stage.add", { edit: where(on), kind: "button", name, spot: null }));
    },
    /** Returns what takes a figure one step forward or back, if it can go there. */
    stack(figure: Figure, step: 1 | -1) {
      const swap = (now: Figure, on: StageFrame) => {
        const i = on.figures.indexOf(now) + Math.min(step, 0);
        const [back, front] = [on.figures[i], on.figures[i + 1]];
        return back && front && { edit: where(on), front: front.script, back: back.script };
      };
      const run = (now: Figure, on: StageFrame) => {
        const request = swap(now, on);
        return request && alter("stage.stack", request);
      };
      return swap(figure, frame) && (() => withFigure(figure, run));
    },
    guard(figure: Figure, which: keyof Guard) {
      const [object] = figure.objects;
      if (which === "locked" && object?.locker) return setAttribute(object, "locked", "", object.locker);
      return withFigure(figure, (now, on) =>
        follow(edit("stage.guard", { label: on.label, tag: now.script.tag, guard: { ...now.guard, [which]: !guardOf(now)[which] } }).then(() => undefined)),
      );
    },
    setAttribute,
    toggleTrait: async (object: SceneObject, trait: string) => (await mayChange(object)) && change("objects.trait", { ref: object.ref, trait }),
    async savePrefab() {
      const layout = await call("stage.layout", { file: frame.cue.file, line: frame.cue.line, label: frame.label }).catch((error: unknown) => void toast(messageOf(error), { kind: "error" }));
      if (!layout) return;
      const leftOut = layout.leftOut.length > 0 ? `\n\nLeft out, having no picture by name: ${layout.leftOut.join(", ")}.` : "";
      const message = `A prefab keeps every picture where it is now. It joins the asset library, to be dropped into any scene.${leftOut}`;
      const title = await prompt({ title: "Save as a prefab", message, label: "Name", placeholder: "Harbour at dusk", action: "Save" });
      if (title === undefined) return;
      const request = { title, markup: layout.markup, replace: false };
      let saved = await edit("objects.savePrefab", request);
      if (saved?.taken && (await confirm({ title: `Replace the prefab ${saved.name}?`, message: "Every scene that uses it will change.", action: "Replace" }))) {
        saved = await edit("objects.savePrefab", { ...request, replace: true });
      }
      if (saved && !saved.taken) toast(`Saved the prefab ${saved.name}.`);
    },
  };
}
