import { CircleCheck, FileQuestion, Images, Scaling, Search, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { edit, fileUrl, useQuery, type Absence, type Asset, type Problem } from "../api";
import { select, showView } from "../shell";
import { Badge, Button, confirm, Empty, Panel, SearchBox, Spinner, Split, Toolbar } from "../ui";
import { chooseFiles, importFiles } from "./importing";
import { DropZone, ImportButton, isPicture, isPlainColor, kinds, ListenButton, matches, stopListening, Thumbnail, titleOf } from "./parts";

function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const kindOf = (asset: Asset) => kinds.find(({ kind }) => kind === asset.kind)?.one;

function goTo({ file, line }: Problem, view: "stage" | "script") {
  select({ file, line });
  showView(view);
}

async function remove(asset: Asset) {
  const message = asset.unused ? "Nothing uses it. You can undo this." : "The story may still use it. You can undo this.";
  if (await confirm({ title: `Delete ${asset.file}?`, message, action: "Delete", danger: true })) await edit("assets.delete", asset);
}

function FontSample({ file }: { file: string }) {
  useEffect(() => {
    const face = new FontFace("Asset sample", `url("${fileUrl(file)}")`);
    document.fonts.add(face);
    return () => void document.fonts.delete(face);
  }, [file]);
  return <p className="asset-sample">The tide was out, and the boats lay on their sides. 0123456789</p>;
}

function Details({ asset, held, onChoose }: { asset: Asset; held: Asset[]; onChoose: (asset: Asset) => void }) {
  const uses = useQuery("assets.uses", asset).data ?? [];
  const size = useQuery("stage.size", isPicture(asset) ? { name: asset.name } : null).data;
  const misfits = useQuery("assets.misfits", isPicture(asset) ? { names: [asset.name] } : null).data ?? [];
  const facts = {
    Kind: kindOf(asset),
    File: asset.file || "None of its own",
    Package: asset.package,
    Size: [size?.width && `${Math.round(size.width)} × ${Math.round(size.height)}`, asset.bytes && sizeOf(asset.bytes)].filter(Boolean).join(", "),
  };
  const deletable = asset.file !== "" && asset.package === "" && asset.kind !== "object" && asset.kind !== "prefab";
  return (
    <Panel title={titleOf(asset)}>
      <div className="stack asset-details">
        {asset.kind === "sound" ? (
          <audio controls src={fileUrl(asset.file)} aria-label={titleOf(asset)} onPlay={stopListening} />
        ) : asset.kind === "movie" ? (
          <video controls src={fileUrl(asset.file)} aria-label={titleOf(asset)} />
        ) : asset.kind === "font" ? (
          <FontSample file={asset.file} />
        ) : (
          <Thumbnail asset={asset} size={480} />
        )}
        <dl>
          {Object.entries(facts).map(
            ([name, fact]) =>
              fact && (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{fact}</dd>
                </div>
              ),
          )}
        </dl>
        {misfits.length > 0 && (
          <Button icon={Scaling} onClick={() => void edit("assets.fit", { pictures: misfits })}>
            Fit to the stage
          </Button>
        )}
        {asset.unused && <p className="muted">Nothing in the story uses this yet.</p>}
        {held.length > 0 && (
          <section aria-label="It holds">
            <h3 className="caption">It holds</h3>
            {held.map((inner) => (
              <button key={inner.name} type="button" className="list-item" onClick={() => onChoose(inner)}>
                <span className="truncate">{titleOf(inner)}</span>
                <span className="spacer" />
                <span className="muted">{kindOf(inner)}</span>
              </button>
            ))}
          </section>
        )}
        {uses.length > 0 && (
          <section aria-label="Used at">
            <h3 className="caption">Used at</h3>
            {uses.slice(0, 50).map((use) => (
              <button key={`${use.file} ${use.line}`} type="button" className="list-item" title={`${use.file}, line ${use.line}`} onClick={() => goTo(use, isPicture(asset) ? "stage" : "script")}>
                <span className="truncate">{use.message}</span>
                <span className="spacer" />
                <span className="muted">{use.line}</span>
              </button>
            ))}
          </section>
        )}
        {deletable && (
          <Button icon={Trash2} onClick={() => void remove(asset)}>
            {asset.kind === "package" ? "Delete package" : "Delete file"}
          </Button>
        )}
      </div>
    </Panel>
  );
}

function Missing({ missing }: { missing: Absence[] }) {
  if (missing.length === 0) {
    return (
      <Empty icon={CircleCheck} title="Nothing is missing">
        Every picture and sound that the story asks for is here.
      </Empty>
    );
  }
  return (
    <ul className="asset-missing" aria-label="Missing assets">
      {missing.map(({ name, problem }, i) => (
        <li key={i}>
          <FileQuestion size={20} aria-hidden />
          <div className="spacer">
            <h3>{name || problem.message}</h3>
            <p className="muted">
              {problem.file}, line {problem.line}
              {name && `: ${problem.message}`}
            </p>
          </div>
          <Button kind="quiet" onClick={() => goTo(problem, "script")}>
            Go to line
          </Button>
          {name && (
            <Button aria-label={`Choose a file for ${name}`} onClick={() => void chooseFiles({}).then((files) => importFiles(files, { as: name }))}>
              Choose a file…
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

function Grid({ assets, chosen, onChoose }: { assets: Asset[]; chosen?: Asset; onChoose: (asset: Asset) => void }) {
  return kinds.map(({ kind, label }) => {
    const ofKind = assets.filter((asset) => asset.kind === kind).toSorted((a, b) => Number(isPlainColor(a.name)) - Number(isPlainColor(b.name)));
    return (
      ofKind.length > 0 && (
        <section key={kind} aria-label={label} className="asset-section">
          <h3 className="caption">{label}</h3>
          <div className="asset-grid">
            {ofKind.map((asset) => (
              <div key={asset.name} className="asset">
                <button type="button" aria-label={titleOf(asset)} aria-current={asset === chosen} title={asset.file} onClick={() => onChoose(asset)}>
                  <Thumbnail asset={asset} size={180} />
                  <span className="truncate">{titleOf(asset)}</span>
                  {asset.unused && <Badge tone="warning">Unused</Badge>}
                </button>
                {kind === "sound" && <ListenButton asset={asset} />}
              </div>
            ))}
          </div>
        </section>
      )
    );
  });
}

export function AssetsView() {
  const { data, error } = useQuery("assets.list", {});
  const [filter, setFilter] = useState("all");
  const [search, setSearch] = useState("");
  const [name, setName] = useState<string>();
  useEffect(() => stopListening, []);
  if (!data) return error ? <Empty icon={Images} title={error} /> : <Spinner />;

  const admitted = (by: string) => data.assets.filter((asset) => by === "all" || (by === "unused" ? asset.unused : asset.kind === by));
  const shown = admitted(filter).filter((asset) => matches(asset, search));
  const chosen = filter === "missing" ? undefined : shown.find((asset) => asset.name === name);
  const reveal = (asset: Asset) => {
    setFilter(asset.kind);
    setSearch("");
    setName(asset.name);
  };
  const entry = (value: string, label: string, count: number, tone?: "warning" | "danger") => (
    <button key={value} type="button" className="list-item" aria-current={filter === value} onClick={() => setFilter(value)}>
      {label}
      <span className="spacer" />
      {tone && count > 0 ? <Badge tone={tone}>{count}</Badge> : <span className="muted asset-count">{count}</span>}
    </button>
  );
  const filters = (
    <nav aria-label="Kinds of asset" className="asset-filters">
      {entry("all", "Everything", data.assets.length)}
      {kinds.map(({ kind, label }) => (admitted(kind).length > 0 || filter === kind) && entry(kind, label, admitted(kind).length))}
      <h3 className="caption">To look at</h3>
      {entry("missing", "Missing", data.missing.length, "danger")}
      {entry("unused", "Unused", admitted("unused").length, "warning")}
    </nav>
  );
  return (
    <DropZone>
      <Split name="the kinds" side="left" size={200} pane={filters}>
        <Split name="the details" side="right" size={320} pane={chosen && <Details key={chosen.name} asset={chosen} held={data.assets.filter((asset) => asset.package === chosen.name)} onChoose={reveal} />}>
          <Toolbar label="Asset library">
            <SearchBox label="Search assets" value={search} onChange={setSearch} />
            <span className="muted truncate spacer">Drop files here to import them.</span>
            <ImportButton kind="primary" />
          </Toolbar>
          <div className="asset-scroll">
            {filter === "missing" ? (
              <Missing missing={data.missing.filter(({ problem }) => problem.message.toLowerCase().includes(search.toLowerCase()))} />
            ) : shown.length > 0 ? (
              <Grid assets={shown} chosen={chosen} onChoose={(asset) => setName(asset.name)} />
            ) : search ? (
              <Empty icon={Search} title={`Nothing here is called “${search}”`} />
            ) : filter === "unused" ? (
              <Empty icon={CircleCheck} title="Everything is in use" />
            ) : (
              <Empty icon={Images} title="Nothing here yet" action={<ImportButton />}>
                Drop pictures, sounds, fonts or a package here.
              </Empty>
            )}
          </div>
        </Split>
      </Split>
    </DropZone>
  );
}
