// Redraws docs/images from synthetic data: `npm run figures`, or `npm run figures -- morphology` for one page.
import { readdirSync } from 'node:fs';

const chosen = process.argv.slice(2).map((page) => `${page}.ts`);
const pages = chosen.length > 0 ? chosen : readdirSync(new URL('pages', import.meta.url));
for (const page of pages) await import(`./pages/${page}`);
