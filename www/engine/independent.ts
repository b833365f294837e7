// Permutations without shared memory. Every worker starts the same analysis in an instance of its
// own and does some of them, and the leader gathers the batches.

import type { AnalysisResult, AnalyzeOptions, Span, Step } from '../generated/core.js';
import { invoke, type Listeners } from './bridge.js';
import type { Crew } from './crew.js';
import type { WithFiles } from './files.js';
import type { Thread } from './thread.js';

/** A share should take about this many milliseconds: long beside a message, short for a cancel. */
const SHARE_TIME = 30;
/** Towards the end shares shrink, so that all workers finish together, down to this part of one. */
const LAST_SHARE = 1 / 10;
const FIRST_SHARE = 4;

/** One analysis, spread over a crew. */
export class Spread {
  readonly #started = new Map<Thread, Promise<unknown>>();
  readonly #shares = new Map<Thread, number>();

  constructor(
    private readonly crew: Crew,
    private readonly request: WithFiles<AnalyzeOptions>,
  ) {}

  /** Lets the helpers read and slice while the leader does. */
  startHelpers(signal: AbortSignal | undefined) {
    // Only the leader reports, so they need no slicing but the method's own.
    const request = { ...this.request, stabilitySlicings: 0 };
    for (const helper of this.crew.helpers.filter((thread) => !this.#started.has(thread))) {
      const starting = invoke(helper, 'start', request, { signal });
      this.#started.set(helper, starting);
      starting.catch(() => this.#started.delete(helper));
    }
  }

  /** Does the permutations that are due, and those that then become due. */
  async finish(step: Step, control: Listeners<AnalysisResult>): Promise<AnalysisResult> {
    while (this.crew.helpers.length > 0 && step.pending.start < step.pending.end) {
      step = await this.#round(step, control);
    }
    return invoke(this.crew.leader, 'finish', undefined, control);
  }

  async #round(step: Step, { onProgress, onResult, signal }: Listeners<AnalysisResult>) {
    this.startHelpers(signal);
    const { leader, helpers, rooms } = this.crew;
    const { end } = step.pending;
    let next = step.pending.start;
    let { done } = step.progress;
    const shares: { batch?: Uint8Array<ArrayBuffer> }[] = [];

    // In order and without gaps, so that a cancelled analysis can be extended.
    const absorb = async () => {
      const batches = [];
      for (; shares[0]?.batch; shares.shift()) batches.push(shares[0].batch);
      const buffers = batches.map(({ buffer }) => buffer);
      const answer = await invoke(leader, 'absorb', batches, { onResult, signal }, buffers);
      rooms.push(...Object.values(answer.spent ?? {}).map(({ buffer }) => buffer));
      return answer;
    };

    const permute = async (thread: Thread, span: Span) => {
      if (thread === leader) {
        await invoke(thread, 'permuteHere', span, { signal });
        return new Uint8Array();
      }
      const room = rooms.pop() ?? new ArrayBuffer(0);
      return (await invoke(thread, 'permute', { span, room }, { signal }, [room])).batch;
    };

    const work = async (thread: Thread) => {
      await this.#started.get(thread);
      while (next < end) {
        const usual = this.#shares.get(thread) ?? FIRST_SHARE;
        const fair = Math.max((end - next) / (helpers.length + 1) / 2, usual * LAST_SHARE);
        const size = Math.ceil(Math.min(usual, fair, end - next));
        const span = { start: next, end: (next += size) };
        const share: (typeof shares)[number] = {};
        shares.push(share);
        const began = performance.now();
        share.batch = await permute(thread, span);
        this.#shares.set(
          thread,
          Math.min(16 * usual, (size * SHARE_TIME) / (performance.now() - began)),
        );
        signal?.throwIfAborted();
        onProgress?.({ ...step.progress, done: (done += size) });
        // Now, while the helpers go on, rather than at the end, when they would all wait.
        if (thread === leader) await absorb();
      }
    };

    const lanes = [leader, ...helpers].map(work);
    for (const lane of lanes) lane.catch(() => (next = end));
    // No worker may be left busy when the next call begins.
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
    return absorb();
  }
}
