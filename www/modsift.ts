// modsift.js: the engine and the element. Importing it starts nothing.

import { AnalyzerElement } from './element.js';

export * from './engine/index.js';
export type { AnalyzerElement };

// A page may include the script more than once.
if (!customElements.get('modsift-analyzer'))
  customElements.define('modsift-analyzer', AnalyzerElement);
