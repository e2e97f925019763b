/** Numbers as people write them. */

export type DecimalMark = '.' | ',';

const UNIT =
  /^(.*[\d+)\]]) ?(%|°[cf]?|years?(?: old)?|yrs?|months?|weeks?|days?|hours?|h|min|[mk]?g|lbs?|[mck]?m|ml|[$€£])$/i;
const LONGEST = 60;

/** `25 years` is `25` in years. */
export function splitUnit(label: string): { text: string; unit?: string } {
  const match = label.length <= LONGEST ? (UNIT.exec(label) ?? /^(?=[$€£] ?(.+))(.)/.exec(label)) : null;
  if (!match) return { text: label };
  return { text: match[1], unit: match[2].replace(/^(year|yr|month|week|day|hour|lb)s?(?: old)?$/i, '$1s') };
}

/** `1.234,5` with a decimal comma is 1234.5. The other mark counts as a decimal one where it cannot group digits. */
export function parseNumber(label: string, decimal: DecimalMark = '.'): number | undefined {
  if (label.length > LONGEST) return undefined;
  const text = label
    .normalize('NFKC')
    .replace(/^[−–]/, '-')
    .replace(/^'|^="(.*)"$/, '$1');
  const grouped =
    decimal === '.' ? /^[-+]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?$/ : /^[-+]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?$/;
  const bare = grouped.test(text) ? text.replace(decimal === '.' ? /[, '’]/g : /[. '’]/g, '') : text;
  if (!/^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(bare)) return undefined;
  const value = Number(bare.replace(',', '.'));
  // Adding zero turns −0 into 0.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value + 0 : undefined;
}

/** The decimal mark that the labels show. `unclear` is one like `1,234`, where no other label settles it. */
export function findDecimalMark(labels: readonly string[]): { decimal: DecimalMark; unclear?: string } {
  const marked = labels
    .map((label) => splitUnit(label).text)
    .filter((text) => /^[-+−]?[\d '’]*[.,][\d.,]+$/.test(text));
  const twoFaced = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/;
  const telling = marked.find((text) => !twoFaced.test(text));
  if (telling !== undefined) {
    const marks = telling.replace(/[^.,]/g, '');
    const lastGroups = marks.at(-1) === marks.at(-2);
    return { decimal: marks.endsWith(',') !== lastGroups ? ',' : '.' };
  }
  // Beside whole numbers, `1.250` is as likely 1250 as 1¼. Among other such numbers a point is a decimal point.
  const beside = labels.some((label) => /^\d{3}$/.test(splitUnit(label).text));
  const comma = marked.find((text) => text.includes(','));
  if (comma !== undefined) return { decimal: beside ? '.' : ',', unclear: comma };
  return { decimal: '.', unclear: beside ? marked[0] : undefined };
}
