import { useEffect, useRef, useState, type ComponentProps } from "react";
import { resourceUrl, useRevision } from "../api";
import { classes } from "../ui";
import { usePicture } from "./loading";
import "./pictures.css";

type Look = Pick<ComponentProps<"img">, "className" | "alt" | "style">;

/** The revision, once it has stood still a moment, so that typing does not redraw every thumbnail. */
function useRestingRevision(wait: number): number {
  const revision = useRevision();
  const [resting, setResting] = useState(revision);
  useEffect(() => {
    const timer = setTimeout(() => setResting(revision), wait);
    return () => clearTimeout(timer);
  }, [revision, wait]);
  return resting;
}

/** The pixels that cover a length on this display. */
export function devicePixels(length: number): number {
  return Math.ceil(length * Math.min(window.devicePixelRatio, 2));
}

/** A picture that the engine draws once it is in view. It keeps the last one until the next has come. */
function Drawn({ route, query, wait, alt = "", className, style }: Look & { route: Parameters<typeof resourceUrl>[0]; query: Record<string, string | number>; wait: number }) {
  const ref = useRef<HTMLImageElement>(null);
  const [inView, setInView] = useState<boolean>();
  const urlAt = (revision: number) => resourceUrl(route, { ...query, revision });
  const [wanted, latest] = [urlAt(useRestingRevision(wait)), urlAt(useRevision())];
  const { src, url } = usePicture(inView ? wanted : undefined, "in turn");
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return <img ref={ref} src={src} alt={alt} aria-busy={inView !== false && url !== latest} style={style} className={classes("drawn", src === undefined && "drawn-blank", className)} draggable={false} />;
}

/** The stage at a label's first line, or the whole picture at a line of a file. */
export function ScenePicture({ label, file, line, width, ...look }: Look & { label?: string; file?: string; line?: number; width: number }) {
  const at: Record<string, string | number> = file !== undefined && line !== undefined ? { file, line } : { label: label ?? "", bare: 1 };
  return <Drawn {...look} route="stage.line" query={{ ...at, size: devicePixels(width) }} wait={500} />;
}

/** An image or a picture file, within a square. */
export function ImageThumb({ name, size, ...look }: Look & { name: string; size: number }) {
  return <Drawn {...look} route="stage.image" query={{ name, size: devicePixels(size) }} wait={900} />;
}

/** The top of a figure, where its expression is. Its box must have a size. */
export function Face({ name, size }: { name: string; size: number }) {
  return <ImageThumb name={name} size={2 * size} className="face" />;
}

export type PreviewKind = "dialogue" | "choices" | "main_menu" | "preferences" | "save" | "history";

interface Sample extends Look {
  kind: PreviewKind;
  /** The variable of the character who speaks, what they say, and an image to show. */
  who?: string;
  line?: string;
  figure?: string;
  width: number;
}

/** A sample of the game's look. */
export function Preview({ kind, who = "", line = "", figure = "", width, ...look }: Sample) {
  return <Drawn {...look} route="stage.sample" query={{ kind, who, line, figure, size: devicePixels(width) }} wait={0} />;
}
