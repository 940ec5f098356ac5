export { detectDragonFruit } from './detect-dragon-fruit.js';
export type * from './types.js';
