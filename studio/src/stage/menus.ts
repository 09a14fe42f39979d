import { ArrowDown, ArrowUp, Box, FlipHorizontal2, Lock, MousePointerClick, Move, Smile, Sparkles, ToggleLeft, Trash2, Zap } from "lucide-react";
import type { Figure, SceneObject } from "../api";
import { keysOf } from "../shell";
import type { MenuItem } from "../ui";
import type { Actions } from "./actions";
import { canDoMost, guardOf } from "./figures";
import { placedAt, placingOf, positionOf, positions, type Size } from "./geometry";

/** The traits of an image that is no object, which are transforms in the script. */
const imageTraits = { floating: "Float", swaying: "Sway", pulsing: "Pulse", flickering: "Flicker", spinning: "Spin" };

/** Those of an object, each with the types that can have it, if not all can. */
const objectTraits: [trait: string, label: string, types?: RegExp][] = [
  ["AnimateY", "Float"],
  ["AnimateX", "Sway"],
  ["AnimateScale", "Pulse"],
  ["AnimateOpacity", "Flicker"],
  ["ConstantRotation", "Spin"],
  ["AnimateRotation", "Rock"],
  ["AnimateColor", "Glow"],
  ["AnimateTextureX", "Scroll across", /Image/],
  ["AnimateTextureY", "Scroll down", /Image/],
  ["ShowOnWait", "Show only while waiting for a click"],
  ["ShowOnSkip", "Show only while skipping"],
  ["ShowOnAutoPlay", "Show only in auto-forward"],
  ["ShowDialogue", "Show the dialogue", /Text/],
  ["ShowName", "Show the speaker's name", /Text/],
  ["ShowLog", "Show the history", /Text/],
];

export interface Asking {
  about: "action" | "event";
  object: SceneObject;
}

export function titleOfObject({ name, type }: SceneObject): string {
  return name ? `${name} (${type})` : type;
}

/** The menu of an object, which is part of a figure or else of a screen. */
export function objectItems(figure: Figure | undefined, object: SceneObject, actions: Actions, ask: (asking: Asking) => void): MenuItem[] {
  const traits = objectTraits
    .filter(([, , types]) => types?.test(object.type) ?? true)
    .map(([trait, label]) => ({ label, checked: object.traits.includes(trait), run: () => actions.toggleTrait(object, trait) }));
  const states = object.states.map((state) => {
    const look = object.follows ? figure?.looks.find(({ word }) => word === state) : undefined;
    return { label: state, checked: state === object.state, run: () => (figure && look ? actions.look(figure, look) : actions.setAttribute(object, "state", state)) };
  });
  return [
    ...(states.length > 0 ? [{ label: "Switch state", icon: ToggleLeft, items: states }] : []),
    { label: "Traits", icon: Sparkles, items: traits },
    { label: "Action when clicked…", icon: MousePointerClick, run: () => ask({ about: "action", object }) },
    { label: "Attach a function…", icon: Zap, run: () => ask({ about: "event", object }) },
  ];
}

function imageItems(figure: Figure, actions: Actions): MenuItem[] {
  const looks = figure.looks.map((look) => ({ label: look.word, checked: look.shown, run: () => actions.look(figure, look) }));
  const traits = Object.entries({ ...Object.fromEntries(figure.traits.map((trait) => [trait, trait])), ...imageTraits }).map(([trait, label]) => {
    const checked = figure.traits.includes(trait);
    return { label, checked, run: () => actions.animate(figure, trait, !checked) };
  });
  return [...(looks.length > 1 ? [{ label: figure.background ? "Picture" : "Expression", icon: Smile, items: looks }] : []), { label: "Traits", icon: Sparkles, items: traits }];
}

/** The menu of a figure. Of the objects under the pointer, it is about the one that can do most. */
export function menuOf(figure: Figure, under: SceneObject[], stage: Size, actions: Actions, ask: (asking: Asking) => void): MenuItem[] {
  const object = under.find(canDoMost) ?? figure.objects[0];
  const others = figure.objects.filter((other) => other !== object);
  const placing = placingOf(figure);
  const { locked } = guardOf(figure);
  const [forward, backward] = [actions.stack(figure, 1), actions.stack(figure, -1)];
  return [
    ...(object ? objectItems(figure, object, actions, ask) : imageItems(figure, actions)),
    ...(others.length > 0 ? [{ label: "Other parts", icon: Box, items: others.map((other) => ({ label: titleOfObject(other), items: objectItems(figure, other, actions, ask) })) }] : []),
    "separator",
    {
      label: "Position",
      icon: Move,
      disabled: locked,
      items: positions.map((position) => ({
        label: position.label,
        checked: position === positionOf(placing, stage),
        run: () => actions.place(figure, (from) => placedAt({ ...from, rotate: 0 }, position, stage)),
      })),
    },
    { label: "Mirror", icon: FlipHorizontal2, disabled: locked, run: () => actions.place(figure, (from) => ({ ...from, mirrored: !from.mirrored })) },
    { label: "Bring forward", icon: ArrowUp, hint: keysOf("]"), disabled: locked || !forward, run: forward },
    { label: "Send backward", icon: ArrowDown, hint: keysOf("["), disabled: locked || !backward, run: backward },
    { label: locked ? "Unlock" : "Lock", icon: Lock, run: () => actions.guard(figure, "locked") },
    "separator",
    { label: "Take off the stage", icon: Trash2, hint: "Delete", danger: true, disabled: locked, run: () => actions.remove(figure) },
  ];
}
