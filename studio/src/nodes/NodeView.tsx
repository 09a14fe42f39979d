export function NodeView() {
  return null;
}
