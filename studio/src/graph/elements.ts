// The board as React Flow's nodes and edges.
import { useViewportStore } from "@xyflow/react";
import { useMemo } from "react";
import type { Card, CardSize, Problem, Walked } from "../api";
import { classes } from "../ui";
import { around, overlap, rectOf, type Link } from "./geometry";
import type { Tone } from "./Overview";
import { handlesOf, type SceneNode } from "./SceneCard";
import type { WireEdge } from "./Wire";
import { captionOf, type Namer } from "./words";

/** All that changes how a card or a wire looks. */
export interface Looks {
  size: CardSize;
  start: string;
  nameOf: Namer;
  picked: ReadonlySet<string>;
  problems: ReadonlyMap<string, Problem[]>;
  route: { scenes: ReadonlySet<string>; exits: ReadonlyMap<string, Walked["exits"][string]> } | undefined;
}

const none: Problem[] = [];

function nodeOf(card: Card, { size, start, nameOf, picked, problems, route }: Looks): SceneNode {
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
    ariaLabel: `Scene ${nameOf(card.name)}${onRoute ? ", on the route" : ""}`,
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

function edgeOf(link: Link, { nameOf, picked, route }: Looks, selected: boolean, editable: boolean): WireEdge {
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
    // Wires into one scene share a tip, and the one on top is the one that a drag takes.
    zIndex: selected ? 1 : 0,
    reconnectable: editable && exit.ref !== undefined && "target",
    className: classes(
      `way-${exit.kind}`,
      exit.unreachable && "wire-unreachable",
      route ? (taken ? "on-route" : "off-route") : near ? "wire-near" : Math.hypot(to.x - from.x, to.y - from.y) > FAR && "wire-far",
    ),
    ariaLabel: `${nameOf(from.name)}, ${captionOf(exit)}: ${nameOf(to.name)}`,
    data: { link },
  };
}

/** The surroundings of the view change in steps of this, so that panning seldom changes them. */
const TILE = 1000;

interface Shown {
  drawn: boolean;
  cards: ReadonlyMap<string, Card>;
  links: readonly Link[];
  looks: Looks;
  /** The one that is selected. */
  wire: string | undefined;
  editable: boolean;
}

/** What lies in or near the view, so that the cost of a gesture does not grow with the story. */
export function useElements({ drawn, cards, links, looks, wire, editable }: Shown) {
  const tiles = useViewportStore(({ transform: [x, y, zoom], width, height }) => (drawn ? [-x, -y, width - x, height - y].map((edge) => Math.round(edge / zoom / TILE)).join() : ""));
  const near = useMemo(() => {
    const [left = 0, top = 0, right = 0, bottom = 0] = tiles.split(",").map((tile) => Number(tile) * TILE);
    return tiles ? { x: left - TILE, y: top - TILE, width: right - left + 2 * TILE, height: bottom - top + 2 * TILE } : undefined;
  }, [tiles]);
  const edges = useMemo(() => {
    const crossing = near ? links.filter(({ from, to }) => overlap(near, around([rectOf(from, looks.size), rectOf(to, looks.size)]))) : [];
    return crossing.map((link) => edgeOf(link, looks, link.id === wire, editable));
  }, [near, links, looks, wire, editable]);
  // A card that is not being dragged keeps its node, and so is not drawn again.
  const kept = useMemo(() => ({ looks, nodes: new WeakMap<Card, SceneNode>() }), [looks]);
  const nodes = useMemo(() => {
    const wired = new Set(edges.flatMap(({ source, target }) => [source, target]));
    const wanted = (card: Card) => near && (wired.has(card.name) || kept.looks.picked.has(card.name) || overlap(near, rectOf(card, kept.looks.size)));
    return [...cards.values()].filter(wanted).map((card) => {
      const node = kept.nodes.get(card) ?? nodeOf(card, kept.looks);
      kept.nodes.set(card, node);
      return node;
    });
  }, [near, cards, edges, kept]);
  return { nodes, edges };
}
