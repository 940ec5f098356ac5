import {
  connectPipeline,
  drawDragonFruit,
  drawLitchi,
  type DragonFruitPipeline,
  type LitchiPipeline,
  type Point,
  type Runnable,
} from 'orchard-vision';

/** What the page shows of one image. `found` is offered as JSON. */
export interface Findings {
  svg: string;
  summary: string;
  rows: string[][];
  found: object;
}

interface Crop {
  sample: URL;
  columns: string[];
  /** Starts the crop's worker on first use. */
  load(): Promise<unknown>;
  analyze(image: ImageData): Promise<Findings>;
}

const cell = (point?: Point) => (point ? `${Math.round(point.x)}, ${Math.round(point.y)}` : '–');

function inWorker<Pipeline extends Runnable>(crop: string): () => Promise<Pipeline> {
  let pipeline: Promise<Pipeline> | undefined;
  const connect = () =>
    connectPipeline<Pipeline>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), crop);
  return () =>
    (pipeline ??= connect().catch((error) => {
      // The next photo tries again.
      pipeline = undefined;
      throw error;
    }));
}

const dragonFruit = inWorker<DragonFruitPipeline>('dragon-fruit');
const litchi = inWorker<LitchiPipeline>('litchi');

export const CROPS: Record<string, Crop> = {
  'dragon-fruit': {
    sample: new URL('../scenes/dragon-fruit.jpg', import.meta.url),
    columns: ['Posture', 'Score', 'Centre', 'Head', 'Root'],
    load: dragonFruit,
    async analyze(image) {
      const { fruit } = await (await dragonFruit()).run(image);
      return {
        svg: drawDragonFruit({ fruit }, image),
        summary: `${fruit.length} fruit`,
        rows: fruit.map((one) => {
          const { head, root } = one.posture === 'side' ? one : {};
          return [one.posture, one.score.toFixed(2), cell(one.center), cell(head), cell(root)];
        }),
        found: { fruit: fruit.map((one) => ({ ...one, mask: undefined })) },
      };
    },
  },
  litchi: {
    sample: new URL('../scenes/litchi.jpg', import.meta.url),
    columns: ['Cut', 'Score', 'Width'],
    load: litchi,
    async analyze(image) {
      const result = await (await litchi()).run(image);
      const { cuts } = result;
      return {
        svg: drawLitchi(result, image),
        summary: cuts.length === 1 ? '1 cut' : `${cuts.length} cuts`,
        rows: cuts.map(({ point, score, width }) => [cell(point), score.toFixed(2), width.toFixed(1)]),
        found: { cuts },
      };
    },
  },
};
