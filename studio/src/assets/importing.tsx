import { createRoot } from "react-dom/client";
import { call, edit, type ImportRequest, type Imported, type Upload } from "../api";
import { Button, confirm, Dialog, toast } from "../ui";

/** A file, with the folders that it was dropped in before its name. */
export interface Found {
  file: File;
  path: string;
}

type Options = Partial<Pick<ImportRequest, "folder" | "as">>;

/** What one request can carry, once it is written as text. */
const mostBytes = 350 << 20;

function read({ file, path }: Found): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ path, data: typeof reader.result === "string" ? reader.result.replace(/^data:[^,]*,?/, "") : "" });
    reader.onerror = () => reject(new Error(`${path} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

function few(names: string[]): string[] {
  const most = 6;
  return names.length > most ? [...names.slice(0, most - 1), `…and ${names.length - most + 1} more`] : names;
}

function askAbout(clashes: string[]): Promise<"replace" | "keep" | undefined> {
  return new Promise((resolve) => {
    const root = createRoot(document.createElement("div"));
    const answer = (clash?: "replace" | "keep") => () => {
      root.unmount();
      resolve(clash);
    };
    const actions = (
      <>
        <Button onClick={answer()}>Cancel</Button>
        <Button onClick={answer("replace")}>Replace</Button>
        <Button type="submit" kind="primary">
          Keep both
        </Button>
      </>
    );
    root.render(
      <Dialog title={clashes.length === 1 ? "That name is taken" : "Those names are taken"} onClose={answer()} onSubmit={answer("keep")} actions={actions}>
        <div className="dialog-message">{few(clashes).join("\n")}</div>
        <p>If you keep both, the new one gets a number after its name. Replacing can be undone.</p>
      </Dialog>,
    );
  });
}

async function offerToFit(names: string[]) {
  // A game with errors cannot be measured, and the library offers this again.
  const pictures = names.length > 0 ? await call("assets.misfits", { names }).catch(() => []) : [];
  if (pictures.length === 0) return;
  const message = `${few(pictures.map(({ name }) => name)).join("\n")}\n\nStudio can size a background to cover the stage, and a figure to stand within it. The files stay as they are.`;
  if (await confirm({ title: pictures.length > 1 ? "These pictures do not fit the stage" : "This picture does not fit the stage", message, action: "Fit to the stage" })) await edit("assets.fit", { pictures });
}

/** Imports files as one step. It asks before replacing any, and says what it left out. */
export async function importFiles(files: (File | Found)[], { folder = "", as = "" }: Options = {}): Promise<Imported[]> {
  const found = files.map((file) => (file instanceof File ? { file, path: file.webkitRelativePath || file.name } : file));
  if (found.length === 0) return [];
  try {
    if (found.reduce((bytes, { file }) => bytes + file.size, 0) > mostBytes) {
      throw new Error("That is too much to import at once. Import it in parts, or copy it into the game's folder.");
    }
    const request = { files: await Promise.all(found.map(read)), folder, as, clash: "" };
    let result = await edit("assets.import", request);
    if (result?.clashes.length) {
      const clash = await askAbout(result.clashes);
      result = clash && (await edit("assets.import", { ...request, clash }));
    }
    const { imported = [], skipped = [] } = result ?? {};
    const [first] = imported;
    if (first) toast(imported.length > 1 ? `Imported ${imported.length} files.` : `Imported ${first.image || first.path}.`);
    if (skipped.length > 0) toast(few(skipped).join(" "), { kind: "error" });
    await offerToFit(imported.map(({ image }) => image).filter(Boolean));
    return imported;
  } catch (error) {
    toast((error as Error).message, { kind: "error" });
    return [];
  }
}

/** Lets the author choose files, or a folder. It gives none on Cancel. */
export function chooseFiles(settings: Partial<Pick<HTMLInputElement, "multiple" | "webkitdirectory" | "accept">>): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file" }, settings);
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

async function walk(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    return [{ path: entry.fullPath.slice(1), file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A reader gives its entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

/** The files of a drop, with those in its folders. */
export async function droppedFiles(transfer: DataTransfer): Promise<Found[]> {
  const walks = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : Promise.resolve(file ? [{ file, path: file.name }] : []);
  });
  return (await Promise.all(walks)).flat();
}
