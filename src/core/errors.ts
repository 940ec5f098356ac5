/** What went wrong, for programs to branch on. Codes are stable; messages are not. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'LIMIT_EXCEEDED'
  | 'INVALID_IMAGE'
  | 'INVALID_LABELS'
  | 'INVALID_MODEL'
  | 'INFERENCE_FAILED'
  | 'DISPOSED'
  | 'MISSING_PACKAGE'
  | 'FILE_ERROR';

/** The one error that the library throws. */
export class OrchardError extends Error {
  override readonly name = 'OrchardError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The error for an argument that is not what `expected` describes. */
export function invalidArgument(name: string, expected: string, actual: unknown): OrchardError {
  return new OrchardError('INVALID_ARGUMENT', `${name}: expected ${expected}, got ${describe(actual)}`);
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) && value.length <= 8) return `[${value.map(describeShallow).join(', ')}]`;
  if ('length' in value) return `${value.constructor?.name} of length ${value.length}`;
  if ('shape' in value && 'data' in value) {
    return `${value.data?.constructor?.name} data of shape [${value.shape}]`;
  }
  const fields = Object.entries(value).slice(0, 6);
  return `{ ${fields.map(([key, field]) => `${key}: ${describeShallow(field)}`).join(', ')} }`;
}

function describeShallow(value: unknown): string {
  return typeof value === 'object' && value !== null
    ? (value.constructor?.name ?? 'Object')
    : describe(value);
}
