/**
 * Keeps a spreadsheet from running text as a formula, by an apostrophe wherever a cell may begin. That is inside our
 * cells too: where the list separator is a semicolon or a tab, our quotation marks protect nothing.
 */
const CELL_START = String.raw`(?<=^|[;\t\r\n])`;
/** Apostrophes that are there already get one more, so that `restore` can tell them from ours. */
const FORMULA = String.raw`(?=[ "']*[=+\-@＝＋－＠])`;
const UNSAFE = new RegExp(CELL_START + FORMULA, 'g');
const DEFUSED = new RegExp(`${CELL_START}'${FORMULA}`, 'g');

export function defuse(text: string): string {
  return text.replace(UNSAFE, "'");
}

export function restore(text: string): string {
  return text.includes("'") ? text.replace(DEFUSED, '') : text;
}
