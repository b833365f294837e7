// The pace of reading, on generated files shaped like a full STRING download, an all-species
// gene2go and a DESeq2 table, each also at a tenth of its size. The first two are timed as whole
// runs. A table is too small for that, so it is read by an engine that has its network already.

import { createWriteStream, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';

import { median, rounded } from './harness.mjs';

const GENES = 19_700;
const TERMS = 2000;
const REPEATS = 9;

/** @param {number} row Its number becomes a well-mixed one below 2³². */
function mixed(row) {
  const product = Math.imul(row ^ (row >>> 15), 0x9e3779b1);
  return Math.imul(product ^ (product >>> 13), 0x85ebca6b) >>> 0;
}

/** @param {number} gene */
const protein = (gene) => `9606.ENSP${String(gene).padStart(11, '0')}`;
/** @param {number} term */
const go = (term) => `GO:${String(term).padStart(7, '0')}`;
/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @typedef {{ rows: number, header: string, line: (row: number) => string }} Shape */
/** @typedef {import('./harness.mjs').Bench} Bench */

/** @type {Record<string, Shape>} */
const SHAPES = {
  'protein.links': {
    rows: 13_000_000,
    header: 'protein1 protein2 combined_score',
    line(row) {
      const score = 150 + Math.floor(850 * (mixed(~row) / 2 ** 32) ** 12);
      return `${protein(Math.floor(row / 660))} ${protein(mixed(row) % GENES)} ${score}`;
    },
  },
  gene2go: {
    rows: 20_000_000,
    header: '#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory',
    line(row) {
      const [taxon, term] = [9604 + Math.floor(row / 400_000), mixed(row) % TERMS];
      const rest = `IEA\tinvolved_in\tregulation of process number ${term}\t-\tProcess`;
      return `${taxon}\t${Math.floor(row / 20) % GENES}\t${go(term)}\t${rest}`;
    },
  },
};

/** @type {Shape} */
const TABLE = {
  rows: 600_000,
  header: '"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"',
  line(row) {
    // A step that is prime to the number of rows visits each identifier once, out of order.
    const gene = `"ENSG${String((row * 7919) % 600_000).padStart(11, '0')}"`;
    return [gene, ...range(6).map((i) => mixed(6 * row + i) / 2 ** 32)].join();
  },
};

/**
 * Writes a gzipped file, and returns its size as text.
 * @param {string} path
 * @param {Shape} shape
 * @param {number} rows
 */
async function generate(path, { header, line }, rows) {
  let bytes = 0;
  function* chunks() {
    yield `${header}\n`;
    for (let start = 0; start < rows; start += 10_000) {
      const chunk = range(10_000).reduce((text, row) => `${text}${line(start + row)}\n`, '');
      bytes += chunk.length;
      yield chunk;
    }
  }
  await pipeline(chunks, createGzip({ level: 3 }), createWriteStream(path));
  return bytes;
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {{ bytes: number, native: number, browser: number, memory: number }} measured
 */
function report(bench, name, { bytes, native, browser, memory }) {
  const work = `Reading ${name}, ${rounded(bytes / 1e6)} MB of text, gzipped`;
  const pace = (/** @type {number} */ ms) => `${rounded(bytes / ms / 1000)} MB/s`;
  bench.report(`${work}, native: ${pace(native)}`, native, { target: '100 MB/s' });
  const used = `${rounded(memory / 1e6)} MB of memory`;
  bench.report(`${work}, Chromium: ${pace(browser)}, ${used}`, browser, { target: '50 MB/s' });
}

/** @param {Bench} bench */
async function tables(bench) {
  const scores = bench.scratch('table.csv.gz');
  for (const rows of [TABLE.rows / 10, TABLE.rows]) {
    const bytes = await generate(scores, TABLE, rows);
    const [native] = bench.cargoBench('reading', [`${REPEATS}`, 'string', scores]);
    const { times, memory } = await bench.inChromium(
      { scores },
      async ({ modsift, files, argument: repeats }) => {
        const engine = await modsift.createEngine();
        await engine.preview({ scores: new File(['TP53'], 'list.txt') });
        const times = [];
        while (times.length < repeats) {
          const start = performance.now();
          // A preview reads and matches every row, as an analysis does.
          const { problem } = await engine.preview(files);
          if (problem) throw new Error(problem);
          times.push(performance.now() - start);
        }
        return { times, memory: await engine.memoryBytes() };
      },
      REPEATS,
    );
    report(bench, 'a result table', { bytes, native, browser: median(times), memory });
  }
}

/** @param {Bench} bench */
async function downloads(bench) {
  /** @type {(name: string, lines: string[]) => string} */
  const write = (name, lines) => {
    writeFileSync(bench.scratch(name), lines.join('\n'));
    return bench.scratch(name);
  };
  const network = write(
    'chain.txt',
    range(999).map((gene) => `${gene}\t${gene + 1}`),
  );
  const symbols = range(GENES).map((gene) => `${protein(gene)}\t${gene}`);
  const proteinInfo = write('protein.info', ['#string_protein_id\tpreferred_name', ...symbols]);
  const stanzas = range(TERMS).map((term) => `[Term]\nid: ${go(term)}\nname: term`);
  const ontology = write('go.obo', stanzas);
  const list = write('list.txt', ['gene', '1', '20', '300']);

  const file = bench.scratch('generated.gz');
  /** @type {Record<string, { files: Record<string, string>, options: object }>} */
  const requests = {
    'protein.links': {
      files: { scores: list, network: file, proteinInfo },
      options: { minEdgeScore: 990, geneSets: 'none' },
    },
    gene2go: {
      files: { scores: list, network, geneSets: file, ontology },
      options: { species: 'human' },
    },
  };

  const binary = bench.binary;
  for (const [name, shape] of Object.entries(SHAPES)) {
    const { files = {}, options: own } = requests[name] ?? {};
    const options = { ...own, permutations: 0, stabilitySlicings: 0 };
    const { scores, ...named } = /** @type {Record<string, string>} */ ({ ...files, ...options });
    const flags = Object.entries(named).map(
      ([option, value]) => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}=${value}`,
    );
    for (const rows of [shape.rows / 10, shape.rows]) {
      const bytes = await generate(file, shape, rows);
      const out = `--out=${bench.scratch(`${name}-${rows}`)}`;
      const native = bench.time(binary, ['analyze', scores ?? '', out, ...flags]);
      const browser = await bench.inChromium(
        files,
        async ({ modsift, files, argument }) => {
          const engine = await modsift.createEngine();
          const start = performance.now();
          await engine.analyze({ ...files, ...argument });
          return { ms: performance.now() - start, memory: await engine.memoryBytes() };
        },
        options,
      );
      report(bench, name, {
        bytes,
        native: native.ms,
        browser: browser.ms,
        memory: browser.memory,
      });
    }
  }
}

/** @param {Bench} bench */
export default async function (bench) {
  await tables(bench);
  await downloads(bench);
}
