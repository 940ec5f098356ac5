// What `-seg`, `-pose` and `-obb` models give beside each box.
import { invalidArgument } from '../../core/errors.js';
import type { Box, Point, TensorData } from '../../core/types.js';
import { boxSize, clipBox } from '../../geometry/box.js';
import { boxCenter, edgeToCenter } from '../../geometry/half-pixel.js';
import { rotatedBoxBounds, type RotatedBox } from '../../geometry/rotated-box.js';
import { axisAngle } from '../../geometry/vector.js';
import { unletterboxPoint, type LetterboxTransform } from '../../image/letterbox-transform.js';
import type { Layout } from './formats.js';
import { findPrototypes, instanceMask } from './instance-mask.js';
import type { Candidate, DecodeYoloOptions, DetectedObject } from './types.js';

export interface ExtrasReader {
  /** How many numbers end each row. */
  count: number;
  /** `box` is the candidate's box in the photo. */
  read(candidate: Candidate, box: Box): Partial<DetectedObject>;
}

export function extrasReader(
  layout: Layout,
  outputs: readonly TensorData[],
  options: DecodeYoloOptions,
  transform: LetterboxTransform,
): ExtrasReader {
  switch (layout.extra) {
    case 'mask': {
      const prototypes = findPrototypes(outputs);
      return {
        count: prototypes.classes,
        read: ({ extras }, box) => ({ mask: instanceMask(prototypes, extras?.() ?? [], box, transform) }),
      };
    }
    case 'keypoints':
      return keypointsReader(layout, outputs, options, transform);
    case 'angle':
      return { count: 1, read: (candidate) => inPhoto(rotatedBoxOf(candidate), transform) };
    default:
      return { count: 0, read: () => ({}) };
  }
}

/** An `-obb` candidate, in the input's pixels. */
export function rotatedBoxOf({ box, extras }: Candidate): RotatedBox {
  return { center: boxCenter(box), ...boxSize(box), angle: extras?.()[0] ?? 0 };
}

function inPhoto(turned: RotatedBox, transform: LetterboxTransform): Partial<DetectedObject> {
  const content = boxSize(transform.content);
  const scaleX = transform.source.width / content.width;
  const scaleY = transform.source.height / content.height;
  const cos = Math.cos(turned.angle);
  const sin = Math.sin(turned.angle);
  const rotatedBox = {
    center: unletterboxPoint(turned.center, transform),
    width: turned.width * Math.hypot(cos * scaleX, sin * scaleY),
    height: turned.height * Math.hypot(sin * scaleX, cos * scaleY),
    angle: axisAngle(Math.atan2(sin * scaleY, cos * scaleX)),
  };
  return { rotatedBox, box: clipBox(rotatedBoxBounds(rotatedBox), transform.source) };
}

function keypointsReader(
  { family }: Layout,
  outputs: readonly TensorData[],
  { keypoints: names, classCount }: DecodeYoloOptions,
  transform: LetterboxTransform,
): ExtrasReader {
  if (!names?.length) throw invalidArgument('keypoints', 'a name for each keypoint', names);
  const [, major = 0, minor = 0] = outputs.find(({ dims }) => dims.length === 3)?.dims ?? [];
  const spare = family === 'end2end' ? minor - 6 : classCount && major - 4 - classCount;
  // A keypoint is x and y, and mostly a score as well.
  const step = spare === 2 * names.length ? 2 : 3;
  const toPhoto = (x: number, y: number): Point =>
    unletterboxPoint({ x: edgeToCenter(x), y: edgeToCenter(y) }, transform);
  return {
    count: step * names.length,
    read({ extras }) {
      const values = extras?.() ?? [];
      const entries = names.map((name, i) => {
        const score = step === 3 ? values[3 * i + 2] : 1;
        return [name, { ...toPhoto(values[step * i], values[step * i + 1]), score }];
      });
      return { keypoints: Object.fromEntries(entries) };
    },
  };
}
