import type { Command } from 'commander';
import { drawDragonFruit } from '../draw/draw-dragon-fruit.js';
import { dragonFruitShapes } from '../labels/from-results.js';
import type { DragonFruit } from '../pipelines/dragon-fruit/types.js';
import { locateDragonFruit } from '../pipelines/pose/locate-dragon-fruit.js';
import { depthFlags, withDepth, type DepthFlags } from './depth-flags.js';
import { LABELME_HELP } from './labelme-output.js';
import { photoCommand, runOnPhotos, type PhotoFlags } from './photo-command.js';
import { dragonFruitFlags, openDragonFruit, type DragonFruitFlags } from './pipeline-flags.js';
import { directionCell, pointCell } from './table.js';

const LOCATOR = { locate: locateDragonFruit, key: 'fruit' } as const;

export function dragonFruitCommand(): Command {
  const command = photoCommand('dragon-fruit', "find each dragon fruit's posture, head and root");
  command.option('--labelme', LABELME_HELP);
  return depthFlags(dragonFruitFlags(command)).action(
    (paths: string[], flags: PhotoFlags & DragonFruitFlags & DepthFlags) =>
      runOnPhotos(
        paths,
        flags,
        withDepth(flags, LOCATOR, {
          open: () => openDragonFruit(flags),
          columns: { posture: 7, score: 5, center: 10, head: 10, root: 10, direction: 9 },
          rows: ({ fruit }) => fruit.map(fruitRow),
          json: ({ fruit }) => ({ fruit: fruit.map((one) => ({ ...one, mask: undefined })) }),
          shapes: ({ fruit }) => dragonFruitShapes(fruit),
          draw: drawDragonFruit,
        }),
      ),
  );
}

function fruitRow(fruit: DragonFruit): string[] {
  const cells = [fruit.posture, fruit.score.toFixed(2), pointCell(fruit.center)];
  if (fruit.posture === 'front') return cells;
  if (!fruit.head) return [...cells, `no ends: ${fruit.reason}`];
  return [...cells, pointCell(fruit.head), pointCell(fruit.root), directionCell(fruit.direction)];
}
