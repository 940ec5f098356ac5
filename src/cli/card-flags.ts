import { readFile } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { parse } from 'yaml';
import { messageOf } from '../core/errors.js';
import { decodeText } from '../labels/text.js';
import { fileError } from '../node/file-error.js';
import { YOLO_FORMATS, type YoloFormat } from '../postprocess/yolo/formats.js';
import type { CardOptions, Scaling } from '../runtime/cards/card.js';
import { parseCard, SCALINGS } from '../runtime/cards/parse-card.js';
import { mergeCards } from '../runtime/cards/read-card.js';
import { invalidModel } from '../runtime/errors.js';
import type { TileOptions } from '../runtime/tiling.js';
import { integerFrom, numberFrom } from './flag-values.js';

export interface DetectorFlags {
  format?: YoloFormat;
  score?: number;
}

export interface ScalingFlag {
  scaling?: Scaling;
}

export interface TileFlags {
  tile?: number;
  overlap?: number;
}

export const CARD_HELP = 'a JSON or YAML file that overrides the card of the';

export function detectorFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--format <name>', "the detector's output, where it cannot be told").choices(YOLO_FORMATS),
    )
    .option(
      '--score <fraction>',
      "the score that a detection must pass (default: the card's)",
      numberFrom(0, 1),
    );
}

export function scalingFlag(command: Command): Command {
  const help = 'how your segmenter or classifier scales pixels, where it does not say';
  return command.addOption(new Option('--scaling <name>', help).choices(Object.keys(SCALINGS)));
}

export function tileFlags(command: Command): Command {
  return command
    .option(
      '--tile <pixels>',
      'also run on tiles of this side, for small things in large photos',
      integerFrom(16, 16_384),
    )
    .option('--overlap <fraction>', 'how much tiles overlap (default: 0.2)', numberFrom(0, 0.75));
}

export function tilingFrom({ tile, overlap }: TileFlags): TileOptions | undefined {
  return (tile ?? overlap) === undefined ? undefined : { size: tile, overlap };
}

/** The card in a file, if there is one, with flags laid over it. */
export async function cardFrom(
  file: string | undefined,
  { format, score, scaling, classes }: DetectorFlags & ScalingFlag & Pick<CardOptions, 'classes'>,
): Promise<CardOptions> {
  const flags = { classes, input: { scaling }, output: { format, scoreThreshold: score } };
  return mergeCards(file === undefined ? {} : await readCardFile(file), flags);
}

async function readCardFile(name: string): Promise<CardOptions> {
  const text = decodeText(name, await readFile(name).catch(fileError(name, 'read the card')));
  let card: unknown;
  try {
    card = parse(text.replace(/\r\n?/g, '\n'), { logLevel: 'error' });
  } catch (cause) {
    throw invalidModel({ name }, `the card is not JSON or YAML: ${messageOf(cause).split(':\n')[0]}`, cause);
  }
  return parseCard(card, { name });
}
