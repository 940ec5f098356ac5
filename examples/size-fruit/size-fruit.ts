import {
  fillHoles,
  fitMaskEllipse,
  inRange,
  opening,
  removeSmallObjects,
  splitTouching,
  structuringElement,
  toHsv,
  type Component,
  type EllipseFit,
  type ImageInput,
  type Labelling,
} from 'orchard-vision';

/** Hue wraps round from magenta to orange. Pale and dark pixels have no hue to speak of. */
const [RED_LOW, RED_HIGH] = [
  [155, 90, 50],
  [10, 255, 255],
];
const MIN_AREA = 300;
/** With less of the outline than this, a size is a guess. */
const MIN_COVERAGE = 0.5;

/** An ellipse for each red fruit, in the photo's pixels. */
export function sizeFruit(photo: ImageInput): EllipseFit[] {
  const red = inRange(toHsv(photo), RED_LOW, RED_HIGH);
  const smooth = opening(fillHoles(red), { kernel: structuringElement('ellipse', 5) });
  const { labels, components } = splitTouching(removeSmallObjects(smooth, { minArea: MIN_AREA }));
  return components
    .flatMap((component, index) => fitFruit(labels, index + 1, component))
    .filter(({ arcCoverage }) => arcCoverage >= MIN_COVERAGE);
}

function fitFruit(labels: Labelling['labels'], label: number, { box }: Component): EllipseFit[] {
  // With a margin, a fruit reaches the crop's edge only where the photo cuts it off.
  const [left, top] = [Math.max(0, box.x1 - 3), Math.max(0, box.y1 - 3)];
  const [width, height] = [
    Math.min(labels.shape[1], box.x2 + 3) - left,
    Math.min(labels.shape[0], box.y2 + 3) - top,
  ];
  const data = new Uint8Array(width * height).map(
    (_, at) => +(labels.get(top + Math.floor(at / width), left + (at % width)) === label),
  );
  // The robust fit passes over the edge of a leaf, and the cut between two fruit.
  const fit = fitMaskEllipse({ data, shape: [height, width] }, { robust: true });
  if (!fit.ok) return [];
  const { ellipse, rmsError, arcCoverage, angleUncertainty } = fit;
  const center = { x: ellipse.center.x + left, y: ellipse.center.y + top };
  return [{ ellipse: { ...ellipse, center }, rmsError, arcCoverage, angleUncertainty }];
}
