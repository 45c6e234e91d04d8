/** Finds the cell that an edit belongs to, after a new release has changed that cell's code. */

const LEAST_LIKENESS = 0.3;

/** The share of neighbouring word pairs that two pieces of code have in common, from 0 to 1. */
function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((code) => {
    const words = code.match(/\w+|\S/g) ?? [];
    return new Set(words.map((word, i) => `${words[i - 1]} ${word}`));
  });
  const shared = [...first].filter((pair) => second.has(pair)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

/** Pairs edits with cells, best match first. Those that resemble nothing stay unpaired. */
export function pair<A extends { original: string }, B extends { original: string }>(
  edits: A[],
  cells: B[],
): Map<B, A> {
  const pairs = new Map<B, A>();
  const candidates = edits
    .flatMap((edit) =>
      cells.map((cell) => ({ edit, cell, score: likeness(edit.original, cell.original) })),
    )
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score);
  for (const { edit, cell } of candidates) {
    if (!pairs.has(cell) && ![...pairs.values()].includes(edit)) pairs.set(cell, edit);
  }
  return pairs;
}
