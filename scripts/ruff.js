// Lints the Python scripts that drive the peers, with a Ruff that needs no Python.

import { readdirSync, readFileSync } from 'node:fs';

import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

import { fail } from './shell.js';

export function lintPython() {
  const ruff = new Workspace({ lint: { select: ['E4', 'E7', 'E9', 'F'] } }, PositionEncoding.Utf16);
  const files = ['benches', 'tests']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((file) => `${folder}/${String(file)}`),
    )
    .filter((file) => file.endsWith('.py'));
  const faults = files.flatMap((file) => {
    /** @type {import('@astral-sh/ruff-wasm-nodejs').Diagnostic[]} */
    const found = ruff.check(readFileSync(file, 'utf8'));
    return found.map(({ start_location, message }) => `${file}:${start_location.row}: ${message}`);
  });
  if (faults.length > 0) fail(faults.join('\n'));
}
