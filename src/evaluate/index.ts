export { evaluatePredictions } from './evaluate-predictions.js';
export { createEvaluator, type Evaluator } from './evaluator.js';
export { parseResults } from './parse-results.js';
export { renderReport, type ReportOptions } from './report/render-report.js';
export type * from './types.js';
