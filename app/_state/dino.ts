/** DINOv2 on its way into the project. It goes on while another view is shown. */
import { create } from 'zustand';
import { importBackbone, messageOf, type BackboneSource } from '@/lib/ordinal';
import { anySignal, setBackbone } from '@/lib/studio';
import { changeSettings } from './actions';
import { session } from './studio';

export const useDinoImport = create<{ fetching?: AbortController; failure?: string }>(() => ({}));

export async function addDino(source: BackboneSource): Promise<void> {
  const fetching = new AbortController();
  const signal = anySignal(session.signal, fetching.signal);
  useDinoImport.setState({ fetching }, true);
  let failure: string | undefined;
  try {
    await setBackbone(session, 'extraBackbone', new File([await importBackbone(source, { signal })], 'DINOv2'), signal);
  } catch (error) {
    failure = messageOf(error);
  }
  if (!signal.aborted) useDinoImport.setState({ failure }, true);
}

export function removeDino(): void {
  useDinoImport.getState().fetching?.abort();
  useDinoImport.setState({}, true);
  changeSettings({ extraBackbone: undefined });
}

session.onOpened(() => useDinoImport.setState({}, true));
