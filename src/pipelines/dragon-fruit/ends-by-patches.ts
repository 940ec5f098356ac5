import type { Pixels } from '../../core/pixels.js';
import type { Box, Point } from '../../core/types.js';
import { ellipseEndpoints } from '../../ellipse/endpoints.js';
import { boxSize } from '../../geometry/box.js';
import { boxAround } from '../../geometry/half-pixel.js';
import { cropPixels } from '../../image/crop.js';
import type { Classification, Classifier, RunOptions } from '../../runtime/stages.js';
import { checkAnswers, classIdOf, wrongClasses } from '../stage-checks.js';
import { squareOn, type Body } from './segment-bodies.js';
import type { Ends, FruitBase } from './types.js';

/**
 * The paper's method: the ends of the ellipse's major axis, told apart by classifying a patch round each. If both
 * get one class, the more confident is right.
 */
export async function endsByPatches(
  photo: Pixels,
  bodies: readonly Body[],
  classifier: Classifier,
  options: RunOptions,
): Promise<(Ends | undefined)[]> {
  const headId = classIdOf(classifier, /^head$/i, 0);
  if (headId < 0) throw wrongClasses('classifier', classifier, 'head and root');
  const pairs = bodies.map(({ ellipse }) => (typeof ellipse === 'string' ? [] : ellipseEndpoints(ellipse)));
  const patches = pairs.flatMap((pair, i) =>
    pair.map((end) => cropPixels(photo, patchBox(bodies[i].found, nearestInside(photo, end), classifier))),
  );
  const answers = patches.length ? await classifier(patches, options) : [];
  checkAnswers('classifier', answers, patches.length);

  const headVote = ({ classId, score }: Classification): number => (classId === headId ? score : -score);
  let next = 0;
  return pairs.map(([first, second]) => {
    if (!first) return undefined;
    const isFirstHead = headVote(answers[next++]) >= headVote(answers[next++]);
    return isFirstHead ? { head: first, root: second } : { head: second, root: first };
  });
}

function patchBox(fruit: FruitBase, center: Point, { cropScale }: Classifier): Box {
  const { width, height } = boxSize(fruit.box);
  return cropScale ? squareOn(fruit, cropScale, center) : boxAround(center, width / 2, height / 2);
}

/** An end may lie beyond the photo's edge, where its clipped patch would be empty. */
function nearestInside({ width, height }: Pixels, { x, y }: Point): Point {
  return { x: Math.min(Math.max(x, 0), width - 1), y: Math.min(Math.max(y, 0), height - 1) };
}
