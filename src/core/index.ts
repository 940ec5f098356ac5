export { OrchardError, type ErrorCode } from './errors.js';
export { limits } from './limits.js';
export type * from './types.js';
