/** The main job's request, and what the page knows of its options. */
import type { AnalyzeOptions, Description, WithFiles } from '../engine/index.js';
import { options } from '../generated/metadata.js';

/** An option that is missing or undefined has its default. */
export type Request = WithFiles<AnalyzeOptions>;

/** The options that choose a column of the scores. */
export const COLUMN_OPTIONS = [
  'geneColumn',
  'pColumn',
  'qColumn',
  'foldChangeColumn',
  'listColumn',
] as const;

/** The options that make sense for one scores file only, unset. */
export const OF_ONE_FILE: Request = Object.fromEntries(
  [...COLUMN_OPTIONS, 'sheet', 'list'].map((name) => [name, undefined]),
);

export function described(name: keyof Request): Description {
  return options.analyze.find((option) => option.name === name) as Description;
}

/** An option's value in a request, or else its default. */
export function setting(request: Request, name: keyof Request): unknown {
  return request[name] ?? described(name).default;
}

/** The request with some options changed. Those set to undefined are left out. */
export function changed(request: Request, changes: Request): Request {
  return Object.fromEntries(
    Object.entries({ ...request, ...changes }).filter(
      ([, value]) => value !== undefined && value !== null,
    ),
  );
}
