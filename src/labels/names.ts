export const IGNORE = 'ignore';
export const BACKGROUND = 'background';
/** The class id of pixels that are not judged. */
export const IGNORE_ID = 255;

const ALIASES = /* @__PURE__ */ new Map([
  ['df_s', 'side'],
  ['side', 'side'],
  ['df_f', 'front'],
  ['front', 'front'],
  ['head', 'head'],
  ['root', 'root'],
  ['ignore', IGNORE],
  ['_ignore_', IGNORE],
  ['__ignore__', IGNORE],
  ['background', BACKGROUND],
  ['_background_', BACKGROUND],
  ['__background__', BACKGROUND],
]);

/** The library's name for a label: the paper's `DF_S` is `side`, LabelMe's `__ignore__` is `ignore`. */
export function className(label: string): string {
  return ALIASES.get(label.toLowerCase()) ?? label;
}

/** The class that a label's pixels have: stalks and twigs are both branch. */
export function pixelClassName(label: string): string {
  return label === 'stalk' || label === 'twig' ? 'branch' : className(label);
}

/** Whether a label names something to find. */
export function isObjectClass(label: string): boolean {
  return ![IGNORE, BACKGROUND].includes(className(label));
}

/** What a class is called where no file names it. */
export function unnamedClass(id: number | string): string {
  return `class_${id}`;
}

/** What a keypoint is called where no file names it. */
export function unnamedPoint(index: number): string {
  return `point_${index}`;
}

export function isUnnamedClass(name: string): boolean {
  return /^class_\d+$/.test(name);
}
