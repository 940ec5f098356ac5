import type { Command } from 'commander';
import { drawMask } from '../draw/draw-objects.js';
import { photoCommand, runOnPhotos, type PhotoFlags } from './photo-command.js';
import { openSegmenter, singleModelFlags, type Segmented, type SingleModelFlags } from './single-model.js';

interface ClassArea {
  classId: number;
  name?: string;
  pixels: number;
  share: number;
}

export function segmentCommand(): Command {
  const command = photoCommand('segment', 'give each pixel a class with a segmenter of your own');
  return singleModelFlags(command).action((paths: string[], flags: PhotoFlags & SingleModelFlags) =>
    runOnPhotos(paths, flags, {
      open: () => openSegmenter(flags),
      columns: { class: 16, pixels: 9, share: 6 },
      rows: (result) =>
        classAreas(result).map(({ classId, name, pixels, share }) => [
          name ?? String(classId),
          String(pixels),
          `${(100 * share).toFixed(1)}%`,
        ]),
      json: (result) => ({ classes: classAreas(result), keypoints: result.keypoints }),
      draw: ({ mask }) => drawMask(mask),
      mask: ({ mask }) => mask,
    }),
  );
}

/** The classes that occur. */
function classAreas({ mask: { data }, classes }: Segmented): ClassArea[] {
  const counts = new Uint32Array(256);
  for (let i = 0; i < data.length; i++) counts[data[i]]++;
  return Array.from(counts, (pixels, classId) => {
    return { classId, name: classes?.[classId], pixels, share: pixels / data.length };
  }).filter(({ pixels }) => pixels > 0);
}
