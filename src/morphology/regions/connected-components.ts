import type { NdArray } from 'ndarray';
import { toNdArray } from '../../core/grid.js';
import type { MaskInput } from '../../core/types.js';
import { SHORT_RUN } from '../runs.js';
import { objectsOf, type ConnectivityOptions, type LabelledRuns } from './label-runs.js';
import { measureComponents, type Component } from './measure-components.js';

/** A mask's objects, each with a number of its own. */
export interface Labelling {
  /** `[height, width]`: 0 for background, and i + 1 for the pixels of `components[i]`. */
  labels: NdArray<Int32Array>;
  components: Component[];
}

/** Finds and measures a mask's objects, in the reading order of their first pixels. */
export function connectedComponents(mask: MaskInput, options: ConnectivityOptions = {}): Labelling {
  return labellingOf(objectsOf(mask, options));
}

export function labellingOf(runs: LabelledRuns): Labelling {
  const components = measureComponents(runs);
  return { labels: paintLabels(runs), components };
}

function paintLabels({ bounds, rows, objects, width, height }: LabelledRuns): NdArray<Int32Array> {
  const data = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      const start = y * width + bounds[2 * run];
      const end = y * width + bounds[2 * run + 1];
      const label = objects[run] + 1;
      if (end - start >= SHORT_RUN) data.fill(label, start, end);
      else for (let at = start; at < end; at++) data[at] = label;
    }
  }
  return toNdArray({ data, width, height });
}
