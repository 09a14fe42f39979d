import { RotateCcw, SearchX } from "lucide-react";
import { useState } from "react";
import { edit, useQuery, type EditPart, type SettingField } from "../api";
import { Preview, type PreviewKind } from "../stage/pictures";
import { classes, Empty, IconButton, Panel, SearchBox, Spinner, Tabs } from "../ui";
import { Control } from "./controls";
import { Card, useDefinitions } from "./parts";

const PREVIEWS: { value: PreviewKind; label: string }[] = [
  { value: "dialogue", label: "Dialogue" },
  { value: "choices", label: "Choices" },
  { value: "main_menu", label: "Main menu" },
  { value: "preferences", label: "Preferences" },
  { value: "save", label: "Save" },
];

const WORDS: Record<string, string> = { color: "colour", x: "from the left", y: "from the top", id: "ID", nvl: "page", label: "scene", align: "alignment" };

/** "theme.text_color" is "Text colour". */
function labelOf(name: string): string {
  const words = name.replace(/^\w+\./, "").split("_").map((word) => WORDS[word] ?? word).join(" ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The preview in which a key can be seen, unless it shows in all or in none. */
function previewOf(name: string): PreviewKind | undefined {
  if (/choice_/.test(name) && name.startsWith("theme.")) return "choices";
  if (/title|main_menu|version|menu_x/.test(name)) return "main_menu";
  if (/theme\.(game_menu|menu_|idle|hover|selected|disabled|panel)/.test(name)) return "preferences";
  return /theme\.(text|name|window|line|quick|font)/.test(name) ? "dialogue" : undefined;
}

function Entry({ field, part, onEnter }: { field: SettingField; part: EditPart | undefined; onEnter: () => void }) {
  const { name, doc } = field;
  const label = labelOf(name);
  const set = (value?: EditPart) => (value ? edit("story.define", { definition: { kind: "setting", name, value } }) : part && edit("story.undefine", { name }));
  return (
    <div className={classes("setting", part && "setting-changed", `setting-${field.control}`)} onFocus={onEnter}>
      <div>
        <span className="field-label" title={name}>
          {label}
        </span>
        <p className="field-hint">{doc}</p>
      </div>
      <div className="setting-control">
        <Control {...{ field, label, part, set }} />
      </div>
      {part && <IconButton small icon={RotateCcw} label={`Reset ${label.toLowerCase()}`} onClick={() => set()} />}
    </div>
  );
}

/** Every key of the configuration or of the theme, beside the game's own picture. */
export function SettingsView({ of }: { of: "config" | "theme" }) {
  return <Settings key={of} of={of} />;
}

function Settings({ of }: { of: "config" | "theme" }) {
  const fields = useQuery("form.settings", {}).data;
  const defined = useDefinitions("setting");
  const speaker = useDefinitions("character")?.[0]?.name;
  const [search, setSearch] = useState("");
  const [preview, setPreview] = useState<PreviewKind>(of === "theme" ? "dialogue" : "main_menu");
  if (!fields || !defined) return <Spinner />;
  const words = search.toLowerCase().split(/\s+/);
  const found = fields.filter(({ name, doc, group }) => name.startsWith(`${of}.`) && words.every((word) => `${name} ${labelOf(name)} ${doc} ${group}`.toLowerCase().includes(word)));
  const groups = [...new Set(found.map(({ group }) => group))];
  return (
    <Panel flush title={of === "theme" ? "Theme" : "Settings"} actions={<SearchBox label="Search" value={search} onChange={setSearch} />}>
      <div className="form-page">
        <div className="form-column">
          {groups.map((group) => (
            <Card key={group} title={group}>
              <div>
                {found.filter((field) => field.group === group).map((field) => (
                  <Entry key={field.name} field={field} part={defined.find(({ name }) => name === field.name)?.value} onEnter={() => setPreview(previewOf(field.name) ?? preview)} />
                ))}
              </div>
            </Card>
          ))}
          {groups.length === 0 && <Empty icon={SearchX} title="Nothing matches" />}
        </div>
        <div className="form-preview">
          <Preview kind={preview} who={speaker?.replace(/^character\./, "")} width={720} alt="Preview" />
          <Tabs label="Preview" value={preview} options={PREVIEWS} onChange={setPreview} />
        </div>
      </div>
    </Panel>
  );
}
