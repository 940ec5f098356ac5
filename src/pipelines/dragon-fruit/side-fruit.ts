import { normalize, subtract } from '../../geometry/vector.js';
import type { Body } from './segment-bodies.js';
import type { Ends, SideFruit } from './types.js';

export function sideFruit({ found, mask, ellipse }: Body, ends: Ends | undefined): SideFruit {
  const fruit = { ...found, posture: 'side', mask } as const;
  if (typeof ellipse === 'string') return { ...fruit, reason: ellipse };
  const fitted = { ...fruit, center: ellipse.center, ellipse };
  if (!ends) return { ...fitted, reason: 'no-axis' };
  return { ...fitted, ...ends, direction: normalize(subtract(ends.head, ends.root)) };
}
