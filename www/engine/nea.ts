import type {
  NeaFormat,
  NeaOptions,
  NeaReport,
  NetworksOptions,
  Statistic,
} from '../generated/core.js';
import { invoke, type Bridge, type Control } from './bridge.js';
import { ModsiftError } from './error.js';
import type { WithFiles } from './files.js';
import type { Method, RequestOf } from './protocol.js';
import { asFile } from './report.js';
import type { Thread } from './thread.js';

export type NeaRequest = WithFiles<NeaOptions>;
export type NetworksRequest = WithFiles<NetworksOptions>;

/**
 * A network enrichment analysis. Each matrix holds functional set `row` against altered set
 * `column` at `row * alteredSets.length + column`, with NaN for a missing value.
 */
export type NeaResult = NeaReport & { links: Uint32Array } & Record<
    'expected' | 'z' | 'chi' | 'chiP' | 'chiQ' | 'p' | 'q',
    Float64Array
  > &
  Partial<Record<Exclude<Statistic, 'links'>, Float64Array>>;

/** How a result was made. */
type Origin = ['nea', NeaRequest] | ['neaOpen', { file: Blob }];

export function neaMethods(bridge: Bridge) {
  const origins = new WeakMap<NeaResult, Origin>();
  /** A worker holds only its last result. */
  const held = new WeakMap<Thread, Origin>();

  async function hold(thread: Thread, origin: Origin, control: Control) {
    held.delete(thread);
    const result = (await invoke(thread, origin[0], origin[1], control)) as NeaResult;
    held.set(thread, origin);
    return result;
  }

  function make(origin: Origin, control: Control) {
    return bridge.run(control, async ({ leader }, signal) => {
      const result = await hold(leader, origin, { ...control, signal });
      // A seed that was drawn at random must not be drawn again.
      if (origin[0] === 'nea') origin[1] = { ...origin[1], seed: result.options.seed ?? 1 };
      origins.set(result, origin);
      return result;
    });
  }

  /** Asks about a result, which is first made again if a later one has replaced it. */
  function ask<M extends Method>(
    result: NeaResult,
    method: M,
    request: (origin: Origin) => WithFiles<RequestOf<M>>,
    control: Control,
  ) {
    return bridge.run(control, async ({ leader }, signal) => {
      const origin = origins.get(result);
      if (!origin) throw new ModsiftError('usage', 'this is not a result of this engine');
      if (held.get(leader) !== origin) await hold(leader, origin, { ...control, signal });
      return invoke(leader, method, request(origin), { ...control, signal });
    });
  }

  return {
    /** Scores altered sets against functional sets by the network's links between them. */
    nea: (request: NeaRequest, control: Control = {}) => make(['nea', { ...request }], control),

    /** Opens a network enrichment analysis that was saved. */
    neaOpen: (file: Blob, control: Control = {}) => make(['neaOpen', { file }], control),

    /** The genes and links behind one cell. */
    neaCell: (result: NeaResult, row: number, column: number, control: Control = {}) =>
      ask(result, 'neaCell', () => ({ row, column }), control),

    /** Clusters the `rows` functional sets that are most often significant, and the altered sets. */
    neaCluster: (result: NeaResult, rows: number, control: Control = {}) =>
      ask(result, 'neaCluster', () => ({ rows }), control),

    /** One matrix as tab-separated text, or `zip`, `xlsx`, `gmt` or `saved`. */
    async neaExport(result: NeaResult, format: NeaFormat, control: Control = {}): Promise<File> {
      // The request comes along for its files, which a saved analysis includes.
      const request = ([, given]: Origin) => ({ given, format });
      const [method, given] = origins.get(result) ?? [];
      if (format === 'saved' && method === 'neaOpen') return new File([given.file], 'nea.modsift');
      return asFile(await ask(result, 'neaExport', request, control));
    },

    /** Benchmarks networks on known gene sets, and describes their topology. */
    networks: (request: NetworksRequest, control?: Control) =>
      bridge.call('networks', request, control),
  };
}
