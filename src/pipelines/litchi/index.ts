export { segmentLitchiBranches } from './segment-litchi-branches.js';
export type * from './types.js';
