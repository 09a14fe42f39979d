import { Braces, Clapperboard, FileCode, Images, Palette, Settings, Users, Waypoints, Workflow, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { AssetsView } from "../assets/AssetsView";
import { CharactersView } from "../forms/CharactersView";
import { SettingsView } from "../forms/SettingsView";
import { VariablesView } from "../forms/VariablesView";
import { StoryGraph } from "../graph/StoryGraph";
import { NodeView } from "../nodes/NodeView";
import { SceneEditor } from "../scene/SceneEditor";
import { ScriptEditor, ScriptView } from "../script/ScriptView";
import { StageView } from "../stage/StageView";
import { Split } from "../ui";
import { useOverview, type ViewName } from "./state";

function StoryView() {
  const foreign = useOverview()?.foreign;
  return (
    <div className="fill story-view">
      <Split name="scene editor" side="right" size={540} pane={foreign ? <ScriptEditor /> : <SceneEditor />}>
        <StoryGraph />
      </Split>
    </div>
  );
}

interface View {
  title: string;
  icon: LucideIcon;
  element: ReactNode;
  /** It also works for a story in another format. */
  foreign?: true;
}

export const views: Record<ViewName, View> = {
  story: { title: "Story", icon: Waypoints, element: <StoryView />, foreign: true },
  nodes: { title: "Nodes", icon: Workflow, element: <NodeView /> },
  stage: { title: "Stage", icon: Clapperboard, element: <StageView />, foreign: true },
  script: { title: "Script", icon: FileCode, element: <ScriptView />, foreign: true },
  assets: { title: "Assets", icon: Images, element: <AssetsView />, foreign: true },
  characters: { title: "Characters", icon: Users, element: <CharactersView /> },
  variables: { title: "Variables", icon: Braces, element: <VariablesView /> },
  settings: { title: "Settings", icon: Settings, element: <SettingsView of="config" /> },
  theme: { title: "Theme", icon: Palette, element: <SettingsView of="theme" /> },
};
