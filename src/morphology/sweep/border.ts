/**
 * What lies outside the frame, shown for a row `abcd`.
 *
 * - `ignore`: nothing, so the frame neither erodes nor dilates (OpenCV's default)
 * - `background`: 0 (SciPy's default for masks)
 * - `foreground`: 1 in a mask, 255 in a grey image
 * - `replicate`: `aa|abcd|dd`
 * - `reflect`: `ba|abcd|dc`
 * - `mirror`: `cb|abcd|cb` (OpenCV's `BORDER_REFLECT_101`)
 */
export type Border = 'ignore' | 'background' | 'foreground' | 'replicate' | 'reflect' | 'mirror';

export type CopyingBorder = Exclude<Border, 'ignore' | 'background' | 'foreground'>;

export const BORDERS: Border[] = ['ignore', 'background', 'foreground', 'replicate', 'reflect', 'mirror'];

export function isCopying(border: Border): border is CopyingBorder {
  return border === 'replicate' || border === 'reflect' || border === 'mirror';
}

/** The position in a row or column of `length` pixels that is repeated at `position` outside it. */
export function sourceOf(position: number, length: number, border: CopyingBorder): number {
  if (border === 'replicate' || length === 1) return position < 0 ? 0 : length - 1;
  const repeatsEdge = border === 'reflect' ? 1 : 0;
  const period = 2 * (length - 1 + repeatsEdge);
  const phase = ((position % period) + period) % period;
  return phase < length ? phase : period - phase - repeatsEdge;
}
