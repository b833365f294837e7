// The main job.

import type { AnalysisResult, AnalyzeOptions, Method, SliceOptions } from '../generated/core.js';
import { invoke, untilAborted, type Bridge, type Control, type Listeners } from './bridge.js';
import type { Crew } from './crew.js';
import { analyzeWith, type MethodFunction } from './custom.js';
import { ModsiftError } from './error.js';
import { identify, type WithFiles } from './files.js';
import { Spread } from './independent.js';

export type { MethodFunction };

type Options = WithFiles<AnalyzeOptions>;

/** The options of `modsift analyze`, in camel case. */
export type AnalyzeRequest = Omit<Options, 'method'> & {
  method?: Method | MethodFunction | undefined;
};

/** The result for a file's first usable list, with those for any others unless `list` is given. */
export interface AnalyzeAnswer extends AnalysisResult {
  otherLists?: AnalysisResult[];
  /** The other lists that could not be analysed, such as one with no gene in the network. */
  failedLists?: { list: string; message: string }[];
}

function withoutFunction({ method, ...request }: AnalyzeRequest): Options {
  return { ...request, method: typeof method === 'function' ? undefined : method };
}

type Listening = Listeners<AnalysisResult>;

/** Runs analyses of one list each, and remembers the last so that it can be extended. */
class Analyses {
  #last: { crew: Crew; identity: string; spread: Spread } | undefined;
  #customs: Promise<unknown> = Promise.resolve();

  constructor(private readonly bridge: Bridge) {}

  /** With `resume`, keeps the permutations of the last analysis if it differs in their number alone. */
  run(given: AnalyzeRequest, listeners: Listening, resume = false): Promise<AnalysisResult> {
    const request = withoutFunction(given);
    const { method } = given;
    if (typeof method === 'function') {
      // A session holds one such analysis at a time.
      const turn = this.#customs.then(() => analyzeWith(this.bridge, method, request, listeners));
      this.#customs = turn.catch(() => undefined);
      return untilAborted(turn, listeners.signal);
    }
    const identity = identify({ ...given, permutations: undefined });
    return this.bridge.run(listeners, async (crew, signal) => {
      const control = { ...listeners, signal };
      const resumed = resume ? await this.#resume(crew, identity, request, control) : undefined;
      return resumed ?? this.#start(crew, identity, request, control);
    });
  }

  async #start(crew: Crew, identity: string, request: Options, control: Listening) {
    this.#last = undefined;
    const { leader, helpers } = crew;
    if (request.seed === 'random') request.seed = await invoke(leader, 'drawSeed', undefined);
    const spread = new Spread(crew, request);
    const remember = () => (this.#last = { crew, identity, spread });
    if (helpers.length === 0) {
      // One call, so that the pool never waits for this thread, which may be drawing.
      try {
        const result = await invoke(leader, 'analyze', request, control);
        remember();
        return result;
      } catch (error) {
        if (error instanceof ModsiftError && error.kind === 'cancelled') remember();
        throw error;
      }
    }
    if (request.permutations !== 0) spread.startHelpers(control.signal);
    const step = await invoke(leader, 'start', request, control);
    remember();
    return spread.finish(step, control);
  }

  async #resume(crew: Crew, identity: string, { permutations }: Options, control: Listening) {
    const last = this.#last;
    if (last?.crew !== crew || last.identity !== identity || !permutations) return undefined;
    // Rust refuses a total below those done, and an analysis that was cancelled before it began.
    const step = await invoke(crew.leader, 'extend', permutations, control).catch(() => undefined);
    return step && last.spread.finish(step, control);
  }
}

export function analysisMethods(bridge: Bridge) {
  const analyses = new Analyses(bridge);

  async function everyList(request: AnalyzeRequest, listeners: Listening, resume: boolean) {
    const first: AnalyzeAnswer = await analyses.run(request, listeners, resume);
    const { lists, list: done } = first.input;
    const others = request.list === undefined ? lists.filter((list) => list !== done) : [];
    const control = { ...listeners, onResult: undefined };
    for (const list of others) {
      first.otherLists ??= [];
      try {
        first.otherLists.push(
          await analyses.run({ ...request, list, seed: first.options.seed }, control),
        );
      } catch (error) {
        if (!(error instanceof ModsiftError && ['file', 'input'].includes(error.kind))) throw error;
        (first.failedLists ??= []).push({ list, message: error.message });
      }
    }
    return first;
  }

  return {
    /** Finds the modules and their enriched terms, and tests these by permutation. */
    analyze: (request: AnalyzeRequest, listeners: Listening = {}) =>
      everyList(request, listeners, false),

    /** As `analyze` with so many permutations in all, but keeps those done if this request was the last. */
    extend: (request: AnalyzeRequest, permutations: number, listeners: Listening = {}) =>
      everyList({ ...request, permutations }, listeners, true),

    /** DOMINO's slices of a network. */
    slice: (request: WithFiles<SliceOptions>, control?: Control) =>
      bridge.call('slice', request, control),

    /** The first rows of the scores, and the columns that would be used. */
    preview: (request: AnalyzeRequest, control?: Control) =>
      bridge.call('preview', withoutFunction(request), control),

    /** What became of each row of the scores. */
    rows: (request: AnalyzeRequest, control?: Control) =>
      bridge.call('rows', withoutFunction(request), control),
  };
}
