/** What several views do to the open project. */
import type { Place } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import { baseName, labelText, rate, setSettings, type Given, type Settings } from '@/lib/studio';
import { attempt, runner, session } from './studio';
import { showView } from './view';

/** A lone picture by its file's name, and several by their count. */
export function picturesText(ids: readonly number[]): string {
  const lone = ids.length === 1 && session.contents.items.find(({ id }) => id === ids[0]);
  return lone ? baseName(lone.name) : counted(ids.length, 'picture');
}

/** What the user means by a place on the scale that they see. */
export function givenAt({ level, value }: Place): Given {
  return { levelId: session.contents.project.levels[level].id, value };
}

/** With no place, they lose their label. */
export function labelItems(ids: readonly number[], place: Place | undefined): void {
  const given = place ? givenAt(place) : {};
  const what = picturesText(ids);
  const text = place ? `labelling ${what} as ${labelText(session.contents.project, place)}` : `unlabelling ${what}`;
  session.edit(text, (contents) => rate(contents, ids, given), ids);
}

export function changeSettings(fields: Partial<Omit<Settings, 'metric'>>): void {
  session.set((contents) => setSettings(contents, fields));
}

export function confirmOrder(): void {
  if (session.contents.project.orderGuessed)
    session.edit('confirming the order', () => ({ project: { orderGuessed: false } }));
}

/** Results shows the run's progress, and then what it found. */
export function startTraining(): void {
  showView('results');
  void attempt(() => runner.start());
}
