/** The script of a published site. Its title and description are in the HTML that lib/ordinal/files/site/page.ts writes. */
import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { register, settled } from '@/app/_shell/offline/registration';
import { UpdateNotice } from '@/app/_shell/offline/update-notice';
import { ModelPending, Predictor, useModel } from '@/lib/embed';
import { configure } from '@/lib/ordinal';

const SERVICE_WORKER = 'sw.js';

/** On a first visit the cache fills first and the model comes out of it, so that nothing is downloaded twice. */
async function modelAddress(): Promise<string> {
  const registration = await register(SERVICE_WORKER);
  const first = !registration?.active && (registration?.installing ?? registration?.waiting);
  if (first) await settled(first);
  return new URL('model.rung', location.href).href;
}

function Site(): ReactElement {
  const { model, error, retry } = useModel(modelAddress);
  return (
    <>
      <Predictor
        model={model}
        wholePage
        hidesEngine
        pending={<ModelPending name="the model" error={error} retry={retry} />}
      />
      <UpdateNotice url={SERVICE_WORKER} />
    </>
  );
}

configure({ assets: new URL('.', location.href) });
const root = document.getElementById('predictor');
if (root) createRoot(root).render(<Site />);
