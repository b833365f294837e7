// What every script needs to find and run other programs.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

/** The checkout. Scripts work from here, wherever they were started. */
export const root = path.resolve(import.meta.dirname, '..');
process.chdir(root);

/**
 * Ends the script with a message for the user.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * Runs a program in the terminal, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] Added to the environment.
 */
export function attempt(program, args, env) {
  // Progress goes to standard error, so that `npm pack --json` stays JSON.
  const { status } = spawnSync(program, args, {
    stdio: [0, 2, 2],
    env: { ...process.env, ...env },
  });
  return status === 0;
}

/**
 * Runs a program in the terminal, and ends the script if it fails.
 * @param {Parameters<typeof attempt>} command
 */
export function run(...command) {
  if (!attempt(...command)) fail(`Failed: ${command[0]} ${command[1].join(' ')}`);
}

/**
 * What a program prints, or nothing if it is absent or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names
    .flatMap((name) => folders.map((folder) => path.join(folder, name + suffix)))
    .find((file) => existsSync(file));
}

/**
 * Runs npm itself, which on Windows is not a program but a script.
 * @param {string[]} args
 */
export function npm(...args) {
  const script = process.env.npm_execpath;
  if (script) run(process.execPath, [script, ...args]);
  else run('npm', args);
}

/**
 * Runs a script of an installed package.
 * @param {string} script Its path under node_modules.
 * @param {string[]} args
 */
export function tool(script, ...args) {
  run(process.execPath, [path.join('node_modules', script), ...args]);
}
