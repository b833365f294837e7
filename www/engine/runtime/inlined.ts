// Code and data are elements of the single file, gzipped and in base64, and decoded when needed.

import { browser } from './browser.js';
import type { Runtime } from './runtime.js';

function unpack(name: string): Promise<ArrayBuffer> {
  const text = document.getElementById(`asset:${name}`)?.textContent;
  if (!text) throw new Error(`${name} is missing from this file; download it again`);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')),
  ).arrayBuffer();
}

export const runtime: Runtime = {
  ...browser,
  // On file://, WebKit does not let a worker read a Blob.
  readable: async (blob) =>
    navigator.vendor.startsWith('Apple') ? new Uint8Array(await blob.arrayBuffer()) : blob,
  compile: async () => WebAssembly.compile(await unpack('core.wasm')),
  pack: async (name) => new Uint8Array(await unpack(name)),
};
