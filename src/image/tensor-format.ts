import { checkChoice, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';

/** How a model wants its pixels. A float32 value is `(level × scale − mean) / std`; uint8 holds the level itself. */
export interface TensorFormat {
  /**
   * The order of the axes: batch, channels, height and width.
   * @default 'nchw'
   */
  layout?: 'nchw' | 'nhwc';
  /**
   * The order of the tensor's channels.
   * @default 'rgb'
   */
  order?: 'rgb' | 'bgr';
  /**
   * What levels from 0 to 255 are multiplied by.
   * @default 1 / 255
   */
  scale?: number;
  /**
   * One number, or one per channel in the tensor's order.
   * @default 0
   */
  mean?: number | readonly number[];
  /**
   * One number, or one per channel in the tensor's order.
   * @default 1
   */
  std?: number | readonly number[];
}

/** Whether the channels are the last axis. */
export function isChannelsLast({ layout = 'nchw' }: TensorFormat): boolean {
  return checkChoice('layout', layout, ['nchw', 'nhwc']) === 'nhwc';
}

/** The value of each level in each channel, at `256 × channel + level`. */
export function levelTable(format: TensorFormat, channels: number): Float32Array {
  const scale = checkNumber('scale', format.scale ?? 1 / 255);
  const means = perChannel('mean', format.mean ?? 0, channels);
  const stds = perChannel('std', format.std ?? 1, channels);
  if (stds.includes(0)) throw invalidArgument('std', 'numbers other than 0', format.std);
  const table = new Float32Array(256 * channels);
  for (let i = 0; i < table.length; i++) table[i] = ((i & 255) * scale - means[i >> 8]) / stds[i >> 8];
  return table;
}

function perChannel(name: string, value: number | readonly number[], channels: number): number[] {
  const values = typeof value === 'number' ? Array(channels).fill(value) : value;
  if (Array.isArray(values) && values.length === channels && values.every(Number.isFinite)) return values;
  throw invalidArgument(name, `a finite number, or ${channels} of them`, value);
}
