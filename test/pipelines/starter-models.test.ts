import { readdirSync, readFileSync, statSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { distance } from '../../src/geometry/vector.js';
import { loadDragonFruitPipeline, loadLitchiPipeline, loadModel, readImage } from '../../src/node/index.js';

/** Where the renderer put the ripe fruit of the bundled scene, from left to right. */
const RENDERED = [
  { head: { x: 40, y: 501 }, root: { x: 168, y: 448 } },
  { head: { x: 709, y: 443 }, root: { x: 575, y: 425 } },
  { head: { x: 857, y: 92 }, root: { x: 789, y: 192 } },
];

async function runBoth(runtime) {
  const [dragonFruit, litchi] = [
    await loadDragonFruitPipeline({ runtime }),
    await loadLitchiPipeline({ runtime }),
  ];
  const plant = await readImage('examples/scenes/dragon-fruit.jpg');
  const leftToRight = ({ fruit }) => fruit.sort((a, b) => a.center.x - b.center.x);
  const results = {
    fruit: leftToRight(await dragonFruit.run(plant)),
    paper: leftToRight(await dragonFruit.run(plant, { method: 'paper' })),
    cuts: (await litchi.run(await readImage('examples/scenes/litchi.jpg'))).cuts,
  };
  await Promise.all([dragonFruit.dispose(), litchi.dispose()]);
  return results;
}

describe('the starter models', () => {
  const results = {};
  beforeAll(async () => {
    for (const runtime of ['node', 'web']) results[runtime] = await runBoth(runtime);
  });

  it.each(['node', 'web'])('find each head and root on onnxruntime-%s', (runtime) => {
    const { fruit, paper } = results[runtime];
    expect(fruit).toHaveLength(RENDERED.length);
    RENDERED.forEach(({ head, root }, i) => {
      expect(distance(fruit[i].head, head)).toBeLessThan(25);
      expect(distance(fruit[i].root, root)).toBeLessThan(25);
      expect(distance(paper[i].head, head)).toBeLessThan(distance(paper[i].head, root));
    });
  });

  it.each(['node', 'web'])("cut the large litchi cluster's stalk on onnxruntime-%s", (runtime) => {
    const [best] = results[runtime].cuts;
    expect(distance(best.point, { x: 445, y: 225 })).toBeLessThan(25);
    expect(best.direction.y).toBeGreaterThan(0.6);
  });

  it('give the same points on both runtimes', () => {
    const [node, web] = [results.node, results.web].map(({ fruit, paper, cuts }) => [
      ...[...fruit, ...paper].flatMap(({ head, root }) => [head, root]),
      ...cuts.map(({ point }) => point),
    ]);
    expect(web).toHaveLength(node.length);
    node.forEach((point, i) => expect(distance(point, web[i])).toBeLessThan(0.5));
  });

  it("know a litchi for a decoy, but overrule the user's own detector only if asked", async () => {
    const litchi = await readImage('examples/scenes/litchi.jpg');
    const detector = async () => [{ box: { x1: 531, y1: 422, x2: 619, y2: 510 }, score: 0.9, classId: 0 }];
    const pipeline = await loadDragonFruitPipeline({ detector });
    expect((await pipeline.run(litchi)).fruit).toHaveLength(1);
    expect((await pipeline.run(litchi, { dropDecoys: true })).fruit).toEqual([]);
    await pipeline.dispose();
  });

  it('weigh at most 8 MB, and each has its card beside it', async () => {
    const paths = readdirSync('models').map((name) => `models/${name}`);
    expect(paths.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(8e6);
    for (const path of paths.filter((name) => name.endsWith('.onnx'))) {
      const session = await loadModel(path);
      const card = JSON.parse(session.metadata.orchard_vision);
      await session.dispose();
      expect(card).toEqual(JSON.parse(readFileSync(path.replace(/onnx$/, 'json'), 'utf8')));
      expect(Object.keys(card.about).sort()).toEqual(['accuracy', 'command', 'credit', 'data']);
    }
  });
});
