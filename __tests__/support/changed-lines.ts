/** The lines that one text lacks of another, marked as in a diff. */
export function changedLines(before = '', after = '') {
  const only = (one: string, other: string) => {
    const rest = other.split('\n');
    return one.split('\n').filter((line) => !rest.includes(line) || !rest.splice(rest.indexOf(line), 1));
  };
  return [...only(before, after).map((line) => `-${line}`), ...only(after, before).map((line) => `+${line}`)];
}
