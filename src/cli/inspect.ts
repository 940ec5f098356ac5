import { Command } from 'commander';
import { Document, visit } from 'yaml';
import type { ModelCard } from '../runtime/cards/card.js';
import { describeShapes } from '../runtime/errors.js';
import { inspectModel } from '../runtime/models/inspect-model.js';
import type { Session } from '../runtime/sessions/session.js';
import { cardFrom } from './card-flags.js';
import { loaderFrom } from './runtime-flags.js';
import { modelCardFlags, type ModelCardFlags } from './single-model.js';
import { oneLine, print } from './terminal.js';

export function inspectCommand(): Command {
  const command = new Command('inspect')
    .description('print what is understood of a model, as a card that --card takes')
    .argument('<model>', 'the ONNX model')
    .option('--json', 'print JSON in place of YAML');
  return modelCardFlags(command).action(async (model: string, flags: ModelCardFlags & { json?: boolean }) => {
    const overrides = await cardFrom(flags.card, flags);
    const session = await loaderFrom(flags).open(model);
    try {
      // The shapes come first, since they help most when the rest is refused.
      if (!flags.json) printTensors(session);
      const card = await inspectModel(session, overrides);
      const { inputs, outputs } = session;
      print(flags.json ? JSON.stringify({ inputs, outputs, card }) : cardYaml(card));
    } finally {
      await session.dispose();
    }
  });
}

function printTensors({ inputs, outputs }: Session): void {
  for (const [role, tensors] of Object.entries({ input: inputs, output: outputs })) {
    for (const tensor of tensors)
      print(oneLine(`# ${role} ${tensor.name}: ${tensor.type} ${describeShapes([tensor])}`));
  }
}

function cardYaml(card: ModelCard): string {
  const document = new Document(card, { aliasDuplicateObjects: false });
  visit(document, { Seq: (_, list) => void (list.flow = true) });
  return document.toString({ flowCollectionPadding: false, lineWidth: 110 }).trimEnd();
}
