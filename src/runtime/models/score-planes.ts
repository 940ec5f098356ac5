import { dense } from '../../core/grid.js';
import type { Size, TensorData } from '../../core/types.js';
import { floatValues } from '../../postprocess/float-values.js';
import type { ScoreMap } from '../../postprocess/score-map.js';
import type { ModelCard, TensorLayout } from '../cards/card.js';
import { describeShapes, invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';

const MAX_CLASSES = 256;
/** By how many cells a map's side may differ from the input's proportions, as strided layers round. */
const SLACK = 2;

/** One image's segmenter output as a plane for each channel, whatever its layout. */
export function scorePlanes(
  session: Session,
  card: ModelCard,
  tensor: TensorData,
  inputSize: Size,
): ScoreMap {
  const layout = tellOutputLayout(session, card, tensor.dims, inputSize);
  const { classes, height, width } = shapeIn(layout, tensor.dims);
  const data = floatValues(tensor);
  if (layout === 'NCHW') return { data, classes, width, height };
  const view = { data, shape: [classes, height, width], stride: [1, width * classes, classes], offset: 0 };
  return { data: dense(view, Float32Array), classes, width, height };
}

/** The layout that the card states, or else the only one in which the map has the input's proportions. */
export function tellOutputLayout(
  session: Session,
  { output, classes: names }: ModelCard,
  dims: readonly number[],
  inputSize: Size,
): TensorLayout {
  const candidates: TensorLayout[] =
    dims.length === 2 ? ['NCHW'] : output.layout ? [output.layout] : ['NCHW', 'NHWC'];
  const shapes = candidates.map((layout) => ({ layout, ...shapeIn(layout, dims) }));
  let possible = shapes.filter((shape) => {
    const isMap = dims.length <= 3 && shape.classes <= MAX_CLASSES && !dims.includes(0);
    return isMap && (output.layout || misfit(shape, inputSize) <= SLACK);
  });
  possible = narrowed(possible, (shape) => shape.classes === names?.length);
  possible = narrowed(possible, (shape) => misfit(shape, inputSize) === 0);
  if (possible.length === 1) return possible[0].layout;
  const shape = describeShapes([{ dims: [-1, ...dims] }]);
  throw invalidModel(
    session,
    possible.length === 0
      ? `expected a map of up to ${MAX_CLASSES} classes in the input's proportions, got ${shape}; is it a segmenter?`
      : `its output ${shape} could be NCHW or NHWC; set output.layout in its card`,
  );
}

function shapeIn(layout: TensorLayout, dims: readonly number[]): Omit<ScoreMap, 'data'> {
  const [width, height, classes = 1] = layout === 'NCHW' ? dims.toReversed() : [dims[1], dims[0], dims[2]];
  return { classes, height, width };
}

/** How far a map is from the input's proportions, in cells of its shorter side. */
function misfit({ width, height }: Size, input: Size): number {
  return Math.abs(width * input.height - height * input.width) / Math.max(input.width, input.height);
}

function narrowed<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}
