export * from './dragon-fruit/index.js';
export * from './litchi/index.js';
export * from './pose/index.js';
export * from './tracking/index.js';
export * from './loading/index.js';
