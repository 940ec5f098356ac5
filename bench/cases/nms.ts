import {
  boxCenter,
  boxSize,
  boxToArray,
  maskNms,
  nms,
  pixelBounds,
  rotatedNms,
  softNms,
  type Detection,
} from 'orchard-vision';
import { crowd } from '../../test/postprocess/candidates.js';
import { A_TENTH, type Case } from '../harness/case.js';

const CROWDS = [
  { count: 1000, perObject: 10, classAware: true },
  { count: 1000, perObject: 10, classAware: false },
  { count: 1000, perObject: 100, classAware: false },
  { count: 30_000, perObject: 10, classAware: true },
  { count: 30_000, perObject: 100, classAware: false },
];

const versusTorchvision = CROWDS.map(({ count, perObject, classAware }): Case<Detection[]> => ({
  operation: classAware ? 'nms' : 'nms, class-agnostic',
  input: `${count.toLocaleString('en')} boxes, ${perObject} an object`,
  setUp({ seed }) {
    const detections = crowd(count, seed, { perObject });
    const indices = new Map(detections.map((detection, index) => [detection, index]));
    const args = {
      edges: Float32Array.from(detections.flatMap(({ box }) => boxToArray(box, 'xyxy'))),
      scores: Float32Array.from(detections, ({ score }) => score),
      classes: classAware ? Int32Array.from(detections, ({ classId }) => classId) : null,
    };
    return {
      run: () => nms(detections, { classAware }),
      values: (kept) => kept.map((detection) => indices.get(detection) ?? -1),
      peers: [{ name: 'torchvision', python: 'nms.boxes', args }],
    };
  },
}));

function withShapes(detection: Detection) {
  const { box } = detection;
  const { width, height } = boxSize(pixelBounds(box));
  const mask = { data: new Uint8Array(width * height).fill(1), shape: [height, width] };
  const rotatedBox = { center: boxCenter(box), ...boxSize(box), angle: detection.classId };
  return { box, score: detection.score, classId: detection.classId, mask, rotatedBox };
}

const scaling = Object.entries({ nms, softNms, rotatedNms, maskNms }).map(([operation, suppress]): Case => ({
  operation,
  input: '30,000 boxes, 10 an object',
  setUp({ seed }) {
    const [large, small] = [30_000, 3000].map((count) => crowd(count, seed).map(withShapes));
    return { run: () => suppress(large), peers: [{ name: A_TENTH, run: () => suppress(small) }] };
  },
}));

export default [...versusTorchvision, ...scaling];
