// The script of modsift-offline.html, where the API is the global `modsift`.

import * as modsift from './modsift.js';

Object.assign(globalThis, { modsift });
