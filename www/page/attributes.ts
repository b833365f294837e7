/** A host page sets any option as an attribute, spelt as on the command line. */
import { catalogue, fileOptions, options } from '../generated/metadata.js';
import type { Request } from './request.js';
import { parseOption } from './shared/options.js';

/** The attributes that say what to analyse or show. */
export const REQUEST_ATTRIBUTES = ['run', 'saved', ...options.analyze.map(({ flag }) => flag)];

const BUILT_IN = new Set(
  [...catalogue.networks, ...catalogue.geneSets, ...catalogue.examples].map(({ name }) => name),
).add('none');

/** Fetches a file that the host page names, relative to that page. */
export async function fetchFile(address: string, signal: AbortSignal): Promise<File> {
  const response = await fetch(address, { signal }).catch((cause: unknown) => {
    throw new Error(
      `${address} could not be fetched. If it is on another site, that site must allow this one to read it.`,
      { cause },
    );
  });
  if (!response.ok)
    throw new Error(`${address} could not be fetched: HTTP status ${response.status}.`);
  return new File(
    [await response.blob()],
    new URL(response.url).pathname.split('/').at(-1) ?? address,
  );
}

/** The options that these attributes of an element now give. One that was removed is undefined. */
export async function readAttributes(
  element: Element,
  names: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<Request> {
  const entries = options.analyze
    .filter(({ flag }) => names.has(flag))
    .map(async (option) => {
      const text = element.getAttribute(option.flag);
      if (text === null) return [option.name, undefined];
      const isAddress = text !== '' && fileOptions.includes(option.name) && !BUILT_IN.has(text);
      return [option.name, isAddress ? await fetchFile(text, signal) : parseOption(option, text)];
    });
  return Object.fromEntries(await Promise.all(entries)) as Request;
}
