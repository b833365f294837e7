// Serves dist/ on the port named by PORT, or else on 8080 or any that is free.

import { EMBEDDABLE, ISOLATION, serve } from './server.js';

const headers = { ...ISOLATION, ...EMBEDDABLE };
const { PORT } = process.env;
const { url } = await serve('dist', { headers, port: Number(PORT ?? 8080) }).catch((cause) => {
  if (PORT) throw cause;
  return serve('dist', { headers });
});
console.log(`modsift is at ${url}`);
