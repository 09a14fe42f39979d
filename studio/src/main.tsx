import { createRoot } from "react-dom/client";
import "./ui";
import { listen } from "./api/client";
import { saving } from "./api/edit";
import { App } from "./shell/App";
import { onShortcutKey } from "./shell/shortcuts";
import { keepPlace } from "./shell/state";
import { followTheme } from "./shell/theme";

followTheme();
listen();
keepPlace();
addEventListener("keydown", onShortcutKey);
addEventListener("beforeunload", (event) => {
  if (saving.get() > 0 || document.querySelector("[data-dirty]")) event.preventDefault();
});
// A file dropped where no view takes it would be opened in Studio's place.
for (const name of ["dragover", "drop"] as const) {
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
