import { Bug } from "lucide-react";
import { Component, useState, type ReactNode } from "react";
import { messageOf } from "../api";
import { Player } from "../play/Player";
import { Conflicts } from "../script/Conflicts";
import { useStore } from "../store";
import { Button, Dialogs, Empty, Split, Toasts } from "../ui";
import { Banners } from "./Banners";
import { Problems, StatusBar } from "./Problems";
import "./shell.css";
import { commitTyping, keysOf, useShortcut } from "./shortcuts";
import { playing, showView, useOverview, view, viewNames, type ViewName } from "./state";
import { TopBar } from "./TopBar";
import { views } from "./views";

export function App() {
  const overview = useOverview();
  const names = viewNames.filter((name) => !overview?.foreign || views[name].foreign);
  const wanted = useStore(view);
  const name = names.includes(wanted) ? wanted : "story";
  const play = useStore(playing);
  const [problems, setProblems] = useState(false);
  useShortcut("Mod+Shift+M", "Show or hide the problems", () => setProblems(!problems), true);
  return (
    <div className="app">
      <TopBar />
      <nav aria-label="Views">
        {names.map((each) => (
          <ViewButton key={each} name={each} current={each === name} />
        ))}
      </nav>
      <main>
        <Banners />
        <Split name="problems" side="bottom" size={200} pane={problems && <Problems onClose={() => setProblems(false)} />}>
          <Split name="player" side="right" size={560} pane={play && <Player key={play.count} from={play.from} />}>
            <Guard key={name}>{views[name].element}</Guard>
          </Split>
        </Split>
      </main>
      <StatusBar open={problems} onToggle={() => setProblems(!problems)} />
      <Dialogs />
      <Conflicts />
      <Toasts />
    </div>
  );
}

function ViewButton({ name, current }: { name: ViewName; current: boolean }) {
  const { title, icon: Icon } = views[name];
  const keys = `Alt+${viewNames.indexOf(name) + 1}`;
  const go = () => {
    commitTyping(); // A field that is taken off the page is not told that it has been left.
    showView(name);
  };
  useShortcut(keys, `Go to ${title}`, go, true);
  return (
    <button type="button" className={`view-button view-button-${name}`} aria-current={current ? "page" : undefined} title={keysOf(keys)} onClick={() => showView(name)}>
      <Icon size={20} strokeWidth={1.75} aria-hidden />
      {title}
    </button>
  );
}

/** Keeps a fault in one view from taking the rest of the page with it. */
class Guard extends Component<{ children: ReactNode }, { fault?: string }> {
  state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: messageOf(error) };
  }

  render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <Empty icon={Bug} title="This view has stopped" action={<Button onClick={() => this.setState({ fault: undefined })}>Try again</Button>}>
        Your files are as you left them. {this.state.fault}
      </Empty>
    );
  }
}
