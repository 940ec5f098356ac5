// RGB-D frames in, an ordered list of picks out: npx tsx examples/robot/main.ts
import { fileURLToPath } from 'node:url';
import { detectDragonFruit, locateDragonFruit, trackFrames } from 'orchard-vision';
import { readCameraInfo } from 'orchard-vision/node';
import { colorStages } from './color-stages.js';
import { driveAlongRow, type Shot } from './orchard.js';
import { savePicture } from './picture.js';
import { planPicks } from './plan.js';
import type { Lens } from './render.js';

const PICTURE = 'out/robot.png';

const camera = await readCameraInfo(fileURLToPath(new URL('camera.yaml', import.meta.url)));

async function findFruit(shot: Shot) {
  return locateDragonFruit(await detectDragonFruit(shot.image, colorStages), shot).fruit;
}

let last;
// Each frame says where the camera was, so the fruit stand still in the robot's frame.
for await (last of trackFrames(driveAlongRow(camera as Lens), findFruit, { stationary: true })) {
  console.error(`frame ${last.index}: ${last.count} fruit counted`);
}
if (!last) throw new Error('The camera gave no frames');

const picks = planPicks(last.tracks);
const rounded = (part: object) =>
  Object.values(part)
    .map((value) => value.toFixed(3).padStart(6))
    .join(' ');
console.log('pick  fruit  posture  position x y z (m)    orientation x y z w');
picks.forEach(({ id, item, pose }, i) => {
  const cells = [
    `${i + 1}   `,
    `${id}    `,
    item.posture.padEnd(7),
    rounded(pose.position),
    rounded(pose.orientation),
  ];
  console.log(cells.join('  '));
});
await savePicture(PICTURE, last.frame, picks);
console.log(`${picks.length} of ${last.count} fruit are within reach. Picture: ${PICTURE}`);
