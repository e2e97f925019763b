/** Brings a database of the first schema up to the second, inside the transaction that opens it. */
import type { Transaction } from 'dexie';
import { migrate, migratePlan, type OldContents } from './migrations';

type Row = { projectId: string; id: string };

export async function upgradeToSchema2(db: Transaction): Promise<void> {
  for (const { nextPictureId, ...project } of await db
    .table<OldContents['project'] & { nextPictureId: number }>('projects')
    .toArray()) {
    const projectId = project.id;
    const rowsOf = <T>(table: string): Promise<(T & Row)[]> =>
      db.table<T & Row>(table).where(':id').between([projectId], [projectId, []]).toArray();
    const pictures = await rowsOf<OldContents['pictures'][number]>('pictures');
    const scores = await rowsOf<OldContents['results'][number]['scores']>('scores');
    const results = (await rowsOf<OldContents['results'][number]['run']>('runs')).flatMap((run) =>
      scores.filter(({ id }) => id === run.id).map((own) => ({ run, scores: own })),
    );
    const migrated = migrate(1, { project, pictures, results, highestId: nextPictureId - 1 });
    await db.table('projects').put(migrated.project);
    await db.table('items').bulkPut(migrated.items);
    await db.table('runs').bulkPut(migrated.results.map(({ run }) => run));
    await db.table('scores').bulkPut(migrated.results.map(({ run, scores }) => ({ ...scores, id: run.id, projectId })));
  }
  const plans = db.table<Parameters<typeof migratePlan>[0]>('plans');
  await db.table('plans').bulkPut((await plans.toArray()).map(migratePlan));
}
