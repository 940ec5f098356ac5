import ndarray from 'ndarray';
import { seededRandom } from '../../src/core/random.js';

/** A dense image of random bytes: the hardest input for a resizer to match on. */
export function noiseImage({ width, height }, channels, seed) {
  const random = seededRandom(seed);
  const data = new Uint8Array(width * height * channels).map(() => 256 * random());
  return ndarray(data, channels === 1 ? [height, width] : [height, width, channels]);
}

/** Patches of colour that drift into each other, under grain, as a stand-in for a photo. */
export function photoLike({ width, height }, channels, seed) {
  const random = seededRandom(seed);
  const wave = (length) =>
    Array.from({ length: channels }, () => {
      const [rate, phase] = [0.01 + 0.05 * random(), 7 * random()];
      return new Float32Array(length).map((_, i) => 55 * Math.sin(rate * i + phase));
    });
  const [across, down] = [wave(width), wave(height)];
  const data = new Uint8Array(width * height * channels);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let c = 0; c < channels; c++) data[at++] = 112 + across[c][x] + down[c][y] + 32 * random();
    }
  }
  return ndarray(data, channels === 1 ? [height, width] : [height, width, channels]);
}
