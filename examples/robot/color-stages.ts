// Rendered fruit are not what the starter models were trained on, so these plain functions stand in for them.
// With a real camera, use `loadDragonFruitPipeline()` instead.
import {
  boxCenter,
  boxSize,
  connectedComponents,
  crop,
  inRange,
  keepLargest,
  type DragonFruitStages,
  type ImageInput,
  type Point,
} from 'orchard-vision';

const MIN_AREA = 400;
const SIDE = 0;
const FRONT = 1;

const fruitMask = (image: ImageInput) => inRange(image, [120, 0, 0], [255, 255, 255]);

/** The middle of the yellow flower end. */
function flowerOf(image: ImageInput): Point | undefined {
  return connectedComponents(inRange(image, [120, 110, 0], [255, 255, 255])).components[0]?.centroid;
}

export const colorStages: DragonFruitStages = {
  async detector(image) {
    const blobs = connectedComponents(fruitMask(image)).components.filter(({ area }) => area >= MIN_AREA);
    return blobs.flatMap(({ box }) => {
      const flower = flowerOf(crop(image, box));
      if (!flower) return [];
      const { width, height } = boxSize(box);
      const offCenter = Math.hypot(flower.x / width - 0.5, flower.y / height - 0.5);
      return { box, score: 1, classId: offCenter < 0.25 ? FRONT : SIDE };
    });
  },

  async segmenter(crops) {
    return crops.map((image) => {
      const mask = keepLargest(fruitMask(image));
      const middle = boxCenter({ x1: 0, y1: 0, x2: mask.shape[1], y2: mask.shape[0] });
      const head = { ...(flowerOf(image) ?? middle), score: 1 };
      return {
        mask,
        keypoints: { head, root: { x: 2 * middle.x - head.x, y: 2 * middle.y - head.y, score: 1 } },
      };
    });
  },
};
