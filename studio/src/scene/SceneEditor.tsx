export function SceneEditor() {
  return null;
}
