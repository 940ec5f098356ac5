export { locateDragonFruit, type LocatedFruit } from './locate-dragon-fruit.js';
export { locateLitchiCuts, type LocatedCut } from './locate-litchi-cuts.js';
export type * from './types.js';
