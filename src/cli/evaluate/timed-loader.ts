import { basename } from 'node:path';
import type { ModelLoader } from '../../pipelines/loading/pipeline.js';
import { withoutSecrets } from '../../runtime/sessions/model-file.js';
import type { Session } from '../../runtime/sessions/session.js';

/** A loader whose models add the milliseconds of each run to `times`, under their names. */
export function timedLoader(loader: ModelLoader, times: Map<string, number>): ModelLoader {
  const timed = (session: Session, name: string): Session => ({
    ...session,
    async run(...input) {
      const start = performance.now();
      const output = await session.run(...input);
      times.set(name, (times.get(name) ?? 0) + performance.now() - start);
      return output;
    },
  });
  return {
    open: async (source) => timed(await loader.open(source), basename(withoutSecrets(String(source)))),
    openStarter: async (name) => timed(await loader.openStarter(name), name),
  };
}
