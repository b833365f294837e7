// npm runs this before it packs the package, and when it installs it from git. It also does so
// on `npm install` in a checkout, where nobody has asked for a build.

import { root } from './shell.js';

const { npm_command: command = '', INIT_CWD: startedIn = root } = process.env;
if (['pack', 'publish'].includes(command) || !startedIn.startsWith(root))
  await import('./build.js');
