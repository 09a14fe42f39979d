export function SettingsView({ of }: { of: "config" | "theme" }) {
  return of;
}
