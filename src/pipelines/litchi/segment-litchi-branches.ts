import { checkBox, checkList, checkNumber, checkOptions } from '../../core/checks.js';
import { toNdArray } from '../../core/grid.js';
import { imagePixels } from '../../core/pixels.js';
import type { ImageInput } from '../../core/types.js';
import { skeletonGraph } from '../../morphology/graph/skeleton-graph.js';
import { checkAnswers, checkedMask, checkStage } from '../stage-checks.js';
import { hasFruitClass, litchiClassMap } from './class-map.js';
import { cleanWood } from './clean-wood.js';
import { findCuts } from './find-cuts.js';
import { fruitBelowTips, fruitInBoxes, fruitInMask } from './fruit.js';
import type { LitchiOptions, LitchiResult, LitchiStages } from './types.js';

/** Gaps in a stalk up to this share of the photo's longer side are taken for a leaf in front of it. */
const LONGEST_GAP = 0.05;

/**
 * Finds the branches of a litchi tree, their centre lines, and one cut for each cluster: on its common stalk, just
 * above the first fork.
 */
export async function segmentLitchiBranches(
  image: ImageInput,
  stages: LitchiStages,
  options: LitchiOptions = {},
): Promise<LitchiResult> {
  const { fruitBoxes, minScore = 0.2, signal } = checkOptions(options);
  const photo = imagePixels('image', image);
  const segmenter = checkStage('segmenter', stages?.segmenter);
  const detector = stages.detector && checkStage('detector', stages.detector);
  checkNumber('minScore', minScore, 0, 1);
  checkList('fruitBoxes', fruitBoxes ?? []).forEach((box, i) => checkBox(`fruitBoxes[${i}]`, box));
  signal?.throwIfAborted();

  const [segmentation] = checkAnswers('segmenter', await segmenter([photo], { signal }), 1);
  const boxes = fruitBoxes ?? (await detector?.(photo, { signal }))?.map(({ box }) => box);
  const classMap = litchiClassMap(checkedMask(segmentation, photo), segmenter);
  const { confidenceAt = () => 1 } = segmentation;
  const maxGap = Math.min(LONGEST_GAP * Math.max(photo.width, photo.height), 1000);
  const graph = skeletonGraph(cleanWood(classMap), { maxGap });
  const fruit = boxes
    ? fruitInBoxes(boxes)
    : hasFruitClass(classMap, segmenter)
      ? fruitInMask(classMap, confidenceAt)
      : fruitBelowTips(graph);
  const cuts = findCuts({ graph, fruit, classMap, confidenceAt });
  return { mask: toNdArray(classMap), graph, cuts: cuts.filter(({ score }) => score >= minScore) };
}
