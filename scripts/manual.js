// Builds README.md, docs/ and the API reference into dist/docs with TypeDoc, whose pages work
// from any sub-path. The manual embeds the analyzer as any other site would.

import { Application, JSX } from 'typedoc';

import { policy } from './pages.js';
import { fail } from './shell.js';

const POLICY = policy(
  // TypeDoc sets the theme in an inline script.
  "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'",
  'worker-src blob:',
  "connect-src 'self'",
).replace(/(style|img)-src/g, "$& 'self'");

export async function writeManual() {
  const typedoc = await Application.bootstrap({
    name: 'modsift',
    entryPoints: ['www/modsift.ts'],
    tsconfig: 'www/tsconfig.types.json',
    readme: 'README.md',
    projectDocuments: ['docs/*.md'],
    highlightLanguages: [
      'bash',
      'console',
      'css',
      'html',
      'js',
      'json',
      'jsonc',
      'nginx',
      'apache',
      'python',
      'r',
      'rust',
      'rst',
      'markdown',
      'toml',
      'ts',
      'yaml',
    ],
    disableSources: true,
    excludeExternals: true,
    hideGenerator: true,
    skipErrorChecking: true,
    validation: { notExported: false },
    logLevel: 'Warn',
  });

  typedoc.renderer.hooks.on('head.begin', () =>
    JSX.createElement('meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY }),
  );
  typedoc.renderer.hooks.on('body.end', (context) =>
    JSX.createElement('script', { type: 'module', src: context.relativeURL('../modsift.js') }),
  );

  const project = await typedoc.convert();
  if (project) await typedoc.generateDocs(project, 'dist/docs');
  if (!project || typedoc.logger.hasErrors()) fail('The manual could not be built.');
}
