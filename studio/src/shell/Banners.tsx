import { Info, Unplug } from "lucide-react";
import { call, edit, messageOf } from "../api";
import { connected } from "../api/client";
import { saved } from "../api/edit";
import { useStore } from "../store";
import { Button, confirm, toast } from "../ui";
import { select, useOverview } from "./state";

async function convert() {
  await saved();
  const plan = await call("convert.plan", {}).catch((error) => toast(messageOf(error), { kind: "error" }));
  if (!plan) return;
  const message = `The story is written as ${plan.made.join(", ")}, which plays the same. The old files stay, with .orig after their names: ${plan.kept.join(", ")}.\n\nUndo reverses this.`;
  if ((await confirm({ title: "Convert the story?", message, action: "Convert" })) && (await edit("convert.run", {}))) select({});
}

export function Banners() {
  const foreign = useOverview()?.foreign;
  if (!useStore(connected)) {
    return (
      <div className="banner banner-danger" role="alert">
        <Unplug size={16} aria-hidden />
        <span>
          <strong>Studio has stopped.</strong> What was saved is safe, but new changes cannot be. Run <code>novella studio</code> again, and open the address that it prints.
        </span>
      </div>
    );
  }
  return (
    foreign && (
      <div className="banner">
        <Info size={16} aria-hidden />
        <span className="spacer">This story is in another format, so it is edited as text. Convert it to edit with forms and on the stage.</span>
        <Button small onClick={convert}>
          Convert…
        </Button>
      </div>
    )
  );
}
