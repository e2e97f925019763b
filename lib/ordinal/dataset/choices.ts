import type { Choice, ReadSettings } from './types';

/** The settings that answer a question, on top of those that answered earlier ones. */
export function withChoice<Settings extends ReadSettings>(settings: Settings, choice: Choice): Settings {
  const tables = Object.entries(choice.settings.tables ?? {}).map(([file, table]) => [
    file,
    { ...settings.tables?.[file], ...table },
  ]);
  const namesakes = { ...settings.namesakes, ...choice.settings.namesakes };
  return { ...settings, ...choice.settings, namesakes, tables: { ...settings.tables, ...Object.fromEntries(tables) } };
}
