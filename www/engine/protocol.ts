// The messages between the caller's thread and its workers.

import type { Refusal, Session } from '../generated/core.js';

/** The methods that Rust exports on `Session`. */
export type Method = Exclude<keyof Session, 'free' | symbol>;
export type RequestOf<M extends Method> = Parameters<Session[M]>[1];
export type AnswerOf<M extends Method> = ReturnType<Session[M]>;

/** Rust's `Reply`: JSON text, and typed arrays to put at the given paths within it. */
export interface Reply {
  json: string;
  arrays: [path: string, array: ArrayBufferView<ArrayBuffer>][];
}

export interface NamedFile {
  name: string;
  /** The same for the same Blob object. */
  id: number;
  content: Blob | Uint8Array;
}

/** What the pool's threads and the caller share with the worker that leads them. */
export interface Shared {
  memory: WebAssembly.Memory;
  receiver: number;
  cancelFlag: number;
}

/** Each order gets one final `Report`. */
export type Order =
  | { type: 'start'; module: WebAssembly.Module }
  | { type: 'share'; threads: number }
  | { type: 'join'; module: WebAssembly.Module; shared: Shared }
  | { type: 'pool' }
  | {
      type: 'call';
      method: Method;
      request: unknown;
      /** Whether the caller wants partial results. */
      partial: boolean;
      files: NamedFile[];
      packs: [name: string, content: Uint8Array][];
    };

export type EventName = 'progress' | 'result';

export type Report =
  | { type: 'event'; event: EventName; reply: Reply }
  | { type: 'done'; value: unknown }
  | { type: 'refused'; refusal: Refusal }
  | { type: 'crashed'; message: string };

export function decode(reply: Reply): unknown {
  const value: unknown = JSON.parse(reply.json);
  for (const [path, array] of reply.arrays) {
    const keys = path.split('.');
    const last = keys.pop() ?? path;
    type Branch = Record<string, unknown>;
    keys.reduce((branch, key) => (branch[key] ??= {}) as Branch, value as Branch)[last] = array;
  }
  return value;
}
