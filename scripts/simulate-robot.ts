// Prints the tables of docs/robot.md: npx tsx scripts/simulate-robot.ts
import { simulate } from '../test/pipelines/pose/simulation.js';
import { DEEP, pan } from '../test/pipelines/tracking/pan.js';

const BODIES = 500;
const PANS = 40;

const depthConditions = {
  usual: {},
  'half-size depth': { shrink: 2 },
  'outline off by 1.5 px': { jitter: 1.5 },
  '5 mm noise': { noise: 0.005 },
};
for (const [name, conditions] of Object.entries(depthConditions)) {
  for (const kind of ['front', 'side', 'cut']) {
    const { refused, errors } = simulate(kind, BODIES, conditions, 2);
    const cells = Object.entries<{ median: number; p95: number }>(errors).map(
      ([key, { median, p95 }]) => `${key} ${median.toFixed(1)} (${p95.toFixed(1)})`,
    );
    console.log(`${name}, ${kind}: ${cells.join(', ')}, refused ${(100 * refused).toFixed(1)}%`);
  }
}

const panConditions = {
  usual: {},
  '30% dropped': { dropped: 0.3 },
  '3× the speed': { speed: 0.045 },
  '5× the shake': { shake: 0.015 },
  'a deep row': DEEP,
};
for (const [name, conditions] of Object.entries(panConditions)) {
  const runs = Array.from({ length: PANS }, (_, i) => pan(1000 + i, conditions));
  const counts = runs.map(({ count }) => count);
  const switches = runs.map((run) => run.switches);
  const mean = switches.reduce((sum, value) => sum + value) / PANS;
  const good = runs.filter((run) => Math.abs(run.count - 50) <= 1 && run.switches <= 2).length;
  console.log(
    `${name}: count ${Math.min(...counts)} to ${Math.max(...counts)}, switches ${mean.toFixed(2)} on average and at most ${Math.max(...switches)}; ${good} of ${PANS} pans within 2% and two switches`,
  );
}
