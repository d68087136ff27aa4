/** A few names for a sentence. */
export function some(names: readonly string[]): string {
  const rest = names.length - 5;
  return rest > 1 ? `${names.slice(0, 5).join(', ')} and ${rest} more` : names.join(', ');
}
