import { useEffect, useEffectEvent, type RefObject } from 'react';
import { KEYS, type Binding, type Scope } from './table';

const TYPING = 'textarea, select, input:not([type=file], [type=radio], [type=checkbox], [type=range])';
/** What takes the keys from the view under it. The model's panel is marked, since it stands beside every view. */
const LAYER = '[role=dialog], [role=menu], [data-own-keys]';
const YIELDED_TO = {
  controls: 'a, button, input, [role=tab]',
  arrows: 'input, [role=toolbar], [role=tablist], [role=slider], [aria-haspopup]',
};

/** With the focus on no element, as after a button has gone, the keys stay with the top dialog, or else the view. */
function layerOf(element: Element | null | undefined): Element | null {
  return element?.closest(LAYER) ?? [...document.querySelectorAll('[role=dialog]')].at(-1) ?? null;
}

function pressedKey({ keys, command, yields }: Binding, event: KeyboardEvent): string | undefined {
  if (command !== 'either' && Boolean(command) !== (event.ctrlKey || event.metaKey)) return undefined;
  if (yields && (event.target as Element).closest(YIELDED_TO[yields])) return undefined;
  if (event.key?.startsWith('Arrow') && (event.target as Element).closest('[data-own-arrows]')) return undefined;
  // On a French keyboard, the row of digits gives other signs without Shift.
  const digit = event.shiftKey ? undefined : /^Digit(\d)$/.exec(event.code)?.[1];
  return keys.find((key) => key === (digit ?? event.key?.toLowerCase()));
}

/** `key` is the one of the binding's keys that was pressed. */
export type KeyActions<Own extends Scope> = Record<
  keyof (typeof KEYS)[Own],
  (key: string, event: KeyboardEvent) => void
>;

/** Binds a scope's keys for as long as the component is there. One inside a dialog gives an element of it as `owner`. */
export function useKeys<Own extends Scope>(
  scope: Own,
  actions: KeyActions<Own>,
  owner?: RefObject<Element | null>,
): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.altKey || target.closest(TYPING)) return;
    if (scope !== 'everywhere' && layerOf(target) !== (owner?.current?.closest(LAYER) ?? null)) return;
    for (const [name, binding] of Object.entries<Binding>(KEYS[scope])) {
      const key = pressedKey(binding, event);
      if (key === undefined) continue;
      event.preventDefault();
      if (binding.repeats || !event.repeat) actions[name as keyof KeyActions<Own>](key, event);
    }
  });
  useEffect(() => {
    // React Aria's controls stop the events that they hear, so the window listens first.
    const listener = (event: KeyboardEvent): void => press(event);
    addEventListener('keydown', listener, { capture: true });
    return () => removeEventListener('keydown', listener, { capture: true });
  }, []);
}
