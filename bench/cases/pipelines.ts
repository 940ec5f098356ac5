// PAPER_NETWORK names the yardstick's file: `orchard-train export --network deeplab-drn-ca --out FILE`.
import * as vision from 'orchard-vision';
import type { ModelLoader, Session, Tensors } from 'orchard-vision';
import { loadDragonFruitPipeline, loadLitchiPipeline, loadModel, readImage } from 'orchard-vision/node';
import sharp from 'sharp';
import type { Case, Context, Peer } from '../harness/case.js';

const FRUIT = 10;

async function open(file: string, { defer }: Context): Promise<Session> {
  const session = await loadModel(file);
  defer(session.dispose);
  return session;
}

/** A session that runs its model once, and from then on gives that answer at no cost. */
function replayed(session: Session): Session {
  let answer: Promise<Tensors> | undefined;
  return { ...session, run: (feeds) => (answer ??= session.run(feeds)) };
}

async function paperNetwork(context: Context): Promise<Peer[]> {
  if (!process.env.PAPER_NETWORK) return [];
  const session = await open(process.env.PAPER_NETWORK, context);
  const images = { type: 'float32', data: new Float32Array(3 * 512 * 512), dims: [1, 3, 512, 512] } as const;
  return [{ name: "the paper's network", run: () => session.run({ images }) }];
}

async function litchi(loader: ModelLoader): Promise<() => unknown> {
  const frame = await readImage(await sharp('examples/scenes/litchi.jpg').resize(512, 512).png().toBuffer());
  const pipeline = await loadLitchiPipeline({ loader });
  if ((await pipeline.run(frame)).cuts.length === 0) throw new Error('The frame has no cut');
  return () => pipeline.run(frame);
}

async function dragonFruit(loader: ModelLoader): Promise<() => unknown> {
  const quarter = sharp('examples/scenes/dragon-fruit.jpg').resize(960, 540, { fit: 'fill' });
  const four = quarter.extend({ right: 960, bottom: 540, extendWith: 'mirror' });
  const frame = await readImage(await four.png().toBuffer());
  const session = await loader.openStarter('dragon-fruit-detector');
  const detect = vision.createDetector(session, { output: { scoreThreshold: 0.1 } });
  const detector: vision.Detector = async (image) =>
    vision
      .nms(await detect(image), { classAware: false, metric: 'ios', maxDetections: FRUIT })
      // Side fruit cost the most.
      .map((object) => ({ ...object, classId: 0 }));
  const pipeline = await loadDragonFruitPipeline({ loader, detector });
  if ((await pipeline.run(frame)).fruit.length !== FRUIT) throw new Error(`The frame needs ${FRUIT} fruit`);
  return () => pipeline.run(frame);
}

const PIPELINES = [
  { name: 'litchi', input: '512×512', prepare: litchi },
  { name: 'dragon fruit', input: '1920×1080, ten fruit', prepare: dragonFruit },
];

export default PIPELINES.flatMap(({ name, input, prepare }) =>
  [true, false].map((withNetworks): Case => ({
    operation: withNetworks ? `${name} pipeline` : `${name}, outside the networks`,
    input,
    async setUp(context) {
      const load = (file: unknown) => open(String(file), context).then(withNetworks ? undefined : replayed);
      const run = await prepare({ open: load, openStarter: (model) => load(`models/${model}.onnx`) });
      // A frame is too long for the harness's few samples to bring the compiler up to speed.
      for (let frame = 0; frame < 20; frame++) await run();
      return { run, peers: await paperNetwork(context) };
    },
  })),
);
