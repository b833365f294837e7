// Code and data lie beside the script, on any origin.

import { assetUrl } from '../../generated/assets.js';
import { ModsiftError } from '../error.js';
import { browser } from './browser.js';
import type { Runtime } from './runtime.js';

async function download(name: string): Promise<Response> {
  const url = assetUrl(name);
  const problem = (reason: string) => `Could not load ${url.href}: ${reason}`;
  const response = await fetch(url, { referrerPolicy: 'no-referrer' }).catch((cause: unknown) => {
    throw new ModsiftError(
      'network',
      problem('the server cannot be reached, and this browser has kept no copy'),
      { cause },
    );
  });
  if (!response.ok) throw new ModsiftError('network', problem(`status ${response.status}`));
  return response;
}

export const runtime: Runtime = {
  ...browser,
  async compile() {
    const response = await download('core.wasm');
    // Streaming is faster and its code is cached, but it insists on a type that not all hosts send.
    return response.headers.get('Content-Type') === 'application/wasm'
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  },
  pack: async (name) => new Uint8Array(await (await download(name)).arrayBuffer()),
};
