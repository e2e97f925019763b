/** YAML's parser is large, so this module is loaded only for a set that has such a file. */
import { parse } from 'yaml';
import { messageOf, refuse } from '../../math/errors';

export function parseYaml(text: string, file: string): unknown {
  try {
    // Every value stays a text, so that the class `1.0` is not renamed to `1`.
    return parse(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' });
  } catch (error) {
    refuse(`${file} is not valid YAML (${messageOf(error).split(/:?\n/)[0]}). Correct it, or export it again.`);
  }
}
