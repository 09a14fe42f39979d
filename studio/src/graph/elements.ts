// The board as React Flow's nodes and edges.
import type { Card, CardSize, Problem, Walked } from "../api";
import { classes } from "../ui";
import { rectOf, type Link } from "./geometry";
import type { Tone } from "./Overview";
import { handlesOf, type SceneNode } from "./SceneCard";
import type { WireEdge } from "./Wire";
import { captionOf, titleOf } from "./words";

/** All that changes how a card or a wire looks. */
export interface Looks {
  size: CardSize;
  start: string;
  picked: ReadonlySet<string>;
  problems: ReadonlyMap<string, Problem[]>;
  route: { scenes: ReadonlySet<string>; exits: ReadonlyMap<string, Walked["exits"][string]> } | undefined;
}

const none: Problem[] = [];

export function nodeOf(card: Card, { size, start, picked, problems, route }: Looks): SceneNode {
  const { x, y, width, height } = rectOf(card, size);
  const onRoute = route?.scenes.has(card.name);
  return {
    id: card.name,
    type: "scene",
    position: { x, y },
    width,
    height,
    handles: handlesOf(card, size),
    selected: picked.has(card.name),
    className: route && (onRoute ? "on-route" : "off-route"),
    ariaLabel: `Scene ${titleOf(card.name)}${onRoute ? ", on the route" : ""}`,
    data: { card, isStart: card.name === start, problems: problems.get(card.name) ?? none, taken: route?.exits.get(card.name) },
  };
}

export function toneOf(card: Card, { picked, problems, route }: Looks): Tone {
  const found = problems.get(card.name);
  if (picked.has(card.name)) return "selected";
  if (route) return route.scenes.has(card.name) ? "route" : "faint";
  if (found?.some((problem) => problem.error)) return "danger";
  return card.unreachable ? "faint" : found ? "warning" : "plain";
}

/** A wire longer than this is drawn faintly, since the eye could not follow it. */
const FAR = 1500;

export function edgeOf(link: Link, { picked, route }: Looks, selected: boolean, editable: boolean): WireEdge {
  const { id, from, index, exit, to } = link;
  const taken = route?.exits.get(from.name)?.includes(index);
  const near = picked.has(from.name) || picked.has(to.name);
  return {
    id,
    type: "wire",
    source: from.name,
    sourceHandle: String(index),
    target: to.name,
    selected,
    reconnectable: editable && exit.ref !== undefined && "target",
    className: classes(
      `way-${exit.kind}`,
      exit.unreachable && "wire-unreachable",
      route ? (taken ? "on-route" : "off-route") : near ? "wire-near" : Math.hypot(to.x - from.x, to.y - from.y) > FAR && "wire-far",
    ),
    ariaLabel: `${titleOf(from.name)}, ${captionOf(exit)}: ${titleOf(to.name)}`,
    data: { link },
  };
}
