// What is wrong with each scene.
import type { Board, Card, Problem } from "../api";

export function problemsByCard(board: Board, problems: readonly Problem[]): Map<string, Problem[]> {
  const inFile = new Map(board.chapters.map((file): [string, Card[]] => [file, []]));
  for (const card of board.cards) inFile.get(board.chapters[card.chapter] ?? "")?.push(card);
  const found = new Map<string, Problem[]>();
  for (const problem of problems) {
    const card = inFile.get(problem.file)?.findLast(({ line, endLine }) => line <= problem.line && problem.line <= endLine);
    const known = (card && found.get(card.name)) ?? [];
    if (card && !known.some((other) => other.line === problem.line && other.code === problem.code)) found.set(card.name, [...known, problem]);
  }
  return found;
}
