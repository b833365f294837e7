import type { Order, Report } from '../protocol.js';

/** What differs between a served page, the single file and Node. The build chooses `#runtime`. */
export interface Runtime {
  /** How many threads the machine runs at once. */
  cores(): number;
  /** Whether workers can share memory. */
  sharesMemory(): boolean;
  compile(): Promise<WebAssembly.Module>;
  /** One file of built-in data. */
  pack(name: string): Promise<Uint8Array>;
  /** A Blob in the form in which a worker can read it without waiting. */
  readable(blob: Blob): Promise<Blob | Uint8Array>;
  spawn(listener: (report: Report) => void): Port;
}

export interface Port {
  post(order: Order, transfer: ArrayBuffer[]): void;
  /** Whether an answer is awaited, which in Node keeps the process alive. */
  setAwaited?(awaited: boolean): void;
  terminate(): void;
}
