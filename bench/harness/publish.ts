import { readFile, writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { sectionsOf, type StoredRow } from './tables.js';

const RESULTS = 'bench/results.jsonl';
const PAGE = 'docs/performance.md';

/** Replaces the stored results of the files that ran, and rewrites the page's tables from all of them. */
export async function publish(fresh: StoredRow[]): Promise<void> {
  const keyOf = ({ platform, folder }: StoredRow): string => `${platform} ${folder}`;
  const replaced = new Set(fresh.map(keyOf));
  const lines = (await readFile(RESULTS, 'utf8')).split('\n').filter(Boolean);
  const kept = lines.map((line): StoredRow => JSON.parse(line)).filter((row) => !replaced.has(keyOf(row)));
  const rows = [...kept, ...fresh].sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  const shorten = (_: string, value: unknown) =>
    typeof value === 'number' ? Number(value.toPrecision(4)) : value;
  await writeFile(RESULTS, rows.map((row) => `${JSON.stringify(row, shorten)}\n`).join(''));

  const sections = sectionsOf(rows);
  const page = (await readFile(PAGE, 'utf8')).replace(
    /(<!-- bench: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start, name, end) => `${start}\n\n${sections[name]}\n\n${end}`,
  );
  await writeFile(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
}
