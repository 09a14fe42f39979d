import { call, useQuery, type Overview, type Place } from "../api";
import { revision } from "../api/client";
import { createStore, useStore } from "../store";

export const viewNames = ["story", "nodes", "stage", "script", "assets", "characters", "variables", "settings", "theme"] as const;
export type ViewName = (typeof viewNames)[number];

/** The line that every view follows. A part that is not known is "" or 0. */
export type Selection = Place;

const nowhere: Selection = { file: "", line: 0, label: "" };

export const view = createStore<ViewName>("story");
export const selection = createStore(nowhere);
/** Counts the calls of `select`. The selection also moves by itself, when lines are added above it. */
export const picks = createStore(0);
/** Where the player was last asked to start, while it is open. A place with no parts is the main menu. */
export const playing = createStore<{ from: Selection; count: number } | undefined>(undefined);

export function showView(name: ViewName) {
  view.set(name);
}

export function useSelection(): Selection {
  return useStore(selection);
}

export function useOverview(): Overview | undefined {
  return useQuery("project.overview", {}).data;
}

/** The place that the server is being asked about. Meanwhile the selection's label may be the last one's. */
let sought: Selection | undefined;
let asked = 0;

function show(place: Selection) {
  if (JSON.stringify(place) !== JSON.stringify(selection.get())) selection.set(place);
}

/** Finds the selection again once the files have changed. */
let again: (() => void) | undefined;

/** After an edit the selection stays with its label, unless it is a cursor, which stays on its line. */
function locate(place: Selection, cursor = false) {
  const mine = ++asked;
  sought = place;
  again = () => locate(place, cursor);
  call("project.locate", place).then(
    (found) => {
      if (mine !== asked) return;
      sought = undefined;
      if (!cursor) again = () => locate(found);
      show(found);
    },
    () => undefined, // The shell shows a lost connection.
  );
}

/** Selects a label or a line. What is not given is filled in a moment later. */
export function select(place: Partial<Selection>, { cursor = false } = {}) {
  const now = selection.get();
  const given = { ...nowhere, ...place };
  if (given.file) show({ ...given, label: given.label || (given.file === now.file ? now.label : "") });
  else if (given.label !== now.label) show(given);
  locate(given, cursor);
  picks.set(picks.get() + 1);
}

/** Opens the player at a label or a line, or with neither at the main menu. */
export function playFrom(place: Partial<Selection>) {
  playing.set({ from: { ...nowhere, ...place }, count: (playing.get()?.count ?? 0) + 1 });
}

/** Keeps the view and the selection in the address, so that reloading returns to them. */
export function keepPlace() {
  const kept = new URLSearchParams(location.hash.slice(1));
  view.set(viewNames.find((name) => name === kept.get("view")) ?? "story");
  locate({ file: kept.get("file") ?? "", line: Number(kept.get("line")) || 0, label: kept.get("label") ?? "" });
  revision.subscribe(() => again?.());
  view.subscribe(() => selection.get().file && locate(sought ?? selection.get()));

  let timer: number | undefined;
  const keep = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      const { file, line, label } = selection.get();
      const address = new URL(location.href);
      address.hash = new URLSearchParams({ view: view.get(), file, line: String(line), label }).toString();
      history.replaceState(null, "", address);
    }, 200);
  };
  view.subscribe(keep);
  selection.subscribe(keep);
}
