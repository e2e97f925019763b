/** A table that comes with the pictures, and `--by` and `--summary`: a row for each group of pictures. */
import { dirname } from 'node:path';
import { statSync } from 'node:fs';
import type { Model, TableSettings } from '../../lib/ordinal';
import { lotsCsv, readPictureColumns, TABLE_ENDING, type PictureColumns } from '../../lib/ordinal/formats';
import { onDisk, openFile } from '../../lib/ordinal/node';
import { counted, directionOf, Lots, type LotMember } from '../../lib/ordinal/wording';
import { directionOfBest, type BestEnd } from '../../lib/studio/node';
import { UsageError } from '../errors';
import { writeWhole, type Output } from '../output';
import { warn, warnOfProblems } from '../terminal';
import { isTable, walkAll, type Found } from './walk';

/** It stands for each picture's folder, unless the table has such a column. */
const FOLDER = 'folder';

export interface TableFlags extends Pick<TableSettings, 'fileColumn' | 'sheet' | 'encoding'> {
  by?: string[];
  verbose?: boolean;
}

/** Tables that come alone are about the pictures in their folders. */
export function sortInputs(inputs: readonly string[]): Record<'paths' | 'tables', string[]> {
  const tables = inputs.filter((path) => TABLE_ENDING.test(path) && statSync(onDisk(path)).isFile());
  const paths = inputs.filter((path) => !tables.includes(path));
  return { tables, paths: paths.length > 0 ? paths : [...new Set(tables.map((path) => dirname(path)))] };
}

/** The tables that were named. Without one, those among the pictures serve if `--by` needs a column. */
export async function readColumns(
  { paths, tables }: ReturnType<typeof sortInputs>,
  { by = [], verbose, fileColumn, sheet, encoding }: TableFlags,
): Promise<PictureColumns | undefined> {
  if (tables.length === 0 && by.every((column) => column === FOLDER)) return undefined;
  const names: string[] = [];
  const inside: Found[] = [];
  for await (const found of walkAll(paths)) {
    if (!isTable(found)) names.push(found.name);
    else if (tables.length === 0) inside.push(found);
  }
  const opened = [...tables.map((name) => ({ name, image: name })), ...inside].map(async ({ name, image }) => ({
    path: name,
    blob: await openFile(typeof image === 'function' ? await image() : image),
  }));
  if (opened.length === 0)
    throw new UsageError(
      `--by names "${by.find((column) => column !== FOLDER)}", but there is no table. Add one, or give --by ${FOLDER}.`,
    );
  const read = await readPictureColumns(await Promise.all(opened), names, {
    fileColumn,
    sheet,
    encoding,
    passOver: tables.length === 0 ? () => undefined : undefined,
  });
  warnOfProblems(read.problems, verbose);
  const lacking = new Set(names).size - read.matched;
  if (lacking > 0) warn(`warning: ${counted(lacking, 'picture has', 'pictures have')} no row in the table.`);
  return read;
}

export class Summary {
  private readonly lots: Lots;
  /** As the table spells them. */
  private readonly by: string[];

  constructor(
    private readonly model: Model,
    private readonly output: Output,
    private readonly flags: { by?: string[]; best?: BestEnd },
    private readonly table?: PictureColumns,
  ) {
    const { columns = [] } = table ?? {};
    this.by = (flags.by ?? []).map((column) => {
      const found = columns.find((heading) => heading.toLowerCase() === column.toLowerCase());
      if (found !== undefined || column === FOLDER) return found ?? FOLDER;
      throw new UsageError(
        `--by names "${column}". Give ${FOLDER}, or some of the table's columns: ${columns.join(', ')}.`,
      );
    });
    this.lots = new Lots(model);
  }

  add(member: LotMember): void {
    const cells = this.table?.columnsOf(member.file);
    this.lots.add(
      this.by.map((column) => (this.table?.columns.includes(column) ? (cells?.[column] ?? '') : dirname(member.file))),
      member,
    );
  }

  /** The worst is at the end that `--best` is not, or else at the end that the rule flags, or else the highest. */
  async finish(): Promise<void> {
    const { scale, savedRule } = this.model;
    const { best } = this.flags;
    const isLow = best ? directionOfBest(scale, best) > 0 : savedRule?.atMost !== undefined;
    if (!best && !savedRule)
      warn(
        `The summary takes "${scale.levels.at(-1)?.label}" for the worst. If it is the best, give --best ${directionOf(scale) > 0 ? 'high' : 'low'}.`,
      );
    await writeWhole(
      this.output,
      lotsCsv(scale, this.lots.summaries(), {
        by: this.by,
        worst: isLow ? 'lowest' : 'highest',
        rule: savedRule !== undefined,
      }),
    );
  }
}
