import type { Command } from 'commander';
import type { Box, Mask, Point } from '../core/types.js';
import { drawDetections } from '../draw/draw-objects.js';
import { add } from '../geometry/vector.js';
import { simplifiedPoints } from '../labels/outline.js';
import { findContours } from '../morphology/find-contours.js';
import { photoCommand, runOnPhotos, type PhotoFlags } from './photo-command.js';
import { openDetector, singleModelFlags, type SingleModelFlags } from './single-model.js';

export function detectCommand(): Command {
  const command = photoCommand('detect', 'find objects with a YOLO model of your own');
  return singleModelFlags(command).action((paths: string[], flags: PhotoFlags & SingleModelFlags) =>
    runOnPhotos(paths, flags, {
      open: () => openDetector(flags),
      columns: { class: 16, score: 5, box: 0 },
      rows: ({ objects, classes }) =>
        objects.map(({ box: { x1, y1, x2, y2 }, score, classId }) => [
          classes?.[classId] ?? String(classId),
          score.toFixed(2),
          [x1, y1, x2, y2].map(Math.round).join(', '),
        ]),
      json: ({ objects, classes }) => ({
        objects: objects.map(({ mask, ...object }) => ({
          name: classes?.[object.classId],
          ...object,
          outlines: mask && outlinesOf(mask, object.box),
        })),
      }),
      draw: ({ objects, classes }, size) => drawDetections(objects, size, { classes }),
    }),
  );
}

/** The outer borders of an object's mask, in the photo's pixels. */
function outlinesOf(mask: Mask, { x1, y1 }: Box): Point[][] {
  const origin = { x: Math.floor(x1), y: Math.floor(y1) };
  return findContours(mask)
    .filter(({ isHole }) => !isHole)
    .map(({ points }) => simplifiedPoints(points).map((point) => add(point, origin)));
}
