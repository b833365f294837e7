// A result's words and files, which Rust writes, and saved analyses.

import type { AnalysisResult, AnalyzeOptions, Drawing, ExportName } from '../generated/core.js';
import type { Bridge, Control } from './bridge.js';
import type { WithFiles } from './files.js';

/** A result, with drawings for its report. */
export interface Exported {
  result: AnalysisResult;
  figures?: readonly (Omit<Drawing, 'png'> & { png?: Blob | undefined })[] | undefined;
}

/** The request that gave the results. A result only names the user's files; this holds them. */
export interface Source {
  request?: WithFiles<Partial<AnalyzeOptions>> | undefined;
}

/** What a saved file holds. */
export interface Opened {
  /** `analysis` for the results of `analyze`. Other kinds have no `results` here. */
  kind: string;
  /** The options, with the user's files in place. */
  request: WithFiles<AnalyzeOptions>;
  /** One for each list. */
  results: AnalysisResult[];
}

/** A file that Rust has written. */
export function asFile({ name, bytes }: { name: string; bytes: Uint8Array<ArrayBuffer> }): File {
  return new File([bytes], name);
}

function encoded({ result, figures = [] }: Exported) {
  return { result: JSON.stringify(result), figures: [...figures] };
}

export function reportMethods(bridge: Bridge) {
  // In each call `request` comes first, so that its files get the names that the results record.
  return {
    /** The summary's sentences, the methods paragraph and the command that repeats the run. */
    describe: (result: AnalysisResult, control?: Control) =>
      bridge.aside.call('describe', encoded({ result }), control),

    /** One of the files that `modsift analyze` writes. */
    async exportFile(name: ExportName, given: Exported & Source, control?: Control) {
      const call = { request: given.request, name, analysis: encoded(given) };
      return asFile(await bridge.aside.call('exportFile', call, control));
    },

    /** All of those files and the drawings, with a folder for each list if there are several. */
    async exportZip(given: { analyses: readonly Exported[] } & Source, control?: Control) {
      const call = { request: given.request, analyses: given.analyses.map(encoded) };
      return asFile(await bridge.aside.call('exportZip', call, control));
    },

    /** One file with the inputs, options and results, for `open`. */
    async save(given: { results: readonly AnalysisResult[] } & Source, control?: Control) {
      const analyses = given.results.map((result) => encoded({ result }));
      const call = { request: given.request, analyses };
      return asFile(await bridge.aside.call('saveAnalysis', call, control));
    },

    /** Reads a file from `save` or from the command line, of this release or an earlier one. */
    async open(file: Blob, control?: Control): Promise<Opened> {
      const { kind, options, inputs, results } = await bridge.aside.call(
        'openSaved',
        { file },
        control,
      );
      const files = new Map<unknown, File>(inputs.map((input) => [input.name, asFile(input)]));
      const restored = (value: unknown): unknown =>
        Array.isArray(value) ? value.map(restored) : (files.get(value) ?? value);
      const request = Object.entries(options).map(([name, value]) => [name, restored(value)]);
      return { kind, request: Object.fromEntries(request) as Opened['request'], results };
    },
  };
}
