import { checkBox, checkInteger, checkList, checkNumber, checkSize } from '../../core/checks.js';
import { checkLimit } from '../../core/limits.js';
import type { Box, Size } from '../../core/types.js';
import { boxIntersection, overlapRatio } from '../../geometry/box-overlap.js';
import { NeighborGrid } from '../neighbor-grid.js';
import type { DetectedObject } from '../yolo/types.js';
import { joinSightings, shiftObject, type Sighting } from './sightings.js';

/** What a detector found in one part of a photo, or in all of it. */
export interface TileObjects {
  /** In the photo's pixels, with integer edges. */
  region: Box;
  /** In the tile's own pixels. */
  objects: readonly DetectedObject[];
}

/** Two sightings are one object above this IoU, counting only the area that both tiles see. */
const SAME_IOU = 0.5;
/** A cut sighting belongs to another that holds this share of it. */
const PART_SHARE = 0.8;
/** How near to its tile's edge a box counts as cut, as a share of the tile's side. */
const EDGE_MARGIN = 0.01;

/**
 * The objects of overlapping tiles as those of the photo, best first. An object seen twice is kept once, and one
 * that no tile saw whole is joined from its parts. Objects that one tile told apart stay apart.
 */
export function mergeTileObjects(tiles: readonly TileObjects[], photo: Size): DetectedObject[] {
  checkSize('photo', photo);
  const sightings = checkList('tiles', tiles).flatMap((seen, tile) => {
    const region = checkBox(`tiles[${tile}].region`, seen?.region);
    return checkList(`tiles[${tile}].objects`, seen.objects).map((found): Sighting => {
      checkBox('box', found?.box);
      checkNumber('score', found.score);
      checkInteger('classId', found.classId);
      const object = shiftObject(found, region.x1, region.y1);
      return { object, tile, isCut: isCut(object.box, region, photo) };
    });
  });
  checkLimit('tiles', sightings.length, 'detections');

  const groups = new Map(sightings.map((sighting) => [sighting, [sighting]]));
  for (const { pair } of findLinks(sightings, tiles).sort((a, b) => b.iou - a.iou)) {
    const [first, second] = pair.map((sighting) => groups.get(sighting) ?? []);
    if (first.some(({ tile }) => second.some((other) => other.tile === tile))) continue;
    first.push(...second);
    for (const sighting of second) groups.set(sighting, first);
  }
  return [...new Set(groups.values())].map(joinSightings).sort((a, b) => b.score - a.score);
}

/** The pairs from different tiles that may be one object. */
function findLinks(
  sightings: Sighting[],
  tiles: readonly TileObjects[],
): { pair: Sighting[]; iou: number }[] {
  const grid = new NeighborGrid(
    sightings.length,
    (index) => sightings[index].object.box,
    (index) => sightings[index].object.classId,
  );
  const links: { pair: Sighting[]; iou: number }[] = [];
  sightings.forEach((a, index) => {
    grid.some(index, (_, neighbor, shared) => {
      const b = sightings[neighbor];
      const areaA = boxIntersection(a.object.box, tiles[b.tile].region);
      const areaB = boxIntersection(b.object.box, tiles[a.tile].region);
      const iou = overlapRatio('iou', areaA, areaB, shared);
      const isPart = (a.isCut && shared > PART_SHARE * areaA) || (b.isCut && shared > PART_SHARE * areaB);
      if (a.tile !== b.tile && (iou > SAME_IOU || isPart)) links.push({ pair: [a, b], iou });
      return false;
    });
    grid.add(index);
  });
  return links;
}

function isCut(box: Box, region: Box, photo: Size): boolean {
  const margin = 1 + EDGE_MARGIN * Math.max(region.x2 - region.x1, region.y2 - region.y1);
  return (
    (region.x1 > 0 && box.x1 < region.x1 + margin) ||
    (region.y1 > 0 && box.y1 < region.y1 + margin) ||
    (region.x2 < photo.width && box.x2 > region.x2 - margin) ||
    (region.y2 < photo.height && box.y2 > region.y2 - margin)
  );
}
