import { vi } from 'vitest';

/** Runs a command in this process, and gives its lines of output and its exit status. */
export async function runCommand(command, ...args) {
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  try {
    await command.exitOverride().parseAsync(args, { from: 'user' });
    const [lines, errors] = spies.map(({ mock }) =>
      mock.calls
        .map(([text]) => text)
        .join('')
        .split('\n')
        .slice(0, -1),
    );
    return { lines, errors, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    spies.forEach((spy) => spy.mockRestore());
  }
}
