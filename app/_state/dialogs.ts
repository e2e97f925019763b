/** The dialogs that any view may open. */
import { create } from 'zustand';
import { session } from './studio';

interface Dialogs {
  scaleEditor?: boolean;
  keys?: boolean;
  /** The item that is open large, and those that the inspector's arrows step through. */
  inspected?: { id: number; among: readonly { id: number }[] };
}

export const useDialogs = create<Dialogs>(() => ({}));

export function openScaleEditor(): void {
  useDialogs.setState({ scaleEditor: true });
}

export function showKeys(): void {
  useDialogs.setState({ keys: true });
}

export function inspect(id: number, among: readonly { id: number }[]): void {
  useDialogs.setState({ inspected: { id, among } });
}

session.onOpened(() => useDialogs.setState({}, true));
