// The bundles. scripts/build.js first writes what they import from www/generated.

import path from 'node:path';

import { EsbuildPlugin } from 'esbuild-loader';
import webpack from 'webpack';

const here = (/** @type {string} */ file) => path.resolve(import.meta.dirname, file);
const target = 'es2022';
const PLOTTING = ['plots', 'nea', 'compare', 'criteria'];

/**
 * @param {{ fast?: boolean }} env A fast build is not minified, and has no single file.
 * @returns {webpack.Configuration[]}
 */
export default function configure({ fast = false }) {
  /**
   * @param {string} name
   * @param {webpack.Configuration} own
   * @param {string} [runtime] The file in www/engine/runtime that `#runtime` stands for.
   * @returns {webpack.Configuration}
   */
  const bundle = (name, own, runtime = 'served') => ({
    name,
    context: import.meta.dirname,
    mode: 'production',
    target: ['web', target],
    cache: {
      type: 'filesystem',
      name: `${name}-${fast}`,
      buildDependencies: { config: [import.meta.filename] },
    },
    performance: false,
    optimization: {
      minimize: !fast,
      concatenateModules: !fast,
      // Left to choose, the plugin wraps a module in a function and drops its exports.
      minimizer: [
        new EsbuildPlugin({
          target,
          format: own.output?.module ? 'esm' : 'iife',
          legalComments: 'eof',
        }),
      ],
      // Only Plot is worth a file of its own: several lazy chunks need it.
      splitChunks: {
        cacheGroups: {
          default: false,
          defaultVendors: false,
          plot: {
            name: 'plot',
            test: /node_modules/,
            chunks: (chunk) => PLOTTING.includes(chunk.name ?? ''),
            minChunks: 2,
          },
        },
      },
    },
    resolve: {
      extensionAlias: { '.js': ['.ts', '.js'] },
      alias: { '#runtime': here(`www/engine/runtime/${runtime}.ts`) },
    },
    module: {
      rules: [
        { test: /\.ts$/, loader: 'esbuild-loader', options: { target } },
        { resourceQuery: /source/, type: 'asset/source' },
        // Left as written, so that a user's own bundler finds the files that it names.
        { test: here('www/generated/assets.ts'), parser: { url: false, importMeta: false } },
      ],
    },
    ...own,
  });

  const worker = (/** @type {'browser' | 'node'} */ place) =>
    bundle(`worker-${place}`, {
      target: [place === 'node' ? 'node' : 'webworker', target],
      entry: `./www/engine/worker/${place}.ts`,
      output: { path: here('www/generated'), filename: `worker-${place}.js` },
      plugins: [
        new webpack.NormalModuleReplacementPlugin(
          /workerHelpers\.js$/,
          here('www/engine/worker/pool.ts'),
        ),
      ],
    });

  const esModule = {
    path: here('dist'),
    module: true,
    library: { type: 'module' },
    publicPath: '',
    filename: '[name].js',
    chunkFilename: '[name].[contenthash:8].js',
  };

  const served = [
    worker('browser'),
    bundle('served', {
      output: esModule,
      dependencies: ['worker-browser'],
      entry: { modsift: './www/modsift.ts', site: './www/site/index.ts' },
    }),
    bundle('service-worker', {
      entry: './www/site/service-worker/index.ts',
      output: { path: here('www/generated'), filename: 'service-worker.js' },
    }),
    worker('node'),
    bundle(
      'node',
      {
        output: esModule,
        target: ['node20', target],
        dependencies: ['worker-node'],
        entry: { 'modsift-node': './www/engine/index.ts' },
      },
      'node',
    ),
  ];
  const singleFile = bundle(
    'single-file',
    {
      dependencies: ['worker-browser'],
      entry: './www/single-file.ts',
      output: {
        path: here('www/generated'),
        filename: 'single-file.js',
        asyncChunks: false,
        publicPath: '',
      },
    },
    'inlined',
  );
  return fast ? served : [...served, singleFile];
}
