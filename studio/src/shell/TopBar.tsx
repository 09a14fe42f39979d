import { ChevronDown, Keyboard, Moon, Package, Play, Redo2, Search, Sun, Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { edit } from "../api";
import { BuildDialog } from "../play/Build";
import { useStore } from "../store";
import { Button, Dialog, IconButton, MenuButton, toast, type MenuItem } from "../ui";
import icon from "./icon.svg";
import { SearchDialog } from "./SearchDialog";
import { commitTyping, keysOf, shortcuts, useShortcut } from "./shortcuts";
import { playFrom, select, selection, useOverview, view } from "./state";
import { dark, toggleTheme } from "./theme";

async function takeBack(which: "undo" | "redo") {
  commitTyping();
  const step = await edit(`history.${which}`, selection.get());
  // Outside a scene, only the script has a line to show.
  if (step?.elsewhere && (step.elsewhere.label || view.get() === "script")) select(step.elsewhere);
  if (step?.title) toast(`${which === "undo" ? "Undone" : "Redone"}: ${step.title}`);
}

function playHere() {
  commitTyping();
  playFrom(selection.get());
}

export function TopBar() {
  const overview = useOverview();
  const isDark = useStore(dark);
  const [help, setHelp] = useState(false);
  const [building, setBuilding] = useState(false);
  const [searching, setSearching] = useState(false);
  const playAll = () => playFrom({ label: overview?.start });
  const ways: MenuItem[] = [
    { label: "From the beginning", hint: keysOf("Mod+Shift+Enter"), run: playAll },
    { label: "From the selected line", hint: keysOf("Mod+Enter"), run: playHere },
    { label: "From the main menu", run: () => playFrom({}) },
  ];
  useEffect(() => {
    if (overview) document.title = `${overview.title} – Novella Studio`;
  }, [overview]);
  useShortcut("Mod+Z", "Undo", () => takeBack("undo"), true);
  useShortcut("Mod+Shift+Z", "Redo", () => takeBack("redo"), true);
  useShortcut("Mod+Y", "Redo", () => takeBack("redo"), true);
  useShortcut("Mod+S", "Save what is being typed", commitTyping, true);
  useShortcut("Mod+Enter", "Play from the selected line", playHere, true);
  useShortcut("Mod+Shift+Enter", "Play from the beginning", playAll, true);
  useShortcut("Mod+Shift+F", "Search the story", () => setSearching(true), true);
  useShortcut("?", "Show the shortcuts", () => setHelp(true), true);
  return (
    <header className="top-bar">
      <img src={icon} alt="" width={28} height={28} />
      <h1 className="truncate" title={overview?.folder}>
        {overview?.title}
      </h1>
      <IconButton icon={Undo2} label="Undo" title={`Undo ${overview?.undo ?? ""} (${keysOf("Mod+Z")})`} disabled={!overview?.undo} onClick={() => takeBack("undo")} />
      <IconButton icon={Redo2} label="Redo" title={`Redo ${overview?.redo ?? ""} (${keysOf("Mod+Shift+Z")})`} disabled={!overview?.redo} onClick={() => takeBack("redo")} />
      <span className="spacer" />
      <IconButton icon={Search} label="Search the story" title={`Search the story (${keysOf("Mod+Shift+F")})`} onClick={() => setSearching(true)} />
      <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => setHelp(true)} />
      <IconButton icon={isDark ? Sun : Moon} label={isDark ? "Use the light look" : "Use the dark look"} onClick={toggleTheme} />
      <Button icon={Package} onClick={() => setBuilding(true)}>
        Build
      </Button>
      <span className="play-buttons">
        <Button kind="primary" icon={Play} title={`Play from the beginning (${keysOf("Mod+Shift+Enter")})`} onClick={playAll}>
          Play
        </Button>
        <MenuButton kind="primary" icon={ChevronDown} label="Other ways to play" items={ways} />
      </span>
      {building && <BuildDialog onClose={() => setBuilding(false)} />}
      {searching && <SearchDialog onClose={() => setSearching(false)} />}
      {help && <Help onClose={() => setHelp(false)} />}
    </header>
  );
}

function Help({ onClose }: { onClose: () => void }) {
  const all = useStore(shortcuts);
  const column = (heading: string, everywhere: boolean) => {
    const here = all.filter((shortcut) => shortcut.everywhere === everywhere);
    return (
      <section>
        <h3 className="caption">{heading}</h3>
        {here.length === 0 && <p className="muted">This view has none of its own.</p>}
        {[...new Set(here.map(({ title }) => title))].map((title) => (
          <p key={title} className="row">
            <span className="spacer">{title}</span>
            {[...new Set(here.filter((shortcut) => shortcut.title === title).map(({ keys }) => keys))].map((keys) => (
              <kbd key={keys}>{keysOf(keys)}</kbd>
            ))}
          </p>
        ))}
      </section>
    );
  };
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className="help">
        {column("Everywhere", true)}
        {column("In this view", false)}
      </div>
    </Dialog>
  );
}
