import ndarray from 'ndarray';
import { loadLitchiPipeline, readImage } from 'orchard-vision/node';
import type { Mask } from 'orchard-vision';
import type { Case } from '../harness/case.js';
import { MAIN_CONTESTS } from '../support/mask-contests.js';

const BRANCH = 1;

/** The branches that the starter model finds in the bundled scene. */
async function predictBranches(): Promise<Mask> {
  const pipeline = await loadLitchiPipeline();
  const { mask } = await pipeline.run(await readImage('examples/scenes/litchi.jpg'));
  await pipeline.dispose();
  return ndarray(
    mask.data.map((label) => Number(label === BRANCH)),
    mask.shape,
  );
}

let predicted: Promise<Mask> | undefined;

export default Object.entries(MAIN_CONTESTS).map(([operation, contest]): Case => ({
  operation,
  input: 'predicted branches',
  async setUp(context) {
    const mask = await (predicted ??= predictBranches());
    return contest(context, mask, mask);
  },
}));
