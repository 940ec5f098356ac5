import { checkChoice } from '../core/checks.js';
import { OrchardError } from '../core/errors.js';
import { LITCHI_CLASSES } from '../labels/from-results.js';
import { instancesOf } from '../labels/instances.js';
import { unique } from '../labels/lists.js';
import { BACKGROUND, isObjectClass, pixelClassName } from '../labels/names.js';
import { maskClassesOf } from '../labels/rasterize.js';
import type { AnnotationSet } from '../labels/types.js';
import { createClassNames, relabel, type ClassNames } from './class-names.js';
import { detectionScorer } from './tasks/detection.js';
import { dragonFruitScorer, POSTURES } from './tasks/dragon-fruit.js';
import { litchiScorer } from './tasks/litchi.js';
import type { Scorer } from './tasks/scorer.js';
import { segmentationScorer } from './tasks/segmentation.js';
import type { EvaluationTask, EvaluatorOptions } from './types.js';

export const TASKS: readonly EvaluationTask[] = ['dragon-fruit', 'litchi', 'detection', 'segmentation'];

/** A task's scorer. Labels that hold nothing for the task are refused, since they would only give zeros. */
export function chooseScorer(
  task: EvaluationTask,
  labels: AnnotationSet,
  options: EvaluatorOptions,
  minScore: number,
): { scorer: Scorer; names: ClassNames } {
  checkChoice('task', task, TASKS);
  const byId = {
    'dragon-fruit': POSTURES,
    litchi: LITCHI_CLASSES,
    // Lists that were made for class PNGs begin with names that a detector does not count.
    detection: labels.classes.slice(Math.max(0, labels.classes.findIndex(isObjectClass))),
    segmentation: task === 'segmentation' ? maskClassesOf(labels) : [],
  }[task];
  const names = createClassNames(byId, options, task === 'segmentation');
  const photos = labels.photos.map((photo) => relabel(photo, names.ofTruth));
  const present = unique(photos.flatMap(({ shapes }) => shapes.map(({ label }) => label)));
  const expect = (isMet: boolean, what: string): void => {
    if (isMet) return;
    const found = present.slice(0, 20).join(', ') || 'nothing';
    throw new OrchardError(
      'INVALID_LABELS',
      `${task} is scored on ${what}, but the labels hold ${found}; rename classes, or choose another task`,
    );
  };

  switch (task) {
    case 'dragon-fruit':
      expect(
        present.some((label) => POSTURES.includes(label)) || !present.some(isObjectClass),
        'boxes named side and front (or DF_S and DF_F)',
      );
      return { names, scorer: dragonFruitScorer(options, minScore) };
    case 'litchi':
      expect(
        present.some((label) => pixelClassName(label) === 'branch'),
        'shapes named branch, stalk or twig',
      );
      return { names, scorer: litchiScorer(present.includes('cut') || present.includes('cluster')) };
    case 'segmentation': {
      const classes = unique(byId.map(names.ofTruth));
      expect(
        classes.some((name) => name !== BACKGROUND),
        'polygons, masks or lines with a width',
      );
      return { names, scorer: segmentationScorer(classes) };
    }
    case 'detection': {
      const objects = photos
        .flatMap(instancesOf)
        .filter(({ semantic, label }) => !semantic && isObjectClass(label));
      const needsMasks = options.compare === 'mask';
      expect(
        objects.some(({ outlines }) => !needsMasks || outlines.length > 0),
        needsMasks ? 'outlines of objects' : 'boxes or outlines of objects',
      );
      const classes = unique([...byId.map(names.ofTruth), ...objects.map(({ label }) => label)]).filter(
        isObjectClass,
      );
      return { names, scorer: detectionScorer(classes, options, minScore) };
    }
  }
}
