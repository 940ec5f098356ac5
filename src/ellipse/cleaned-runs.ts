import type { MaskInput } from '../core/types.js';
import { packBits } from '../morphology/bits.js';
import { byteRows } from '../morphology/byte-rows.js';
import { runsOf, type Runs } from '../morphology/runs.js';
import { bitLanes } from '../morphology/sweep/bit-lanes.js';
import { planOf } from '../morphology/sweep/kernel.js';
import { fillMargin } from '../morphology/sweep/margin.js';
import { morphPacked } from '../morphology/sweep/morph.js';
import { sweepPlanes } from '../morphology/sweep/sweep.js';

/** A mask's runs as given, and after opening and closing. It is packed once, and never unpacked. */
export function cleanedRuns(mask: MaskInput, kernel?: MaskInput): { given: Runs; cleaned: Runs } {
  const rows = byteRows('mask', mask);
  const plan = planOf({ kernel });
  const bits = packBits(rows, { ...plan.margin, x: Math.max(plan.margin.x, 1) }, sweepPlanes(plan));
  const given = runsOf(bits);
  if (given.bounds.length === 0) return { given, cleaned: given };
  const cleaned = morphPacked(bitLanes, bits, plan, ['erode', 'dilate', 'dilate', 'erode']);
  fillMargin(cleaned, 1, { ...plan, border: 'background' }, false);
  return { given, cleaned: runsOf(cleaned) };
}
