import type { Command } from 'commander';
import { drawLitchi } from '../draw/draw-litchi.js';
import { litchiShapes } from '../labels/from-results.js';
import type { LitchiResult } from '../pipelines/litchi/types.js';
import { locateLitchiCuts } from '../pipelines/pose/locate-litchi-cuts.js';
import { depthFlags, withDepth, type DepthFlags } from './depth-flags.js';
import { LABELME_HELP } from './labelme-output.js';
import { photoCommand, runOnPhotos, type PhotoFlags } from './photo-command.js';
import { litchiFlags, openLitchi, type LitchiFlags } from './pipeline-flags.js';
import { directionCell, pointCell } from './table.js';

const LOCATOR = { locate: locateLitchiCuts<LitchiResult>, key: 'cuts' } as const;

export function litchiCommand(): Command {
  const command = photoCommand('litchi', "find a litchi tree's branches, and where to cut each cluster");
  command.option('--labelme', LABELME_HELP);
  return depthFlags(litchiFlags(command)).action(
    (paths: string[], flags: PhotoFlags & LitchiFlags & DepthFlags) =>
      runOnPhotos(
        paths,
        flags,
        withDepth(flags, LOCATOR, {
          open: () => openLitchi(flags),
          columns: { cut: 10, direction: 9, width: 5, score: 5 },
          rows: ({ cuts }) =>
            cuts.map(({ point, direction, width, score }) => [
              pointCell(point),
              directionCell(direction),
              width.toFixed(1),
              score.toFixed(2),
            ]),
          json: ({ cuts }) => ({ cuts }),
          shapes: litchiShapes,
          draw: drawLitchi,
          mask: ({ mask }) => mask,
        }),
      ),
  );
}
