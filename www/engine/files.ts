// Rust knows a file by its name. Here the Blobs in a request are exchanged for names.

import { fileOptions } from '../generated/metadata.js';
import { ModsiftError } from './error.js';
import type { NamedFile } from './protocol.js';

/** `T`, with a File or Blob allowed wherever it takes any string. */
export type WithFiles<T> = T extends string
  ? string extends T
    ? string | Blob
    : T
  : T extends ArrayBufferView | ArrayBuffer
    ? T
    : T extends object
      ? { [K in keyof T]: WithFiles<T[K]> | (undefined extends T[K] ? undefined : never) }
      : T;

const ids = new WeakMap<Blob, number>();
let lastId = 0;

function idOf(blob: Blob): number {
  if (!ids.has(blob)) ids.set(blob, ++lastId);
  return ids.get(blob) ?? lastId;
}

/** Unlike `instanceof`, this also knows a Blob from another frame. */
export function isBlob(value: unknown): value is Blob {
  return /^\[object (Blob|File)]$/.test(Object.prototype.toString.call(value));
}

/**
 * No built-in name holds a separator. A line that ends like "TP53 knockout.csv" is a file's name,
 * given by mistake, and must not pass for a list of genes.
 */
function isPastedText(text: string): boolean {
  return /[\s,;]/.test(text) && (/[\r\n]/.test(text) || !/\.[a-z]{2,5}$/i.test(text));
}

/** A copy of the request without Blobs or undefined fields, and the files that it now names. */
export function extractFiles(given: unknown, reserved: ReadonlySet<string>) {
  const files: (NamedFile & { content: Blob })[] = [];

  function nameOf(content: Blob, key: string): string {
    const known = files.find((file) => file.content === content);
    if (known) return known.name;
    let name = (content as Partial<File>).name || key;
    // Two files may share a name, and one may be named like built-in data.
    while (reserved.has(name) || files.some((file) => file.name === name)) name = `./${name}`;
    files.push({ name, id: idOf(content), content });
    return name;
  }

  function copy(value: unknown, key: string): unknown {
    if (typeof value === 'function')
      throw new ModsiftError('usage', `"${key}" cannot be a function`);
    if (typeof value === 'string' && fileOptions.includes(key) && isPastedText(value)) {
      return nameOf(new Blob([value]), `pasted-${key}`);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, key));
    if (isBlob(value)) return nameOf(value, key);
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([name, field]) => [name, copy(field, name)]));
  }

  return { request: copy(given, 'input'), files };
}

/** Equal for requests with the same values and the same Blob objects, in any order. */
export function identify(request: object): string {
  const fields = Object.entries(request).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  fields.sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify(fields, (_, value: unknown) =>
    isBlob(value) ? { blob: idOf(value) } : value,
  );
}
