// The typed way from JavaScript to any method of Rust's `Session`.

import { runtime } from '#runtime';

import type { Progress } from '../generated/core.js';
import { builtInNames, loadPack, packsFor } from './assets.js';
import { Crew } from './crew.js';
import { ModsiftError } from './error.js';
import { extractFiles, type WithFiles } from './files.js';
import { decode, type AnswerOf, type Method, type Reply, type RequestOf } from './protocol.js';
import type { Thread } from './thread.js';

/** How long cancelled work may go on before its workers are replaced, in milliseconds. */
const GRACE = 1000;

/** How a caller follows and stops a call. */
export interface Control {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Rejects the call with the signal's reason. The engine stays usable. */
  signal?: AbortSignal | undefined;
}

/** Hears of a call's partial results too. */
export interface Listeners<Early> extends Control {
  onResult?: ((result: Early) => void) | undefined;
}

/**
 * Calls one method on one worker, and supplies the files and the built-in data that it needs. The
 * buffers in `transfer` move there, and are not copied.
 */
export async function invoke<M extends Method, Early = never>(
  thread: Thread,
  method: M,
  given: WithFiles<RequestOf<M>>,
  { onProgress, onResult, signal }: Listeners<Early> = {},
  transfer: ArrayBuffer[] = [],
): Promise<AnswerOf<M>> {
  const { request, files: blobs } = extractFiles(given, builtInNames);
  const files = await Promise.all(
    blobs.map(async (file) => ({ ...file, content: await runtime.readable(file.content) })),
  );
  for (let wanted = packsFor(method, request); ;) {
    const names = [...new Set(wanted)].filter((name) => !thread.packs.has(name));
    const packs = await Promise.all(
      names.map(async (name): Promise<[string, Uint8Array]> => [name, await loadPack(name)]),
    );
    signal?.throwIfAborted();
    for (const name of names) thread.packs.add(name);
    try {
      const reply = await thread.send(
        { type: 'call', method, request, files, packs, partial: onResult !== undefined },
        (event, reply) => {
          if (signal?.aborted) return;
          if (event === 'progress') onProgress?.(decode(reply) as Progress);
          else onResult?.(decode(reply) as Early);
        },
        transfer,
      );
      return decode(reply as Reply) as AnswerOf<M>;
    } catch (error) {
      if (!(error instanceof ModsiftError && error.kind === 'missing-pack')) throw error;
      wanted = [error.message];
    }
  }
}

/** Runs an engine's calls one after another, and replaces its workers when they are lost. */
export class Bridge {
  #crew: Crew | undefined;
  #aside: Bridge | undefined;
  #tasks = 0;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #closing = new AbortController();

  constructor(
    private readonly threads: number,
    crew?: Crew,
  ) {
    this.#crew = crew;
  }

  /**
   * For short calls that need nothing from earlier ones: this bridge while it is idle, or else
   * one to a worker of their own, so that they do not wait for an analysis.
   */
  get aside(): Bridge {
    return this.#tasks > 0 && !this.#closing.signal.aborted
      ? (this.#aside ??= new Bridge(1))
      : this;
  }

  /** Calls a method of `Session`. A File or Blob may stand wherever Rust takes a file's name. */
  call<M extends Method, Early = never>(
    method: M,
    request: WithFiles<RequestOf<M>>,
    control: Listeners<Early> = {},
  ): Promise<AnswerOf<M>> {
    return this.run(control, (crew, signal) =>
      invoke(crew.leader, method, request, { ...control, signal }),
    );
  }

  /** Gives a task the crew to itself, once the tasks before it have ended. */
  run<T>(control: Control, task: (crew: Crew, signal: AbortSignal) => Promise<T>): Promise<T> {
    const signal = AbortSignal.any([
      this.#closing.signal,
      ...(control.signal ? [control.signal] : []),
    ]);
    this.#tasks++;
    const turn = this.#queue.then(() => this.#take(signal, task)).finally(() => this.#tasks--);
    this.#queue = turn.catch(() => undefined);
    return untilAborted(turn, signal);
  }

  close() {
    const reason = new ModsiftError('closed', 'The engine is closed');
    this.#closing.abort(reason);
    this.#crew?.end(reason);
    this.#aside?.close();
  }

  async #take<T>(signal: AbortSignal, task: (crew: Crew, signal: AbortSignal) => Promise<T>) {
    signal.throwIfAborted();
    if (!this.#crew || this.#crew.ended) this.#crew = await Crew.start(this.threads);
    if (this.#closing.signal.aborted) this.close();
    signal.throwIfAborted();

    const crew = this.#crew;
    const replace = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const cancel = () => {
      if (crew.ended) return;
      crew.setCancelled(true);
      timer = setTimeout(() => {
        crew.end(signal.reason as Error);
        replace.abort();
      }, GRACE);
    };
    crew.setCancelled(false);
    signal.addEventListener('abort', cancel);
    try {
      // A stalled download would otherwise hold up the queue.
      return await untilAborted(task(crew, signal), replace.signal);
    } finally {
      signal.removeEventListener('abort', cancel);
      clearTimeout(timer);
    }
  }
}

/** Settles as `work` does, or sooner with the signal's reason. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
