import { useLayoutEffect, useRef } from "react";
import { createStore } from "../store";

interface Shortcut {
  keys: string;
  title: string;
  everywhere: boolean;
  run: (() => unknown) | undefined;
}

/** The shortcuts of the components on show, latest last. */
export const shortcuts = createStore<Shortcut[]>([]);

const mac = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Spells keys for this keyboard, as in "Ctrl+Z". */
export function keysOf(keys: string): string {
  return keys.replace("Mod", mac ? "⌘" : "Ctrl").replace("Alt", mac ? "⌥" : "Alt").replace("Arrow", "");
}

function matches(keys: string, event: KeyboardEvent): boolean {
  const parts = keys.split(/\+(?!$)/);
  const key = parts.at(-1) ?? "";
  // A letter is found by its place when the layout, or Alt, makes it another character.
  const byPlace = !/^[\x20-\x7e]$/.test(event.key) || /^\d$/.test(key);
  return (
    (event.key.toLowerCase() === key.toLowerCase() || (byPlace && /^(?:Key|Digit)(.)$/.exec(event.code)?.[1] === key)) &&
    parts.includes("Mod") === (mac ? event.metaKey : event.ctrlKey) &&
    parts.includes("Alt") === event.altKey &&
    (parts.includes("Shift") === event.shiftKey || /^[^\w]$/.test(key))
  );
}

/** Reports whether a key belongs to the field that is being typed in. */
function isTyping(keys: string, target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement) || !(target.isContentEditable || target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=color], [type=range])"))) return false;
  if (/^Mod\+(Shift\+)?[ZY]$/.test(keys)) return target.matches("[data-dirty], [type=search]");
  return !/Mod|Alt|^F\d/.test(keys) || /^Mod\+[ACVX]$/.test(keys);
}

/** Commits what is being typed, as leaving its field would. */
export function commitTyping() {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement)) return;
  field.blur();
  field.focus();
}

export function onShortcutKey(event: KeyboardEvent) {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  const shortcut = shortcuts.get().findLast(({ keys, run }) => run && matches(keys, event));
  if (!shortcut || isTyping(shortcut.keys, event.target)) return;
  event.preventDefault();
  shortcut.run?.();
}

/**
 * Binds keys such as "Mod+D", "Alt+ArrowUp" or "Delete" while a component is mounted, and lists
 * them on the help sheet. Keys that a field needs are left to it. With no `run` they are only listed.
 */
export function useShortcut(keys: string, title: string, run?: () => unknown, everywhere = false) {
  const shortcut = useRef<Shortcut>({ keys, title, run, everywhere });
  useLayoutEffect(() => {
    Object.assign(shortcut.current, { keys, title, run });
  });
  useLayoutEffect(() => {
    const mine = shortcut.current;
    shortcuts.set([...shortcuts.get(), mine]);
    return () => shortcuts.set(shortcuts.get().filter((other) => other !== mine));
  }, []);
}
