// Serves dist/ on the port named by PORT, or else on 8080 or any that is free.

import { serve } from './server.js';

const { PORT } = process.env;
const { url } = await (PORT
  ? serve('dist', { port: Number(PORT) })
  : serve('dist', { port: 8080 }).catch(() => serve('dist')));
console.log(`modsift is at ${url}`);
