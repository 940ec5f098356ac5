/** All that is kept of one photo. */
export interface MatchedPhoto {
  /** By detection. */
  classIds: number[];
  scores: number[];
  /** By the protocol's ranges of area. */
  bySize: {
    /** By detection, a bit for each IoU threshold at which it is a hit. */
    hits: number[];
    /** By detection, a bit for each IoU threshold at which it is not judged, unless it is a hit. */
    skips: number[];
    /** The class of each true object that counts. */
    objects: number[];
  }[];
}

/** One class's detections from all photos, best first. */
export interface RankedClass {
  classId: number;
  scores: Float64Array;
  photos: Int32Array;
  /** As in `MatchedPhoto`, but `objects` holds each one's photo. */
  bySize: { hits: Int32Array; skips: Int32Array; objects: number[] }[];
}

/** Sorts once, so that resampling can weigh photos with no further sort. Equal scores keep their order. */
export function rankByClass(photos: readonly MatchedPhoto[]): RankedClass[] {
  const sizes = photos[0]?.bySize ?? [];
  const classes = new Map<number, { entries: Entry[]; objects: number[][] }>();
  const classOf = (classId: number) => {
    const found = classes.get(classId) ?? { entries: [], objects: sizes.map(() => []) };
    classes.set(classId, found);
    return found;
  };
  photos.forEach(({ classIds, scores, bySize }, photo) => {
    classIds.forEach((classId, index) =>
      classOf(classId).entries.push({ score: scores[index], photo, index }),
    );
    bySize.forEach(({ objects }, size) => objects.forEach((id) => classOf(id).objects[size].push(photo)));
  });

  return [...classes]
    .sort(([a], [b]) => a - b)
    .map(([classId, { entries, objects }]) => {
      entries.sort((a, b) => b.score - a.score);
      const column = (): Int32Array => new Int32Array(entries.length);
      const bySize = objects.map((photoOfObjects) => ({
        hits: column(),
        skips: column(),
        objects: photoOfObjects,
      }));
      const ranked = { classId, scores: new Float64Array(entries.length), photos: column(), bySize };
      entries.forEach(({ score, photo, index }, rank) => {
        ranked.scores[rank] = score;
        ranked.photos[rank] = photo;
        for (let size = 0; size < bySize.length; size++) {
          const { hits, skips } = photos[photo].bySize[size];
          bySize[size].hits[rank] = hits[index];
          bySize[size].skips[rank] = skips[index];
        }
      });
      return ranked;
    });
}

interface Entry {
  score: number;
  photo: number;
  index: number;
}

/** The class in a resampled set, which holds each photo `copies[photo]` times. Only the first size is kept. */
export function resampleClass(ranked: RankedClass, copies: Int32Array): RankedClass {
  const [all] = ranked.bySize;
  let length = 0;
  for (const photo of ranked.photos) length += copies[photo];
  const scores = new Float64Array(length);
  const [photos, hits, skips] = [0, 1, 2].map(() => new Int32Array(length));
  for (let from = 0, to = 0; to < length; from++) {
    for (let left = copies[ranked.photos[from]]; left > 0; left--, to++) {
      scores[to] = ranked.scores[from];
      photos[to] = ranked.photos[from];
      hits[to] = all.hits[from];
      skips[to] = all.skips[from];
    }
  }
  const objects: number[] = [];
  for (const photo of all.objects) for (let left = copies[photo]; left > 0; left--) objects.push(photo);
  return { classId: ranked.classId, scores, photos, bySize: [{ hits, skips, objects }] };
}
