import { Images, MousePointerClick, Search } from "lucide-react";
import { useEffect, useState, type DragEvent } from "react";
import { call, useQuery, type Asset } from "../api";
import { ImportButton, isPicture, isPlainColor, kinds, ListenButton, matches, stopListening, Thumbnail, titleOf } from "../assets/parts";
import { createStore } from "../store";
import { Empty, IconButton, SearchBox, Tabs, Toolbar, useContextMenu } from "../ui";
import type { Size } from "./geometry";

export interface Carried {
  asset: Asset;
  /** That of an image which can be put anywhere. */
  size?: Size;
  /** Gives the size, for a drop that comes before it is known. */
  measured?: Promise<Size | undefined>;
}

/** What is being dragged from the shelf. */
export const carried = createStore<Carried | undefined>(undefined);

function carry(event: DragEvent, asset: Asset) {
  event.dataTransfer.setData("text/plain", asset.name);
  event.dataTransfer.effectAllowed = "copy";
  if (asset.kind !== "figure" && asset.kind !== "object") return carried.set({ asset });
  const measured = call("stage.size", { name: asset.name }).then(
    ({ width, height }) => ({ width, height }),
    () => undefined, // It lands in the centre.
  );
  carried.set({ asset, measured });
  void measured.then((size) => carried.get()?.measured === measured && carried.set({ asset, measured, size }));
}

export type Role = "figure" | "background" | "music" | "sound";

function rolesOf(asset: Asset): [Role, string][] {
  if (asset.kind === "sound") return [["music", "Play as music"], ["sound", "Play once"]];
  return [["figure", "Put on the stage"], ["background", "Use as the background"]];
}

const mostShown = 200;

/** The assets that can go on stage, along the foot of the stage editor. */
export function Shelf({ onAdd, onAddAs, onButton }: { onAdd: (asset: Asset) => void; onAddAs: (asset: Asset, role: Role) => void; onButton: () => void }) {
  const all = useQuery("assets.list", {}).data?.assets.filter((asset) => isPicture(asset) || asset.kind === "sound");
  const [kind, setKind] = useState("all");
  const [search, setSearch] = useState("");
  const { menu, open } = useContextMenu();
  useEffect(() => stopListening, []);
  const present = kinds.filter((each) => each.kind === kind || all?.some((asset) => asset.kind === each.kind));
  const order = (asset: Asset) => ["figure", "background", "prefab", "object", "sound"].indexOf(asset.kind) + (isPlainColor(asset.name) ? 9 : 0);
  const shown = all?.filter((asset) => (kind === "all" ? asset.kind !== "piece" : asset.kind === kind) && matches(asset, search)).toSorted((a, b) => order(a) - order(b));
  return (
    <section className="fill stage-library" aria-label="Asset library">
      <Toolbar label="Find assets">
        <Tabs label="Kind of asset" value={kind} onChange={setKind} options={[{ value: "all", label: "All" }, ...present.map((each) => ({ value: each.kind, label: each.label }))]} />
        <span className="spacer" />
        <SearchBox label="Search assets" value={search} onChange={setSearch} />
        <IconButton icon={MousePointerClick} label="New button" onClick={onButton} />
        <ImportButton />
      </Toolbar>
      {shown?.length === 0 ? (
        <Empty icon={search ? Search : Images} title={search ? `Nothing is called “${search}”` : "Drop pictures and sounds here"} />
      ) : (
        <div className="stage-shelf">
          {shown?.slice(0, mostShown).map((asset) => (
            <div key={asset.name} className="asset" draggable onDragStart={(event) => carry(event, asset)} onDragEnd={() => carried.set(undefined)}>
              <button
                type="button"
                aria-label={titleOf(asset)}
                title={`${titleOf(asset)}: drag it to the stage, or double-click`}
                onClick={(event) => event.detail === 0 && onAdd(asset)}
                onDoubleClick={() => onAdd(asset)}
                onContextMenu={(event) => open(event, rolesOf(asset).map(([role, label]) => ({ label, run: () => onAddAs(asset, role) })))}
              >
                <Thumbnail asset={asset} size={112} />
                <span className="truncate">{titleOf(asset)}</span>
              </button>
              {asset.kind === "sound" && <ListenButton asset={asset} />}
            </div>
          ))}
          {shown && shown.length > mostShown && <p className="muted">Search to find the other {shown.length - mostShown}.</p>}
        </div>
      )}
      {menu}
    </section>
  );
}
