import { Ellipsis, FileCode, FilePlus, FileText, Pencil, Play, Trash2 } from "lucide-react";
import { edit, useQuery, type TextFile } from "../api";
import { useTitles } from "../graph/words";
import { playFrom, select, useSelection } from "../shell";
import { Badge, Button, confirm, Empty, IconButton, MenuButton, Panel, prompt, Split, Toolbar, type MenuItem } from "../ui";
import { Editor } from "./Editor";

async function createScript() {
  const file = await prompt({ title: "New script", message: "Each script is a chapter of the story.", label: "Name", placeholder: "chapter-2", action: "Create" });
  const made = file && (await edit("script.create", { file }));
  if (made) select({ file: made.file, line: 1 });
}

function menuFor(file: string): MenuItem[] {
  const rename = async () => {
    const to = await prompt({ title: "Rename file", label: "Name", value: file, action: "Rename" });
    const moved = to && to !== file && (await edit("script.rename", { from: file, to }));
    if (moved) select({ file: moved.file, line: 1 });
  };
  const remove = async () => {
    const agreed = await confirm({ title: `Delete ${file}?`, message: "Undo brings it back for as long as Studio runs.", action: "Delete", danger: true });
    if (agreed && (await edit("script.delete", { file }))) select({});
  };
  return [
    { label: "Rename…", icon: Pencil, run: rename },
    { label: "Delete…", icon: Trash2, danger: true, run: remove },
  ];
}

function FileList() {
  const files = useQuery("script.files", {}).data ?? [];
  const selected = useSelection().file;
  const row = ({ name, script, errors }: TextFile) => (
    <button key={name} type="button" className="list-item" title={name} aria-current={name === selected} onClick={() => name === selected || select({ file: name, line: 1 })}>
      {script ? <FileCode size={15} aria-hidden /> : <FileText size={15} aria-hidden />}
      <span className="truncate spacer">{name}</span>
      {errors > 0 && <Badge tone="danger">{errors}</Badge>}
    </button>
  );
  const others = files.filter((file) => !file.script);
  return (
    <Panel title="Files" flush actions={<IconButton icon={FilePlus} label="New script" onClick={createScript} />}>
      <div className="script-files">
        {files.filter((file) => file.script).map(row)}
        {others.length > 0 && <h3 className="caption">Other text</h3>}
        {others.map(row)}
      </div>
    </Panel>
  );
}

/** The text of the selected file, at the selected line. */
export function ScriptEditor() {
  const { file, line, label } = useSelection();
  const nameOf = useTitles();
  if (!file) return <Empty icon={FileCode} title="Choose a file" />;
  return (
    <div className="fill">
      <Toolbar label="Script">
        <h2 className="truncate">{file}</h2>
        {label && <Badge tone="accent">{nameOf(label)}</Badge>}
        <span className="spacer" />
        <Button kind="quiet" icon={Play} disabled={!label} onClick={() => playFrom({ file, line })}>
          Play from this line
        </Button>
        <MenuButton icon={Ellipsis} label="File actions" items={menuFor(file)} />
      </Toolbar>
      <Editor key={file} file={file} />
    </div>
  );
}

export function ScriptView() {
  return (
    <Split name="files" side="left" size={240} pane={<FileList />}>
      <ScriptEditor />
    </Split>
  );
}
