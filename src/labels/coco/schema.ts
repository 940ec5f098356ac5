import * as v from 'valibot';
import { coordinate, count } from '../json.js';

const id = v.union([v.number(), v.string()]);
const finite = v.pipe(v.number(), v.finite());

const rleSchema = v.object({ size: v.tuple([count, count]), counts: v.union([v.string(), v.array(count)]) });

const entrySchema = v.object({
  image_id: id,
  category_id: v.number(),
  bbox: v.nullish(v.array(coordinate), []),
  segmentation: v.nullish(
    v.lazy((input) => (Array.isArray(input) ? v.array(v.array(coordinate)) : rleSchema)),
    [],
  ),
  keypoints: v.nullish(v.array(coordinate), []),
  iscrowd: v.nullish(v.union([v.number(), v.boolean()])),
  area: v.nullish(finite),
  score: v.nullish(finite),
});

/** What a detector writes: a bare list of annotations. */
export const resultsSchema = v.array(entrySchema);

export const datasetSchema = v.object({
  images: v.array(v.object({ id, file_name: v.string(), width: count, height: count })),
  categories: v.array(
    v.object({
      id: v.number(),
      name: v.pipe(v.string(), v.trim()),
      keypoints: v.nullish(v.array(v.string()), []),
    }),
  ),
  annotations: v.nullish(resultsSchema, []),
});

export type CocoEntry = v.InferOutput<typeof entrySchema>;
