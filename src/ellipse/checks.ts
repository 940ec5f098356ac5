import { checkChoice, checkNumber, checkOptions, checkPoint } from '../core/checks.js';
import type { Ellipse } from '../core/types.js';
import type { FrameOptions } from './types.js';

export function checkEllipse(name: string, ellipse: Ellipse): Ellipse {
  checkPoint(`${name}.center`, ellipse?.center);
  checkNumber(`${name}.semiMinor`, ellipse.semiMinor, Number.EPSILON);
  checkNumber(`${name}.semiMajor`, ellipse.semiMajor, ellipse.semiMinor);
  checkNumber(`${name}.angle`, ellipse.angle);
  return ellipse;
}

/** Whether objects go on beyond the frame. */
export function frameCuts(options: FrameOptions): boolean {
  return checkChoice('frame', checkOptions(options).frame ?? 'cut', ['cut', 'outline']) === 'cut';
}
