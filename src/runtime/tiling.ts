import { checkList, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { imagePixels, type Pixels } from '../core/pixels.js';
import type { Box, ImageInput } from '../core/types.js';
import { cropPixels } from '../image/crop.js';
import { blendTileMasks } from '../postprocess/tiles/blend-masks.js';
import { mergeTileObjects, type TileObjects } from '../postprocess/tiles/merge-objects.js';
import { tileRegions, type TileRegionsOptions } from '../postprocess/tiles/tile-regions.js';
import type { Detector, RunOptions, Segmentation, Segmenter, StageInfo } from './stages.js';

/** Options of `tileDetector` and `tileSegmenter`. */
export interface TileOptions extends TileRegionsOptions {
  /**
   * Whether the whole photo is run as well, for objects larger than a tile.
   * @default true
   */
  wholePhoto?: boolean;
}

/** A detector that runs another on overlapping tiles and merges the objects, to find small ones in large photos. */
export function tileDetector(detector: Detector, tiling: TileOptions = {}): Detector {
  return tiled(detector, tiling, async (image: ImageInput, options: RunOptions = {}) => {
    const pixels = imagePixels('image', image);
    const tiles: TileObjects[] = [];
    for (const region of regionsOf(pixels, tiling)) {
      checkOptions(options).signal?.throwIfAborted();
      tiles.push({ region, objects: await detector(cropPixels(pixels, region), options) });
    }
    return mergeTileObjects(tiles, pixels);
  });
}

/** A segmenter that runs another on overlapping tiles and blends the masks. Keypoints come from the whole photo. */
export function tileSegmenter(segmenter: Segmenter, tiling: TileOptions = {}): Segmenter {
  async function segment(pixels: Pixels, options?: RunOptions): Promise<Segmentation> {
    const regions = regionsOf(pixels, tiling);
    const results = await segmenter(
      regions.map((region) => cropPixels(pixels, region)),
      options,
    );
    if (results?.length !== regions.length)
      throw invalidArgument('segmenter', 'a result for each crop', results);
    if (regions.length === 1) return results[0];
    const tiles = regions.map((region, i) => ({ ...results[i], region }));
    return { ...(tiling.wholePhoto !== false && results[0]), ...blendTileMasks(tiles, pixels) };
  }
  return tiled(segmenter, tiling, async (images: readonly ImageInput[], options?: RunOptions) => {
    const results: Segmentation[] = [];
    for (const image of checkList('images', images))
      results.push(await segment(imagePixels('image', image), options));
    return results;
  });
}

/** Checks the arguments now, not on the first photo, and passes on what the stage tells of itself. */
function tiled<Wrapper extends object>(
  stage: StageInfo,
  tiling: TileOptions,
  wrapper: Wrapper,
): Wrapper & StageInfo {
  if (typeof stage !== 'function') throw invalidArgument('stage', 'a function', stage);
  tileRegions({ width: 1, height: 1 }, tiling);
  const { classes, cropScale }: StageInfo = stage;
  return Object.assign(wrapper, { classes, cropScale });
}

/** The whole photo comes first. */
function regionsOf(pixels: Pixels, tiling: TileOptions): Box[] {
  const regions = tileRegions(pixels, tiling);
  if (regions.length === 1 || tiling.wholePhoto === false) return regions;
  return [{ x1: 0, y1: 0, x2: pixels.width, y2: pixels.height }, ...regions];
}
