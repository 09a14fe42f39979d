import type { Figure, Guard, Mention, SceneObject, StageFrame } from "../api";
import { touches, within, type Point } from "./geometry";

/** The guard of a figure, which its prefab may have locked too. */
export function guardOf(figure: Figure): Required<Guard> {
  return { hidden: figure.guard.hidden ?? false, locked: (figure.guard.locked ?? false) || Boolean(figure.objects[0]?.locker) };
}

/** Whether a change goes into a statement, and not into a new one. */
export function changesInPlace({ here, now }: Mention, onward: boolean): boolean {
  return here && (now || !onward);
}

export function figureOf({ figures }: StageFrame, tag: string | undefined): Figure | undefined {
  return figures.find((figure) => figure.script.tag === tag);
}

export function isFree(figure: Figure): boolean {
  const { hidden, locked } = guardOf(figure);
  return !hidden && !locked;
}

/** The figure that a click takes hold of. It passes through a background, unless that is chosen already. */
export function figureAt({ figures }: StageFrame, point: Point, chosen: Figure | undefined): Figure | undefined {
  const free = figures.filter((figure) => isFree(figure) && (!figure.background || figure === chosen));
  return free.findLast((figure) => touches(figure, point)) ?? free.findLast((figure) => within(figure.box, point) && figure === chosen);
}

/**
 * The object of a screen that a click is meant for. A button comes first, but the rest
 * give way to a figure, which the dialogue window would otherwise put out of reach.
 */
export function screenObjectAt(frame: StageFrame, point: Point): SceneObject | undefined {
  const under = frame.screenObjects.filter((object) => within(object.box, point) && !["Group", "Layer", "Prefab"].includes(object.type));
  return under.findLast(canDoMost) ?? (figureAt(frame, point, undefined) ? undefined : under.at(-1));
}

export function canDoMost({ type, states }: SceneObject): boolean {
  return type === "Button" || states.length > 0;
}

/** What a context menu is about: a figure, and the objects in it that lie under the pointer, innermost first. */
export function subjectAt({ figures }: StageFrame, point: Point): { figure: Figure; objects: SceneObject[] } | undefined {
  const under = (figure: Figure) => figure.objects.filter((object) => within(object.box, point)).toReversed();
  const figure = figures.findLast((each) => !guardOf(each).hidden && (touches(each, point) || under(each).some(({ type }) => type === "Button")));
  return figure && { figure, objects: under(figure) };
}
