export function VariablesView() {
  return null;
}
