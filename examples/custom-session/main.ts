// Plugs a runtime of your own into the library, which resizes, builds the tensor and maps the result back.
//   npx tsx examples/custom-session/main.ts [PHOTO]
import { connectedComponents, createSegmenter } from 'orchard-vision';
import { readImage } from 'orchard-vision/node';
import { rednessSession } from './redness-session.js';

const [file = 'examples/scenes/dragon-fruit.jpg'] = process.argv.slice(2);
const segment = createSegmenter(rednessSession, {
  classes: ['background', 'fruit'],
  input: { fit: 'letterbox' },
  output: { format: 'logits' },
});

const [{ mask }] = await segment([await readImage(file)]);
const patches = connectedComponents(mask).components.filter(({ area }) => area > mask.size / 1000);
console.table(patches.map(({ area, centroid: { x, y } }) => ({ area, x: Math.round(x), y: Math.round(y) })));
await rednessSession.dispose();
