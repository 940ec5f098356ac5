import type { Session } from 'orchard-vision';

const SIDE = 320;
const PIXELS = SIDE * SIDE;

/** A model in plain TypeScript: the logit of "fruit" is how far red exceeds green. Any runtime wraps the same way. */
export const rednessSession: Session = {
  name: 'redness',
  inputs: [{ name: 'photo', type: 'uint8', dims: [1, SIDE, SIDE, 3] }],
  outputs: [{ name: 'logits', type: 'float32', dims: [1, 1, SIDE, SIDE] }],
  async run({ photo }) {
    const rgb = photo.data as Uint8Array;
    const data = Float32Array.from({ length: PIXELS }, (_, i) => (rgb[3 * i] - rgb[3 * i + 1] - 50) / 10);
    return { logits: { type: 'float32', data, dims: [1, 1, SIDE, SIDE] } };
  },
  async dispose() {
    // A real runtime frees its model here.
  },
};
