/** `<rung-predictor>`: the predictor in anyone's page. The build writes it as sdk/element.js. See docs/embedding.md. */
import { useCallback, type ReactElement } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { Notice } from '@/lib/ui/notice';
import { useLoaded } from '@/lib/ui/use-loaded';
import type { Prediction } from '@/lib/ordinal';
import { useModel } from './hooks/use-model';
import { ModelPending } from './predictor/notices';
import { Predictor } from './predictor/predictor';

/** The text of element.css, which the build puts here. */
declare const ELEMENT_CSS: string;

const TAG = 'rung-predictor';
const styles = new CSSStyleSheet();
styles.replaceSync(ELEMENT_CSS);

/** A file, or its address. */
type Given = Blob | string;

async function fileOf(given: Given): Promise<File> {
  if (given instanceof File) return given;
  if (given instanceof Blob) return new File([given], 'The picture');
  const response = await fetch(given).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`${given} could not be fetched. Check its address, and from another site its CORS headers.`);
  const { protocol, pathname } = new URL(given, document.baseURI);
  return new File([await response.blob()], (protocol.startsWith('http') && pathname.split('/').pop()) || 'The picture');
}

interface ContentProps {
  source: string;
  /** The model is not to be loaded yet. */
  waits: boolean;
  given?: { picture: Given };
  onPrediction: (prediction: Prediction) => void;
}

function Content({ source, waits, given, onPrediction }: ContentProps): ReactElement {
  const { model, error, retry } = useModel(waits ? undefined : source);
  const { value: picture, failure } = useLoaded(
    useCallback(async () => (given && !waits ? fileOf(given.picture) : undefined), [given, waits]),
  );
  if (!source) return <Notice tone="error">Set this element’s model to “age”, or to a .rung file’s address.</Notice>;
  return (
    <>
      {failure && (
        <Notice tone="error" className="mb-3">
          {failure}
        </Notice>
      )}
      <Predictor
        model={model}
        picture={picture}
        pending={<ModelPending name="the model" error={error} retry={retry} />}
        onPrediction={onPrediction}
      />
      {model?.faces && (
        <p className="mt-3 text-xs text-muted">This model is not fit for age checks or for decisions about people.</p>
      )}
    </>
  );
}

class RungPredictor extends HTMLElement {
  static readonly observedAttributes = ['model', 'src', 'loading'];
  readonly #frame = Object.assign(document.createElement('div'), { id: 'frame' });
  #root?: Root;
  #given?: ContentProps['given'];
  #wasSeen = false;
  readonly #sight = new IntersectionObserver((entries) => {
    if (this.#wasSeen || !entries.some(({ isIntersecting }) => isIntersecting)) return;
    this.#wasSeen = true;
    this.#render();
  });

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [styles];
    shadow.append(this.#frame);
    // A page may set the property before this script has arrived, which would hide the accessor.
    if (Object.hasOwn(this, 'model')) {
      const { model } = this;
      Reflect.deleteProperty(this, 'model');
      this.model = model;
    }
  }

  get model(): string {
    return this.getAttribute('model') ?? '';
  }

  set model(source: string) {
    this.setAttribute('model', source);
  }

  /** Puts a picture on the stage. Its answer comes as a `prediction` event. */
  show(picture: Given): void {
    this.#given = { picture };
    this.#render();
  }

  connectedCallback(): void {
    this.#root ??= createRoot(this.#frame);
    this.#sight.observe(this);
    this.#render();
  }

  attributeChangedCallback(name: string, _: string | null, value: string | null): void {
    if (name === 'src' && value) this.show(value);
    else this.#render();
  }

  #render(): void {
    const waits = this.getAttribute('loading') === 'lazy' && !this.#wasSeen;
    const fire = (detail: Prediction): void =>
      void this.dispatchEvent(new CustomEvent('prediction', { detail, bubbles: true, composed: true }));
    this.#root?.render(<Content source={this.model} waits={waits} given={this.#given} onPrediction={fire} />);
  }

  disconnectedCallback(): void {
    // An element that is only moved is back by then, and keeps its model and its camera.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#sight.disconnect();
      this.#root?.unmount();
      this.#root = undefined;
    });
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, RungPredictor);
