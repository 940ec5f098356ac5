import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { composeTransforms, invertTransform, projectPoint, transformPoint } from 'orchard-vision';
import sharp from 'sharp';
import type { Shot } from './orchard.js';
import type { Target } from './plan.js';

/** How much of each approach is drawn, in metres. */
const RUN_UP = 0.18;

/** Saves the frame with each pick's number, and the tool's path to it. */
export async function savePicture(path: string, frame: Shot, picks: Target[]): Promise<void> {
  const { data, width, height } = frame.image;
  const marks = picks.map(({ pose }, i) => {
    const toolToRobot = { translation: pose.position, rotation: pose.orientation };
    const toolToCamera = composeTransforms(toolToRobot, invertTransform(frame.toRobot));
    const [from, to] = [-RUN_UP, 0].map((z) =>
      projectPoint(transformPoint({ x: 0, y: 0, z }, toolToCamera), frame.camera),
    );
    return `<path d="M${from.x} ${from.y} ${to.x} ${to.y}" stroke="#fff" stroke-width="3"/>
      <circle cx="${to.x}" cy="${to.y}" r="12" fill="#fff"/>
      <text x="${to.x}" y="${to.y + 6}" font-size="17" font-family="sans-serif" text-anchor="middle">${i + 1}</text>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${marks.join('')}</svg>`;
  await mkdir(dirname(path), { recursive: true });
  await sharp(data, { raw: { width, height, channels: 3 } })
    .composite([{ input: Buffer.from(svg) }])
    .png({ palette: true })
    .toFile(path);
}
