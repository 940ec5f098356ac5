import { checkChoice, checkOptions } from '../../core/checks.js';
import { imagePixels } from '../../core/pixels.js';
import type { ImageInput } from '../../core/types.js';
import { checkStage } from '../stage-checks.js';
import { endsByAppearance } from './ends-by-appearance.js';
import { endsByPatches } from './ends-by-patches.js';
import { findFruit, type Found } from './find-fruit.js';
import { segmentBodies } from './segment-bodies.js';
import { sideFruit } from './side-fruit.js';
import type { DragonFruit, DragonFruitOptions, DragonFruitResult, DragonFruitStages } from './types.js';

/**
 * Finds the dragon fruit in a photo. One that points at the camera gets its centre; one seen from the side also
 * gets its mask, ellipse, head, root and direction of growth, or the reason why its ends could not be found.
 */
export async function detectDragonFruit(
  image: ImageInput,
  stages: DragonFruitStages,
  options: DragonFruitOptions = {},
): Promise<DragonFruitResult> {
  const { method = 'default', dropDecoys = true, signal } = checkOptions(options);
  const photo = imagePixels('image', image);
  checkChoice('method', method, ['default', 'paper']);
  checkChoice('dropDecoys', dropDecoys, [true, false]);
  const detector = checkStage('detector', stages?.detector);
  const segmenter = checkStage('segmenter', stages.segmenter);
  signal?.throwIfAborted();

  const found = await findFruit(photo, detector, { signal });
  const decoy = dropDecoys ? (segmenter.classes?.indexOf('decoy') ?? -1) : -1;
  // A front fruit needs no mask, but a segmenter that knows decoys may overrule it.
  const isSegmented = ({ posture }: Found): boolean => posture === 'side' || decoy >= 0;
  const segmented = await segmentBodies(photo, found.filter(isSegmented), segmenter, decoy, { signal });
  const bodies = segmented.filter((body) => body.found.posture === 'side');
  const ends =
    method === 'default' && bodies.every((body) => body.keypoints)
      ? bodies.map(endsByAppearance)
      : await endsByPatches(photo, bodies, checkStage('classifier', stages.classifier), { signal });

  const fruit: DragonFruit[] = bodies.map((body, i) => sideFruit(body, ends[i]));
  for (const one of [...segmented.map((body) => body.found), ...found.filter((one) => !isSegmented(one))]) {
    if (one.posture === 'front') fruit.push({ ...one, posture: 'front' });
  }
  return { fruit: fruit.sort((a, b) => b.score - a.score) };
}
