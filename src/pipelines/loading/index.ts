export {
  assembleDragonFruitPipeline,
  type DragonFruitPipeline,
  type DragonFruitPipelineOptions,
} from './dragon-fruit.js';
export { assembleLitchiPipeline, type LitchiPipeline, type LitchiPipelineOptions } from './litchi.js';
export type {
  ModelLoader,
  ModelWithCard,
  Pipeline,
  StageSource,
  StarterModel,
  WarmUpOptions,
} from './pipeline.js';
