const plain = (text: string): string => text.trim().toLowerCase().replaceAll('−', '-').replaceAll('–', '-');

/** The levels whose label begins with the typed text. One that is just that text comes first, on a falling scale too. */
export function fittingLevels<Level extends { label: string }>(levels: readonly Level[], typed: string): Level[] {
  const wanted = plain(typed);
  const inexact = ({ label }: Level): number => Number(plain(label) !== wanted);
  return levels.filter(({ label }) => plain(label).startsWith(wanted)).sort((a, b) => inexact(a) - inexact(b));
}
