// The HTML around the application.

import { readFileSync, writeFileSync } from 'node:fs';

/**
 * A policy that allows nothing but what is listed. Workers inherit it.
 * @param {string[]} own
 */
function policy(...own) {
  return [
    "default-src 'none'",
    ...own,
    // Cytoscape and Plot write style elements, which under this policy can load nothing.
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** @param {Record<string, string>} parts */
function page(parts) {
  return readFileSync('www/index.html', 'utf8').replace(
    /{{(\w+)}}/g,
    (_, name) => parts[name] ?? '',
  );
}

export function writeServedPage() {
  const html = page({
    policy: policy(
      "script-src 'self' 'wasm-unsafe-eval'",
      "worker-src 'self' blob:",
      "connect-src 'self'",
    ),
    scripts: '<script type="module" src="modsift.js"></script>',
  });
  writeFileSync('dist/index.html', html);
}
