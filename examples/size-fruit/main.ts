// Sizes red fruit from a colour mask, with no model.
//   npx tsx examples/size-fruit/main.ts [PHOTO [MILLIMETRES_PER_PIXEL]]
// With no arguments it measures a drawn tray of fruit whose sizes are known.
import { ellipseIoU } from 'orchard-vision';
import { readImage } from 'orchard-vision/node';
import { sizeFruit } from './size-fruit.js';
import { drawTray, FRUIT } from './tray.js';

const [photo, scale = '1'] = process.argv.slice(2);
const millimetresPerPixel = Number(scale);
if (!(millimetresPerPixel > 0)) throw new Error(`Expected the millimetres per pixel, got "${scale}".`);

const unit = process.argv[3] ? 'mm' : 'px';
const fruit = sizeFruit(photo ? await readImage(photo) : drawTray());
const rows = fruit.map(({ ellipse, arcCoverage }) => ({
  x: Math.round(ellipse.center.x),
  y: Math.round(ellipse.center.y),
  [`length (${unit})`]: Math.round(2 * ellipse.semiMajor * millimetresPerPixel),
  [`width (${unit})`]: Math.round(2 * ellipse.semiMinor * millimetresPerPixel),
  'outline seen (%)': Math.round(100 * arcCoverage),
}));
console.table(rows);

if (!photo) {
  const found = FRUIT.filter((drawn) => fruit.some(({ ellipse }) => ellipseIoU(drawn, ellipse) > 0.97));
  console.log(`${found.length} of the ${FRUIT.length} drawn fruit were measured right.`);
  if (found.length < FRUIT.length) process.exitCode = 1;
}
