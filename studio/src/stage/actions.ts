import { useRef, useState } from "react";
import { call, edit, messageOf, useEdit, type Asset, type EditRef, type Figure, type Guard, type Look, type Request, type SceneObject } from "../api";
import { revision as latest } from "../api/client";
import { confirm, prompt, toast } from "../ui";
import { goTo } from "./Cues";
import { changesInPlace, guardOf } from "./figures";
import type { Shown } from "./frame";
import { spotOf, type Placing } from "./geometry";
import type { Role } from "./Shelf";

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

/** What can be done to the stage that is shown. With `onward`, earlier lines are left as they were. */
export function useActions({ frame, revision }: Shown, onward: boolean, follow: ReturnType<typeof useWaiting>[1]) {
  const change = useEdit({ revision });
  const spent = useRef(0);
  /** A second gesture on a picture that the first has put out of date would undo it, and is dropped. */
  const alter = async <N extends LineEdit>(name: N, request: Request<N>) => {
    if (spent.current === revision) return false;
    spent.current = revision;
    const done = await follow(change(name, request));
    // An edit that is refused, or changes nothing, leaves the picture as good as it was.
    if (!done || latest.get() === revision) spent.current = 0;
    return done && latest.get() > revision;
  };
  const where = { here: frame.here, onward };
  const about = ({ script }: Figure) => ({ edit: where, figure: script });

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
    place: (figure: Figure, to: Placing) => alter("stage.place", { ...about(figure), spot: spotOf(to, frame) }),
    remove: (figure: Figure) => alter("stage.remove", about(figure)),
    look: (figure: Figure, look: Look) => alter("stage.look", { ...about(figure), look }),
    animate: (figure: Figure, trait: string, on: boolean) => alter("stage.animate", { ...about(figure), trait, on }),
    /** Adds an asset as what it is, or as `kind`. A figure with no place stands in the centre. */
    add(asset: Asset, at?: Placing, kind?: Role) {
      const music = /music|bgm|theme/i.test(asset.file) || asset.bytes > 400_000;
      kind ??= asset.kind === "sound" ? (music ? "music" : "sound") : asset.kind === "background" || asset.kind === "prefab" ? "background" : "figure";
      // A prefab is a whole layout, so the lines between would undo it.
      const backdrop = changesInPlace(frame.backdrop, onward || asset.kind === "prefab") ? frame.backdrop.ref : undefined;
      return alter("stage.add", { edit: where, kind, name: asset.name, spot: at ? spotOf(at, frame) : null, backdrop });
    },
    async addButton() {
      const name = await prompt({ title: "New button", message: "Right-click it on the stage to say what it does.", label: "Caption", placeholder: "Open the door", action: "Create" });
      if (name) await alter("stage.add", { edit: where, kind: "button", name, spot: null });
    },
    /** Returns what takes a figure one step forward or back, if it can go there. */
    stack(figure: Figure, step: 1 | -1) {
      const i = frame.figures.indexOf(figure) + Math.min(step, 0);
      const [back, front] = [frame.figures[i], frame.figures[i + 1]];
      return back && front && (() => alter("stage.stack", { edit: where, front: front.script, back: back.script }));
    },
    guard(figure: Figure, which: keyof Guard) {
      const [object] = figure.objects;
      if (which === "locked" && object?.locker) return setAttribute(object, "locked", "", object.locker);
      return edit("stage.guard", { label: frame.label, tag: figure.script.tag, guard: { ...figure.guard, [which]: !guardOf(figure)[which] } });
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
