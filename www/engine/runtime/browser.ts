// What a served page and the single file have in common.

import source from '../../generated/worker-browser.js?source';
import type { Report } from '../protocol.js';
import type { Runtime } from './runtime.js';

let script: string | undefined;

export const browser = {
  cores: () => navigator.hardwareConcurrency,
  sharesMemory: () => globalThis.crossOriginIsolated,
  readable: (blob) => Promise.resolve(blob),
  spawn(listener) {
    // A worker made from a Blob inherits the page's Content-Security-Policy, and may be started
    // by a script from another origin. It is classic because file:// refuses module workers.
    script ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const worker = new Worker(script, { name: 'modsift' });
    worker.onmessage = ({ data }: MessageEvent<Report>) => listener(data);
    worker.onmessageerror = () =>
      listener({ type: 'crashed', message: 'a message was unreadable' });
    worker.onerror = (event) => {
      event.preventDefault();
      const refused =
        "a worker did not start; the page's security policy must allow worker-src blob:";
      listener({ type: 'crashed', message: event.message || refused });
    };
    return {
      post: (order, transfer) => worker.postMessage(order, transfer),
      terminate: () => worker.terminate(),
    };
  },
} satisfies Partial<Runtime>;
