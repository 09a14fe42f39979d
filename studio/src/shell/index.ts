export { playFrom, select, showView, useOverview, useSelection, type Selection, type ViewName } from "./state";
export { keysOf, useShortcut } from "./shortcuts";
