// What the site's scripts use of MiniSearch, of MathJax, and of the passages.js that passages.py writes.

type Passage = [address: string, section: string, kind: "heading" | "prose" | "detail", text: string, defines: string[]];
declare const PASSAGES: Passage[];
declare const STOP_WORDS: string[];

type Query = string | { queries: Query[]; prefix?: boolean };
declare class MiniSearch {
  constructor(options: { fields: string[]; tokenize(text: string): string[]; processTerm(word: string): string });
  addAll(documents: { id: number; text: string }[]): void;
  search(query: Query, options?: { fuzzy: number }): { id: number; score: number; terms: string[] }[];
}

declare const MathJax: { startup?: { promise: Promise<void> }; typeset(selectors: string[]): void } | undefined;
