// Code and built-in data are loaded once, for all the engines of a page.

import { runtime } from '#runtime';

/** Remembers each success; a failure, such as a lost connection, is tried again next time. */
function remembered<T>(load: (name: string) => Promise<T>) {
  const loads = new Map<string, Promise<T>>();
  return (name = ''): Promise<T> => {
    const loading = loads.get(name) ?? load(name);
    loads.set(name, loading);
    loading.catch(() => loads.delete(name));
    return loading;
  };
}

export const compile = remembered(() => runtime.compile());
export const loadPack = remembered((name) => runtime.pack(name));

/** The names that stand for built-in data. */
export const builtInNames: ReadonlySet<string> = new Set();

/** The packs that a request will probably need. */
export function packsFor(_request: unknown): string[] {
  return [];
}
