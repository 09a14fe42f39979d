import { FileArchive, FilePlus, Film, FolderPlus, Music, Pause, Play, Type, Upload, type LucideIcon } from "lucide-react";
import { useState, type DragEvent, type ReactNode } from "react";
import { fileUrl, type Asset } from "../api";
import { ImageThumb } from "../stage/pictures";
import { createStore, useStore } from "../store";
import { IconButton, MenuButton, toast } from "../ui";
import { chooseFiles, droppedFiles, importFiles } from "./importing";
import "./assets.css";

export const kinds = [
  { kind: "background", label: "Backgrounds", one: "Background" },
  { kind: "figure", label: "Figures", one: "Figure" },
  { kind: "object", label: "Objects", one: "Object" },
  { kind: "prefab", label: "Prefabs", one: "Prefab" },
  { kind: "sound", label: "Sounds", one: "Sound" },
  { kind: "movie", label: "Movies", one: "Movie" },
  { kind: "font", label: "Fonts", one: "Font" },
  { kind: "piece", label: "Pieces", one: "Piece" },
  { kind: "package", label: "Packages", one: "Package" },
] as const;

const icons: Record<string, LucideIcon | undefined> = { sound: Music, movie: Film, font: Type, package: FileArchive };

export function isPicture(asset: Asset): boolean {
  return icons[asset.kind] === undefined;
}

/** Every game has these two backgrounds, so they come after its own. */
export function isPlainColor(name: string): boolean {
  return name === "black" || name === "white";
}

export function titleOf(asset: Pick<Asset, "name" | "file">): string {
  return asset.name === asset.file ? asset.name.slice(asset.name.lastIndexOf("/") + 1) : asset.name;
}

/** Whether an asset's name or file holds every word of a search. */
export function matches(asset: Asset, search: string): boolean {
  const text = `${asset.name} ${asset.file}`.toLowerCase();
  return search.toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

export function Thumbnail({ asset, size }: { asset: Asset; size: number }) {
  const Icon = icons[asset.kind];
  return <span className={`asset-picture asset-${asset.kind}`}>{Icon ? <Icon size={26} aria-hidden /> : <ImageThumb name={asset.name} size={size} />}</span>;
}

const playing = createStore<{ file: string; audio: HTMLAudioElement } | undefined>(undefined);

export function stopListening() {
  playing.get()?.audio.pause();
  playing.set(undefined);
}

function listen(file: string) {
  stopListening();
  const audio = new Audio(fileUrl(file));
  audio.onended = stopListening;
  playing.set({ file, audio });
  audio.play().catch(() => {
    if (playing.get()?.audio !== audio) return;
    stopListening();
    toast(`This browser cannot play ${file}.`, { kind: "error" });
  });
}

/** Plays a sound, in place of any other. */
export function ListenButton({ asset }: { asset: Pick<Asset, "name" | "file"> }) {
  const on = useStore(playing)?.file === asset.file;
  return (
    <IconButton
      small
      className="asset-listen"
      icon={on ? Pause : Play}
      label={`Listen to ${titleOf(asset)}`}
      aria-pressed={on}
      onClick={() => (on ? stopListening() : listen(asset.file))}
    />
  );
}

export function ImportButton({ kind, small }: { kind?: "primary"; small?: boolean }) {
  const items = [
    { label: "Files or a package…", icon: FilePlus, run: async () => importFiles(await chooseFiles({ multiple: true })) },
    { label: "A folder…", icon: FolderPlus, run: async () => importFiles(await chooseFiles({ webkitdirectory: true })) },
  ];
  return (
    <MenuButton kind={kind ?? "plain"} small={small} icon={Upload} items={items}>
      Import
    </MenuButton>
  );
}

/** Imports the files that are dropped anywhere on it. */
export function DropZone({ children }: { children: ReactNode }) {
  const [over, setOver] = useState(false);
  const carriesFiles = (event: DragEvent) => event.dataTransfer.types.includes("Files");
  return (
    <div
      className="fill drop-zone"
      onDragOver={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={(event) => event.currentTarget.contains(event.relatedTarget as Node | null) || setOver(false)}
      onDrop={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setOver(false);
        droppedFiles(event.dataTransfer).then(importFiles, () => toast("That folder cannot be read.", { kind: "error" }));
      }}
    >
      {children}
      {over && (
        <div className="drop-veil">
          <Upload size={28} aria-hidden />
          Drop to import
        </div>
      )}
    </div>
  );
}
