export function CharactersView() {
  return null;
}
