import type { Frame } from '../core/types.js';
import { importSharp } from '../node/peers.js';

/** An overlay is for the eye, and a larger one would take longer than the models do. */
const MAX_SIDE = 2048;

/** An RGB photo with an SVG overlay painted on it, as a JPEG. `software` goes into its EXIF data. */
export async function overlayJpeg(photo: Frame, svg: string, software: string): Promise<Uint8Array> {
  const sharp = await importSharp();
  const scale = Math.min(MAX_SIDE / Math.max(photo.width, photo.height), 1);
  const [width, height] = [photo.width, photo.height].map((side) => Math.max(Math.round(side * scale), 1));
  const scaled = svg.replace(
    /width="\d+" height="\d+"/,
    `width="${width}" height="${height}" preserveAspectRatio="none"`,
  );
  const raw = { width: photo.width, height: photo.height, channels: 3 } as const;
  return sharp(photo.data, { raw, limitInputPixels: false })
    .resize(width, height, { fit: 'fill', kernel: 'linear' })
    .composite([{ input: Buffer.from(scaled), unlimited: true }])
    .withExif({ IFD0: { Software: software } })
    .jpeg({ quality: 88, optimiseCoding: false })
    .toBuffer();
}
