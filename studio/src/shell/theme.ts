import { createStore } from "../store";

// A cookie, since local storage is lost when Studio next starts on another port.
const kept = /(?:^|; )novella-look=(light|dark)/.exec(document.cookie)?.[1];
const system = matchMedia("(prefers-color-scheme: dark)");

export const dark = createStore(kept ? kept === "dark" : system.matches);

export function toggleTheme() {
  dark.set(!dark.get());
  document.cookie = `novella-look=${dark.get() ? "dark" : "light"}; path=/; max-age=31536000; samesite=strict`;
}

export function followTheme() {
  const apply = () => (document.documentElement.dataset.theme = dark.get() ? "dark" : "light");
  apply();
  dark.subscribe(apply);
  system.addEventListener("change", () => document.cookie.includes("novella-look=") || dark.set(system.matches));
}
