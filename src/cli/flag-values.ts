// Parsers of flags' values.
import { InvalidArgumentError } from 'commander';

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

export function integerFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = numberFrom(min, max)(text);
    if (Number.isInteger(value)) return value;
    throw new InvalidArgumentError('Expected a whole number.');
  };
}

export function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
  };
}
