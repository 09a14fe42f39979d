// Small drawings that stand for positions and transitions in their lists.

/** Where a figure stands, as shares of the room that it has across and down. */
export const POSITIONS: Record<string, [number, number]> = {
  left: [0, 1], midleft: [0.25, 1], center: [0.5, 1], midright: [0.75, 1], right: [1, 1], truecenter: [0.5, 0.5],
  topleft: [0, 0], top: [0.5, 0], topright: [1, 0], offscreenleft: [-0.2, 1], offscreenright: [1.2, 1],
};

export function Position({ name }: { name: string }) {
  const at = POSITIONS[name];
  return <span className={at ? "mini" : "mini mini-own"}>{at && <span className="mini-figure" style={{ left: at[0] * 21, top: at[1] * 6 }} />}</span>;
}

export const TRANSITIONS: Record<string, string> = {
  dissolve: "Blends in", fade: "Through black", flash: "Through white", move: "Figures glide", punch: "Shakes", wipe: "An edge crosses",
  slide: "Slides", iris: "From the middle", zoom: "Grows", blinds: "In stripes", squares: "In squares", swing: "Turns over",
};

export function transitionFamily(name: string): string {
  const same = name.replace(/^ease/, "move").replace(/^push/, "slide").replace(/^[vh]punch/, "punch").replace(/^pixellate/, "squares");
  return Object.keys(TRANSITIONS).find((family) => same.startsWith(family)) ?? "";
}

/** It plays while its option is under the pointer. */
export function Transition({ name }: { name: string }) {
  const direction = /(left|right|up|down)$/.exec(name)?.[1] ?? "";
  return (
    <span className="mini" data-transition={transitionFamily(name)} data-direction={direction}>
      <span className="mini-next" />
    </span>
  );
}
