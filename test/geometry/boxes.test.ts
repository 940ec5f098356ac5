import { expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import * as geometry from '../../src/geometry/index.js';
import { expectRefusal } from '../core/helpers.js';
import torchvision from '../postprocess/fixtures/torchvision-nms.json';
import { cv } from '../support/opencv.js';

const { boxFromArray, boxIoS, boxIoU, boxToArray, rotatedBoxCorners, rotatedBoxIoU } = geometry;
const box = (...edges) => boxFromArray(edges, 'xyxy');
const boxes = torchvision.boxes.map((edges) => box(...edges));

it("boxIoU equals torchvision's", () => {
  torchvision.iou.forEach((row, i) =>
    row.forEach((iou, j) => expect(boxIoU(boxes[i], boxes[12 + j])).toBeCloseTo(iou, 7)),
  );
});

it.each(['xywh', 'cxcywh'])("%s equals torchvision's, both ways", (format) => {
  expect(boxes.slice(0, 12).map((each) => boxToArray(each, format))).toEqual(torchvision[format]);
  expect(torchvision[format].map((values) => boxFromArray(values, format))).toEqual(boxes.slice(0, 12));
});

it("converts YOLO's fractions", () => {
  const options = { relativeTo: { width: 200, height: 100 } };
  expect(boxFromArray([0.5, 0.25, 0.25, 0.5], 'cxcywh', options)).toEqual(box(75, 0, 125, 50));
  expect(boxToArray(box(75, 0, 125, 50), 'cxcywh', options)).toEqual([0.5, 0.25, 0.25, 0.5]);
});

it('boxIoS is 1 for a box within another, and boxes with no area overlap by 0', () => {
  expect(boxIoS(box(0, 0, 10, 10), box(2, 2, 4, 4))).toBe(1);
  expect(boxIoS(box(0, 0, 10, 10), box(9, 0, 11, 2))).toBe(0.5);
  for (const overlap of [boxIoU, boxIoS]) expect(overlap(box(1, 1, 1, 1), box(1, 1, 1, 1))).toBe(0);
});

it('boxes have edges where points have centres', () => {
  expect(geometry.boxCenter(box(0, 0, 1, 1))).toEqual({ x: 0, y: 0 });
  expect(geometry.boxAround({ x: 2, y: 3 }, 3, 1)).toEqual(box(1, 3, 4, 4));
  expect([-0.6, -0.5, 0.5, 0.6].map((x) => geometry.boxContains(box(0, 0, 1, 1), { x, y: 0 }))).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

it('clips and rounds boxes', () => {
  const size = { width: 5, height: 4 };
  expect(geometry.clipBox(box(-2, 1.5, 3.2, 9), size)).toEqual(box(0, 1.5, 3.2, 4));
  expect(geometry.pixelBounds(box(-2, 1.5, 3.2, 9), size)).toEqual(box(0, 1, 4, 4));
  expect(geometry.boxArea(geometry.clipBox(box(7, 0, 9, 2), size))).toBe(0);
});

it("rotatedBoxIoU agrees with OpenCV's intersection of convex polygons", () => {
  const random = seededRandom(1);
  const draw = () => ({
    center: { x: 20 * random(), y: 20 * random() },
    width: 1 + 30 * random(),
    height: 1 + 30 * random(),
    angle: 7 * random(),
  });
  for (let i = 0; i < 500; i++) {
    const pair = [draw(), draw()];
    const mats = [
      ...pair.map((each) =>
        cv.matFromArray(
          4,
          1,
          cv.CV_32FC2,
          rotatedBoxCorners(each).flatMap(({ x, y }) => [x, y]),
        ),
      ),
      new cv.Mat(),
    ];
    const shared = cv.intersectConvexConvex(...mats, true);
    mats.forEach((mat) => mat.delete());
    const [a, b] = pair.map(({ width, height }) => width * height);
    expect(rotatedBoxIoU(...pair)).toBeCloseTo(shared / (a + b - shared), 4);
    expect(rotatedBoxIoU(pair[0], { ...pair[0], angle: pair[0].angle + Math.PI })).toBeCloseTo(1, 9);
  }
});

it('a rotated box has corners and bounds', () => {
  const level = { center: { x: 4.5, y: 4.5 }, width: 4, height: 2, angle: 0 };
  expect(rotatedBoxCorners(level).flatMap(Object.values)).toEqual([2.5, 3.5, 6.5, 3.5, 6.5, 5.5, 2.5, 5.5]);
  expect(geometry.rotatedBoxBounds({ ...level, angle: Math.PI / 2 })).toEqual(box(4, 3, 6, 7));
});

it('refuses what is not a box', () => {
  expectRefusal(() => boxFromArray([0, 0, 1], 'xyxy'), /four finite numbers/);
  expectRefusal(() => boxFromArray([0, 0, -1, 1], 'xywh'), /x1 <= x2/);
  expectRefusal(() => boxFromArray([0, 0, 1, 1], 'ltrb'), /format/);
  expectRefusal(() => boxIoU(boxes[0], [0, 0, 1, 1]), /a box with finite/);
  expectRefusal(() => boxIoS({ ...boxes[0], y2: Infinity }, boxes[0]), /Infinity/);
  expectRefusal(() => rotatedBoxIoU(boxes[0], boxes[0]), /a.center/);
});

it('refuses null in the place of options', () => {
  expectRefusal(() => boxToArray(box(0, 0, 1, 1), 'xywh', null as never), /named options/);
  expectRefusal(() => geometry.parseCameraInfo('', null as never), /named options/);
});
