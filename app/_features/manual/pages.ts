/** The manual is docs/, rendered as the site is built. */
import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { BASE_PATH } from '@/app/_shell/base-path';

const FOLDER = 'docs';

export function pageNames(): string[] {
  return readdirSync(FOLDER).flatMap((file) => (file.endsWith('.md') ? [file.slice(0, -'.md'.length)] : []));
}

/** The README's table of the pages. */
function contents(): string {
  const rows = readFileSync('README.md', 'utf8').split('## Documentation')[1].match(/^\|.*/gm) ?? [];
  return `# The manual\n\n${rows.join('\n').replaceAll(`(${FOLDER}/`, '(')}`;
}

/** Undefined for a file of the repository that the site does not hold. */
function addressOf(link: string): string | undefined {
  if (link === '../NOTICE') return `${BASE_PATH}/licences.txt`;
  if (link.startsWith('../')) return undefined;
  return link.replace(/^([\w-]+)\.md/, `${BASE_PATH}/manual/$1/`);
}

/** Without a name, the contents. */
export function readPage(name?: string): { title: string; html: string } {
  const text = name ? readFileSync(`${FOLDER}/${name}.md`, 'utf8') : contents();
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === 'image') token.href = `${BASE_PATH}/manual/${token.href}`;
      if (token.type === 'link') token.href = addressOf(token.href) ?? '';
    },
    renderer: {
      link({ href, tokens }) {
        return href === '' && this.parser.parseInline(tokens);
      },
      // A table's corner may be empty, and a heading may not.
      tablecell: ({ header, text }) => header && text === '' && '<td></td>',
    },
  });
  // What scrolls sideways must be within the keyboard's reach.
  const html = marked.parse(text, { async: false }).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  return { title: text.slice('# '.length, text.indexOf('\n')).replaceAll('`', ''), html };
}
