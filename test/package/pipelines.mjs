import assert from 'node:assert/strict';
import { loadDragonFruitPipeline, readImage } from 'orchard-vision/node';

const pipeline = await loadDragonFruitPipeline();
const { fruit } = await pipeline.run(await readImage('dragon-fruit.jpg'));
assert.ok(fruit.some(({ head }) => head));
await pipeline.dispose();
