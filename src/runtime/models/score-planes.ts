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
  const fitting = candidates.filter((layout) => {
    const { classes, height, width } = shapeIn(layout, dims);
    const scale = Math.max(width, height) / Math.max(inputSize.width, inputSize.height);
    const misfit = Math.abs(width - scale * inputSize.width) + Math.abs(height - scale * inputSize.height);
    return (
      dims.length <= 3 && classes <= MAX_CLASSES && !dims.includes(0) && (output.layout || misfit <= SLACK)
    );
  });
  const named = fitting.filter((layout) => shapeIn(layout, dims).classes === names?.length);
  const possible = named.length > 0 ? named : fitting;
  if (possible.length === 1) return possible[0];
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
