import { Float16Array } from '@petamoriken/float16';
import { expect, it } from 'vitest';
import { decodeYolo, maskFromLogits, mergeTileObjects } from '../../src/postprocess/index.js';
import { expectRefusal } from '../core/helpers.js';

const inputSize = { width: 32, height: 32 };
const box = { x1: 2, y1: 4, x2: 10, y2: 20 };

it('reads float16 as bits or as values', () => {
  const row = [2, 4, 10, 20, 0.5, 1];
  // Older engines have no Float16Array, and a Float32Array reads as one does.
  for (const data of [new Uint16Array(Float16Array.from(row).buffer), Float32Array.from(row)]) {
    const objects = decodeYolo([{ type: 'float16', data, dims: [1, 1, 6] }], {
      format: 'end2end',
      inputSize,
    });
    expect(objects).toEqual([{ box, score: 0.5, classId: 1 }]);
  }
});

it("refuses a broken model's NaN, which would read as an empty photo", () => {
  const data = new Float32Array(6).fill(NaN);
  const head = { type: 'float32', data, dims: [1, 1, 1, 1, 6] } as const;
  expectRefusal(() => decodeYolo([head], { format: 'yolov7-raw', inputSize, anchors: [[8, 8]] }), /got NaN/);
  expectRefusal(() => maskFromLogits({ data, shape: [2, 1, 3] }), /^logits.*got NaN/);
});

it("refuses tiles' objects that could not be ranked or merged", () => {
  const merge = (object) => () => mergeTileObjects([{ region: box, objects: [object] }], inputSize);
  expectRefusal(merge({ box, score: NaN, classId: 0 }), /^score/);
  expectRefusal(merge({ box, score: 1 }), /^classId/);
  expectRefusal(() => mergeTileObjects([null as never], inputSize), /^tiles\[0\]/);
});
