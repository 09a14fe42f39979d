// What a writer can do to scenes and their exits, each as one step of the history.
import type { XYPosition } from "@xyflow/react";
import { ArrowRight, BookOpen, Clapperboard, Crosshair, FileCode, Flag, GitBranch, MousePointerClick, Pencil, Play, Repeat2, Trash2, Unlink, Workflow } from "lucide-react";
import type { Board, Card, CardExit, EditNewScene, EditRef, EditWayKind } from "../api";
import type { Edit } from "../api/edit";
import { playFrom, select, showView, type ViewName } from "../shell";
import { prompt, toast, type MenuItem } from "../ui";
import type { Connecting } from "./ConnectDialog";
import { chapterTitle, endOf, titleOf, type Namer } from "./words";

interface Surroundings {
  board: Board;
  edit: Edit;
  editable: boolean;
  foreign: boolean;
  nameOf: Namer;
  connect: (connecting: Connecting) => void;
  /** Asks whether to delete a scene. */
  remove: (card: Card) => void;
}

export type Actions = ReturnType<typeof actionsOf>;

export function actionsOf({ board, edit, editable, foreign, nameOf, connect, remove }: Surroundings) {
  const fileOf = (card: Card) => board.chapters[card.chapter] ?? "";
  const told = <T extends { notes?: string[] } | undefined>(done: T) => {
    if (done?.notes?.length) toast(done.notes.join(" "));
    return done;
  };

  async function make(scene: EditNewScene, at?: XYPosition, way?: EditRef) {
    const label = await edit("graph.create", { scene, at: at && [at.x, at.y], way });
    if (label) select({ label });
  }

  async function create(scene: Omit<EditNewScene, "title">, at?: XYPosition, way?: EditRef) {
    const title = await prompt({ title: "New scene", label: "Name", placeholder: "The old pier", action: "Create" });
    if (title) await make({ ...scene, title }, at, way);
  }

  const askChapter = () => prompt({ title: "New chapter", label: "Name", placeholder: "Chapter two", action: "Create" });

  async function createChapter() {
    const chapter = await prompt({ title: "New chapter", message: "It begins with a scene of the same name.", label: "Name", placeholder: "Chapter two", action: "Create" });
    if (chapter) await make({ title: chapter, chapter });
  }

  async function rename({ name }: Card) {
    const title = await prompt({ title: "Rename scene", label: "Name", value: titleOf(name), action: "Rename" });
    const done = title && title !== titleOf(name) ? told(await edit("story.renameScene", { name, title })) : undefined;
    if (done) select({ label: done.name });
  }

  async function toChapter({ name }: Card, chapter: string | undefined) {
    if (chapter) told(await edit("graph.rechapter", { name, chapter }));
  }

  async function reconnect({ ref }: CardExit, to: string) {
    if (ref) told(await edit("story.reconnect", { ref, to }));
  }

  const canDisconnect = (exit: CardExit) => editable && exit.ref !== undefined && (exit.leads === "label" || exit.leads === "unknown");

  async function disconnect(exit: CardExit) {
    if (exit.ref && canDisconnect(exit)) told(await edit("story.disconnect", { ref: exit.ref }));
  }

  function open(card: Card, view: ViewName, line = card.line) {
    select({ file: fileOf(card), line, label: card.name });
    showView(view);
  }

  function cardItems(card: Card): MenuItem[] {
    const looks: MenuItem[] = [
      { label: "Play from here", icon: Play, run: () => playFrom({ label: card.name }) },
      ...(foreign ? [] : [{ label: "Open as nodes", icon: Workflow, run: () => open(card, "nodes") }]),
      { label: "Open on the stage", icon: Clapperboard, run: () => open(card, "stage") },
      { label: "Open in the script", icon: FileCode, run: () => open(card, "script") },
    ];
    if (!editable) return looks;
    const way = (kind: EditWayKind) => () => connect({ from: card, kind });
    const chapters: MenuItem[] = board.chapters.map((file) => ({ label: chapterTitle(file, board.chapters), checked: file === fileOf(card), run: () => file === fileOf(card) || toChapter(card, file) }));
    return [
      { label: "Go to a scene…", icon: ArrowRight, run: way("jump") },
      { label: "Choose a scene…", icon: MousePointerClick, run: way("choice") },
      { label: "Branch to a scene…", icon: GitBranch, run: way("branch") },
      { label: "End the story", icon: Flag, run: async () => told(await edit("story.setEnding", { name: card.name, ending: { kind: "end" } })) },
      { label: "Call a scene…", icon: Repeat2, run: way("call") },
      "separator",
      ...looks,
      "separator",
      { label: "Rename…", icon: Pencil, hint: "F2", run: () => rename(card) },
      { label: "Move to chapter", icon: BookOpen, items: [...chapters, "separator", { label: "New chapter…", run: async () => toChapter(card, await askChapter()) }] },
      { label: "Delete…", icon: Trash2, hint: "Delete", danger: true, run: () => remove(card) },
    ];
  }

  function exitItems(card: Card, exit: CardExit): MenuItem[] {
    const items: (MenuItem | false)[] = [
      exit.leads === "label" && { label: `Show “${endOf(exit, nameOf)}”`, icon: Crosshair, run: () => select({ label: exit.to }) },
      { label: "Show its line", icon: FileCode, run: () => select({ file: fileOf(card), line: exit.line, label: card.name }) },
      editable && exit.ref !== undefined && { label: "Lead to…", icon: ArrowRight, run: () => connect({ from: card, exit }) },
      canDisconnect(exit) && { label: "Disconnect", icon: Unlink, danger: true, run: () => disconnect(exit) },
    ];
    return items.filter((item) => item !== false);
  }

  return { fileOf, told, make, create, createChapter, rename, reconnect, disconnect, open, cardItems, exitItems };
}
