// Fails unless 5,000 frames through each pipeline leave memory flat. Run it with `node --expose-gc --import tsx`.
import { crop, resize, type ImageInput, type Pipeline } from 'orchard-vision';
import { loadDragonFruitPipeline, loadLitchiPipeline, readImage } from 'orchard-vision/node';

const FRAMES = 5000;
const SETTLING_FRAMES = 1000;
/** One small mask kept for each frame would pass these. */
const MAX_GROWTH_MB = { held: 3, resident: 40 };

// Small inputs keep this quick. A leak grows with the frames, whatever their size.
const card = { input: { width: 128, height: 128 } };
const sessionOptions = { intraOpNumThreads: 1 };

function megabytes(): typeof MAX_GROWTH_MB {
  if (!gc) throw new Error('Run node with --expose-gc');
  // Array buffers are freed one collection late.
  gc();
  gc();
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  return { held: (heapUsed + arrayBuffers) / 1e6, resident: rss / 1e6 };
}

async function check<Result>(
  name: string,
  pipeline: Pipeline<Result>,
  frame: ImageInput,
  count: (result: Result) => number,
) {
  // One signal for every run, as a robot's stop button is.
  const { signal } = new AbortController();
  let before = megabytes();
  let found = 0;
  for (let i = 1; i <= FRAMES; i++) {
    found += count(await pipeline.run(frame, { signal }));
    if (i === SETTLING_FRAMES) before = megabytes();
  }
  const after = megabytes();
  await pipeline.dispose();
  if (found < FRAMES) throw new Error(`${name}: nothing was found, so not every stage ran`);
  for (const kind of ['held', 'resident'] as const) {
    console.log(
      `${name}: ${kind} memory went from ${before[kind].toFixed(1)} to ${after[kind].toFixed(1)} MB`,
    );
    if (after[kind] - before[kind] > MAX_GROWTH_MB[kind]) process.exitCode = 1;
  }
}

/** The surroundings of a point of a bundled scene, as a small frame. */
function around(scene: ImageInput, { x, y }: { x: number; y: number }): ImageInput {
  return resize(
    crop(scene, { x1: x - 128, y1: y - 96, x2: x + 128, y2: y + 160 }, { fill: 114 }),
    card.input,
  );
}

const litchiScene = await readImage('examples/scenes/litchi.jpg');
const dragonScene = await readImage('examples/scenes/dragon-fruit.jpg');
const finders = [await loadLitchiPipeline(), await loadDragonFruitPipeline()] as const;
const [{ point }] = (await finders[0].run(litchiScene)).cuts;
const [{ center }] = (await finders[1].run(dragonScene)).fruit.filter(({ posture }) => posture === 'side');
await Promise.all(finders.map((pipeline) => pipeline.dispose()));

await check(
  'litchi',
  await loadLitchiPipeline({ segmenter: { card }, sessionOptions }),
  around(litchiScene, point),
  ({ graph }) => graph.edges.length,
);
await check(
  'dragon fruit',
  await loadDragonFruitPipeline({ detector: { card }, sessionOptions }),
  around(dragonScene, center),
  ({ fruit }) => fruit.filter(({ posture }) => posture === 'side').length,
);
