import type { ReactiveControllerHost } from 'lit';

import { loadPack, packsFor } from '../engine/assets.js';
import {
  type AnalysisResult,
  createEngine,
  type Engine,
  type Listeners,
  ModsiftError,
} from '../engine/index.js';
import { catalogue } from '../generated/metadata.js';
import { changed, OF_ONE_FILE, type Request } from './request.js';
import { type Controls, Job } from './shared/job.js';

/** In milliseconds. */
const REHEARSAL_DELAY = 1000;

/** A result, with the request that gave it. */
export interface Outcome {
  readonly request: Request;
  readonly result: AnalysisResult;
  /** False while permutations are under way, or if they were cancelled. */
  readonly finished: boolean;
  /** The result in plain words, once it has finished. */
  readonly words?: Awaited<ReturnType<Engine['describe']>>;
  /** The finished results by list: this one, and those of the file's other lists as they are analysed. */
  readonly lists: Map<string, AnalysisResult>;
  /** Why each list that has been tried in vain could not be analysed. */
  readonly failures: Map<string, string>;
}

function byList(results: readonly AnalysisResult[]): Pick<Outcome, 'lists' | 'failures'> {
  const lists = new Map(results.map((result) => [result.input.list ?? '', result]));
  return { lists, failures: new Map() };
}

/** The results of the file's lists so far, in the file's order. */
export function listResults({ result, lists }: Outcome): Map<string, AnalysisResult> {
  const done = result.input.lists.filter((list) => lists.has(list));
  return new Map(done.map((list) => [list, lists.get(list) as AnalysisResult]));
}

/** The lists of the file that have not been tried yet. */
export function listsLeft({ result, lists, failures }: Outcome): string[] {
  return result.input.lists.filter((list) => !lists.has(list) && !failures.has(list));
}

/** Analyses those lists as the first was, and calls `onEach` after each. */
export async function analyseListsLeft(
  outcome: Outcome,
  engine: Engine,
  controls: Controls,
  onEach?: () => void,
): Promise<void> {
  const { request, result, lists, failures } = outcome;
  for (const list of listsLeft(outcome)) {
    try {
      lists.set(
        list,
        await engine.analyze({ ...request, list, seed: result.options.seed }, controls),
      );
    } catch (error) {
      // Any other failure is not the list's, and it can be tried again.
      if (!(error instanceof ModsiftError && ['file', 'input', 'limit'].includes(error.kind)))
        throw error;
      failures.set(list, error.message);
    }
    onEach?.();
  }
}

/** Unless told, the engine analyses every list of a file before it answers. */
function oneList(request: Request): Request {
  return { ...request, list: request.list ?? null };
}

export function isSaved({ name }: File): boolean {
  return /\.modsift$/i.test(name);
}

type Host = ReactiveControllerHost & Element;

/** The state of the main job. Only the newest request's results are ever taken. */
export class Analysis {
  request: Request = {};
  /** It may be that of an earlier request, so a failed or cancelled run loses nothing. */
  outcome?: Outcome;
  /** The last outcome that finished, which a run that is cancelled midway leaves to go back to. */
  private settled?: Outcome;
  /** The outcome that the user last saved, or opened from a file. */
  saved?: Outcome;
  readonly job: Job;
  private starting?: Promise<Engine>;

  /** `openElsewhere` takes the saved analyses that are not of the main job. */
  constructor(
    private readonly host: Host,
    private readonly openElsewhere: (kind: string, file: File) => void,
  ) {
    this.job = new Job(host);
    host.addController({ hostDisconnected: () => this.release() });
  }

  readonly engine = (): Promise<Engine> => {
    // Nothing would close an engine that started after the element was removed.
    if (!this.host.isConnected) return Promise.reject(new Error('The analyzer is not in a page.'));
    this.starting ??= createEngine().catch((error: unknown) => {
      this.starting = undefined;
      throw error;
    });
    return this.starting;
  };

  /**
   * Starts the engine. If the user then takes a moment over the first screen, it reads and slices
   * the default data, which it keeps. A failure shows when the first run tries again.
   */
  prepare(): void {
    const untouched = this.request;
    const rehearsal = { scores: catalogue.examples[0]?.name, permutations: 0 };
    const rehearse = async (engine: Engine) => {
      await new Promise((resolve) => setTimeout(resolve, REHEARSAL_DELAY));
      if (this.request === untouched && !this.job.running) await engine.analyze(rehearsal);
    };
    this.engineFor(rehearsal)
      .then(rehearse)
      .catch(() => undefined);
  }

  /** The request's built-in data download while the engine starts. */
  private engineFor(request: Request): Promise<Engine> {
    const engine = this.engine();
    void Promise.allSettled(packsFor('analyze', request).map((name) => loadPack(name)));
    return engine;
  }

  /** The outcome, if it answers the request as it now stands. */
  get current(): Outcome | undefined {
    return this.outcome?.request === this.request ? this.outcome : undefined;
  }

  /** Whether `revert` would change anything. */
  get canRevert(): boolean {
    return !this.current || (this.settled !== undefined && this.settled !== this.current);
  }

  get unsaved(): boolean {
    return this.outcome !== undefined && this.outcome !== this.saved;
  }

  /** Changes options without running. */
  set(changes: Request): void {
    this.job.cancel();
    this.request = changed(
      this.request,
      'scores' in changes ? { ...OF_ONE_FILE, ...changes } : changes,
    );
  }

  /** Changes options, and runs if there are scores. */
  async change(changes: Request): Promise<void> {
    this.set(changes);
    if (this.request.scores)
      await this.compute((engine, listeners) => engine.analyze(oneList(this.request), listeners));
  }

  /** Opens a saved analysis, or analyses any other file as scores. */
  take(file: File): Promise<void> {
    return isSaved(file) ? this.open(file) : this.change({ scores: file });
  }

  /** Carries the last run on to so many permutations in all. */
  async extend(permutations: number): Promise<void> {
    const last = this.request;
    this.set({ permutations });
    await this.compute((engine, listeners) =>
      engine.extend(oneList(last), permutations, listeners),
    );
  }

  /** Shows a saved analysis. */
  async open(file: File): Promise<void> {
    await this.attempt(async (signal) => {
      const engine = await this.engine();
      const { kind, request, results } = await engine.open(file);
      const [result] = results;
      signal.throwIfAborted();
      if (!result) return this.openElsewhere(kind, file);
      const words = await engine.describe(result);
      signal.throwIfAborted();
      this.request = request;
      this.saved = { request, result, words, finished: true, ...byList(results) };
      this.settle(this.saved);
    });
  }

  /** Gives up the request as it stands for the last that finished, or else that gave a result. */
  revert(): void {
    this.job.cancel();
    this.outcome = this.settled ?? this.outcome;
    this.request =
      this.outcome?.request ?? changed(this.request, { ...OF_ONE_FILE, scores: undefined });
  }

  /** Does work whose failure the user and the host page should hear of. */
  async attempt(
    work: (signal: AbortSignal, listeners: Listeners<AnalysisResult>) => Promise<void>,
  ): Promise<void> {
    await this.job.run((controls) =>
      work(controls.signal, controls).catch((error: unknown) => {
        if (!controls.signal.aborted) this.announce('modsift-error', error);
        throw error;
      }),
    );
  }

  private compute(
    call: (engine: Engine, listeners: Listeners<AnalysisResult>) => Promise<AnalysisResult>,
  ) {
    const { request } = this;
    return this.attempt(async (signal, listeners) => {
      const onResult = (result: AnalysisResult) => {
        if (signal.aborted) return;
        this.outcome = { request, result, finished: false, ...byList([]) };
        this.host.requestUpdate();
      };
      const engine = await this.engineFor(request);
      const result = await call(engine, { ...listeners, onResult });
      const words = await engine.describe(result);
      signal.throwIfAborted();
      this.settle({ request, result, words, finished: true, ...byList([result]) });
    });
  }

  private settle(outcome: Outcome): void {
    this.settled = this.outcome = outcome;
    this.announce('modsift-result', outcome.result);
  }

  private announce(name: string, detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  private release(): void {
    void this.starting?.then(
      (engine) => engine.close(),
      () => undefined,
    );
    this.starting = undefined;
  }
}
