export function ScriptView() {
  return null;
}
export function ScriptEditor() {
  return null;
}
