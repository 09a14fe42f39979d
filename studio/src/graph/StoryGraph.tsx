export function StoryGraph() {
  return null;
}
