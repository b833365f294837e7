/** What the page calls the methods. */
import type { Method } from '../../engine/index.js';

/** The methods on offer, the quickest first. */
const NAMES = {
  domino: 'DOMINO',
  consensus: 'Consensus',
  preprint: 'DOMINO 2020',
  netbox: 'NetBox',
  kpm: 'KPM',
  bionet: 'BioNet',
  hotnet2: 'HotNet2',
  'jam-annealing': 'jAM annealing',
  'jam-greedy': 'jAM greedy',
} satisfies Partial<Record<Method, string>>;

export const METHODS = Object.keys(NAMES) as Method[];

export function nameOf(method: Method): string {
  return (NAMES as Partial<Record<Method, string>>)[method] ?? method;
}
