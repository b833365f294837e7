/** How the view words a time. */
import { count, rounded } from '../shared/format.js';

/** "0.4 s", "12 s", "3 min" or "1.5 h" */
export function duration(seconds: number): string {
  if (seconds >= 5400) return `${rounded(seconds / 3600)} h`;
  if (seconds >= 90) return `${count(seconds / 60)} min`;
  return `${seconds >= 10 ? count(seconds) : Math.max(seconds, 0.1).toFixed(1)} s`;
}

/** An estimate, which is too rough for fractions of a second. */
export function about(least: number, most: number): string {
  const [from, to] = [least, most].map((time) =>
    time < 10 ? `${Math.ceil(time)} s` : duration(time),
  );
  return from === to ? `about ${to}` : `${from} to ${to}`;
}
