import ndarray from 'ndarray';
import * as vision from 'orchard-vision';
import type { Size } from 'orchard-vision';
import { branches } from '../../test/support/synthetic.js';
import { A_TENTH, SIZES, sizeName, type Case } from '../harness/case.js';

const MAP = { width: 256, height: 256 };

/** Background and branch logits, smooth as a network's are. */
function branchLogits(seed: number): Float32Array {
  const { data: depths } = vision.distanceTransform(branches(MAP, seed));
  return Float32Array.from([...depths.map((depth) => 0.6 - depth), ...depths.map((depth) => depth - 0.1)]);
}

const masks = SIZES.map((size): Case<vision.Mask> => ({
  operation: 'maskFromLogits',
  input: `2×${sizeName(MAP)} to ${sizeName(size)}`,
  setUp({ cv, mat, seed, defer }) {
    const values = branchLogits(seed);
    const logits = ndarray(values, [2, MAP.height, MAP.width]);
    const cells = MAP.width * MAP.height;
    const planes = [0, cells].map((at) =>
      cv.matFromArray(MAP.height, MAP.width, cv.CV_32F, values.slice(at, at + cells)),
    );
    defer(() => planes.forEach((plane) => plane.delete()));
    const [background, foreground, out] = [mat(), mat(), mat()];
    const run = () => {
      cv.resize(planes[0], background, size);
      cv.resize(planes[1], foreground, size);
      cv.compare(foreground, background, out, cv.CMP_GT);
    };
    // Rounding may tip a pixel whose two scores are level.
    const agrees = (ours: ArrayLike<number>, theirs: ArrayLike<number>) =>
      (theirs as Uint8Array).filter((value, i) => Math.sign(value) !== ours[i]).length < 1e-4 * ours.length;
    return {
      run: () => vision.maskFromLogits(logits, { size }),
      values: ({ data }) => data,
      peers: [{ name: 'OpenCV.js', run, values: () => out.data, agrees }],
    };
  },
}));

/** Decodes a v8 output of 80 classes, in which one cell in fifty holds an object. */
function yoloDecoding(rows: number, inputSize: Size): () => unknown {
  const data = new Float32Array(84 * rows).fill(0.01);
  for (let row = 0; row < rows; row += 50) {
    [(row * 7) % inputSize.width, (row * 13) % inputSize.height, 40, 40].forEach(
      (value, i) => (data[i * rows + row] = value),
    );
    data[(4 + (row % 80)) * rows + row] = 0.9;
  }
  return () =>
    vision.decodeYolo([{ type: 'float32', data, dims: [1, 84, rows] }], { format: 'yolov8', inputSize });
}

const yolo: Case = {
  operation: 'decodeYolo',
  input: 'v8, 84×8400',
  setUp: () => ({
    run: yoloDecoding(8400, { width: 640, height: 640 }),
    peers: [{ name: A_TENTH, run: yoloDecoding(840, { width: 256, height: 160 }) }],
  }),
};

export default [...masks, yolo];
