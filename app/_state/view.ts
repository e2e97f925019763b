/** The studio's view. It is the address's fragment, such as `#results/confusion`, so Back and reload work. */
import { useSyncExternalStore, type MouseEvent } from 'react';

const VIEWS = ['pictures', 'boxes', 'rate', 'compare', 'results', 'sort', 'settings', 'model'] as const;
export type View = (typeof VIEWS)[number];

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function parse(hash: string): { view: View; tab?: string } {
  const [name, tab] = hash.slice(1).split('/');
  return { view: VIEWS.find((view) => view === name) ?? 'pictures', tab };
}

export function useView(): { view: View; tab?: string } {
  return parse(
    useSyncExternalStore(
      subscribe,
      () => location.hash,
      () => '',
    ),
  );
}

/** Another tab of the same view replaces the address, so that Back leaves the view. */
export function showView(view: View, tab?: string): void {
  const isShown = parse(location.hash).view === view;
  if (isShown && !tab) return;
  // Next's router takes over `pushState`, and so knows the entry when Back returns to it from another page.
  history[isShown ? 'replaceState' : 'pushState'](null, '', `#${view}${tab ? `/${tab}` : ''}`);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function followViewLink(event: MouseEvent, view: View, tab?: string): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showView(view, tab);
}
