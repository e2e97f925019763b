/** HTML and SVG in which users' text stays text. */

/** Safe between tags and inside a quoted attribute. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function written(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object') return escapeHtml(String(content));
  return 'markup' in content ? content.markup : content.map(written).join('');
}

/** A template that escapes whatever is put into it, except other such templates. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { markup: parts.map((part, i) => part + written(contents[i])).join('') };
}
