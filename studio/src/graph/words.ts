import { useMemo } from "react";
import { useQuery, type CardExit } from "../api";

/** A label's name as a heading: "the_old_pier" is "The old pier". */
export function titleOf(name: string): string {
  const words = name.replaceAll("_", " ").replaceAll(".", " › ").trim() || name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export type Namer = (label: string) => string;

/** Like `titleOf`, but a story in another format keeps its own names. */
export function useTitles(): Namer {
  // As text, since the overview is new after each edit and its titles seldom are.
  const json = JSON.stringify(useQuery("project.overview", {}).data?.titles ?? {});
  return useMemo(() => {
    const titles = new Map(Object.entries(JSON.parse(json) as Record<string, string>));
    return (label) => titles.get(label) ?? titleOf(label);
  }, [json]);
}

/** A script's name as a heading, with its folder if another of some has the same. */
export function chapterTitle(file: string, among: readonly string[]): string {
  const steps = file.split("/");
  const shared = among.some((other) => other !== file && other.split("/").at(-1) === steps.at(-1));
  const title = titleOf(steps.slice(shared ? -2 : -1).join("/").replace(/\.[^.]*$/, "").replace("/", "."));
  return title.replace(/\p{L}/u, (first) => first.toUpperCase()) || "Built in";
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** Where an exit leads. */
export function endOf({ leads, to = "" }: CardExit, nameOf: Namer = titleOf): string {
  if (leads === "ending") return "The end";
  return leads === "return" ? "Back to the caller" : leads === "label" ? nameOf(to) : to;
}

/** When an exit is taken, unless it simply is. */
export function captionOf({ kind, text, condition, runsOn, leads }: CardExit): string {
  switch (kind) {
    case "choice":
      return text ?? "";
    case "branch":
      return condition ? `If ${condition}` : "Otherwise";
    case "call":
      return "Call";
    case "action":
      return text ? `Screen ${text}` : "By code";
    case "next":
      return leads === "ending" || leads === "return" ? "" : runsOn ? "Runs on to" : "Go to";
  }
}
