import { checkChoice, checkOptions } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import type { ImageInput } from '../../core/types.js';
import type { CardOptions } from '../../runtime/cards/card.js';
import { createLifetime } from '../../runtime/lifetime.js';
import type { ModelInfo } from '../../runtime/models/run-model.js';
import type { ModelSource } from '../../runtime/sessions/model-file.js';
import type { Session } from '../../runtime/sessions/session.js';
import type { RunOptions } from '../../runtime/stages.js';

/** A pipeline with its models loaded. */
export interface Pipeline<Result, Options extends RunOptions = RunOptions> {
  /** Processes one image. Calls may overlap. `options` override those given at loading. */
  run(image: ImageInput, options?: Options): Promise<Result>;
  /** Waits for running work, then frees the models that the pipeline opened. It may be called twice. */
  dispose(): Promise<void>;
}

/** The models that come with the package. */
export type StarterModel =
  'dragon-fruit-detector' | 'dragon-fruit-segmenter' | 'dragon-fruit-classifier' | 'litchi-segmenter';

/** Where a pipeline's models come from: files in Node, a bundler's assets, an inference server. */
export interface ModelLoader {
  open(source: ModelSource): Promise<Session>;
  openStarter(name: StarterModel): Promise<Session>;
}

/** A model, with changes to its card. */
export interface ModelWithCard {
  /** @default the starter model */
  model?: ModelSource | Session;
  card?: CardOptions;
}

/** One stage of a pipeline: a model's path, URL or bytes, a session (which stays yours to dispose), or a function. */
export type StageSource<Stage> = ModelSource | Session | ModelWithCard | Stage;

/** Options of every pipeline's loading. */
export interface WarmUpOptions {
  /**
   * Run each model once on a blank image while loading, so that the first photo is as quick as the rest.
   * @default false
   */
  warmUp?: boolean;
}

/** Makes a stage from what the user gave for it, or else from a starter model. */
export type StageOpener = <Stage>(
  source: StageSource<Stage> | undefined,
  create: (session: Session, card?: CardOptions) => Stage & ModelInfo,
  starter?: StarterModel,
) => Promise<Stage>;

/** Builds a pipeline that owns the sessions opened for it. If building fails, they are freed. */
export async function assemblePipeline<Result, Options extends RunOptions>(
  loader: ModelLoader,
  options: WarmUpOptions,
  build: (openStage: StageOpener) => Promise<(image: ImageInput, options: Options) => Promise<Result>>,
): Promise<Pipeline<Result, Options>> {
  const { warmUp } = checkOptions(options);
  // The command line says --model, and here that would bring the starter model in place of the user's.
  if ('model' in options || 'card' in options) {
    throw invalidArgument(
      'options',
      'each model under its stage, as in { segmenter: { model, card } }',
      options,
    );
  }
  const owned: Session[] = [];
  const lifetime = createLifetime('The pipeline', () =>
    Promise.all(owned.map((session) => session.dispose())),
  );

  const openStage: StageOpener = async (source, create, starter) => {
    if (typeof source === 'function') return source as never;
    const { model, card } = withCard(source);
    const session = isSession(model)
      ? model
      : await (model === undefined && starter
          ? loader.openStarter(starter)
          : loader.open(model as ModelSource));
    if (session !== model) owned.push(session);
    const stage = create(session, card);
    if (warmUp) await stage.warmUp();
    return stage;
  };

  try {
    const work = await build(openStage);
    return {
      run: async (image, overrides = {} as Options) =>
        lifetime.run(() => work(image, overrides), checkOptions(overrides).signal),
      dispose: lifetime.dispose,
    };
  } catch (error) {
    await lifetime.dispose();
    throw error;
  }
}

/** Whether a stage is left to its starter model, perhaps with changes to the card. */
export function isStarter(source: unknown): boolean {
  return withCard(source).model === undefined;
}

function withCard(source: unknown): ModelWithCard {
  const isPlain = source?.constructor?.name === 'Object' && !isSession(source);
  if (!isPlain) return { model: source as ModelWithCard['model'] };
  // A misspelt field would otherwise bring the starter model in place of the user's.
  for (const field of Object.keys(source as object)) checkChoice('stage field', field, ['model', 'card']);
  return source as ModelWithCard;
}

function isSession(model: unknown): model is Session {
  return typeof (model as Session | undefined)?.run === 'function';
}
