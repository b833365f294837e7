import type { RefusalKind } from '../generated/core.js';

export type ErrorKind = RefusalKind | 'network' | 'crash' | 'closed';

/** Why a call failed, in words for the user. */
export class ModsiftError extends Error {
  override name = 'ModsiftError';

  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
