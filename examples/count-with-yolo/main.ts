// Counts objects by class with your own YOLO export.
//   npx tsx examples/count-with-yolo/main.ts [MODEL.onnx PHOTO...]
// With no arguments it uses the starter detector on a bundled scene.
import { createDetector, tileDetector } from 'orchard-vision';
import { loadModel, readImage, starterModelPath } from 'orchard-vision/node';

const [model = starterModelPath('dragon-fruit-detector'), ...named] = process.argv.slice(2);
const photos = named.length > 0 ? named : ['examples/scenes/dragon-fruit.jpg'];

const session = await loadModel(model);
// Only photos larger than a tile are tiled.
const detect = tileDetector(createDetector(session), { size: 1280 });

const counts: Record<string, Record<string, number>> = {};
for (const photo of photos) {
  const byClass = new Map<string, number>();
  for (const { classId } of await detect(await readImage(photo))) {
    const name = detect.classes?.[classId] ?? `class ${classId}`;
    byClass.set(name, (byClass.get(name) ?? 0) + 1);
  }
  counts[photo] = Object.fromEntries(byClass);
}
console.table(counts);
await session.dispose();
