/** `<rung-predictor>`: the predictor in anyone's page. The build writes it as sdk/element.js. See docs/embedding.md. */
import type { ReactElement } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { Notice } from '@/lib/ui/notice';
import type { Prediction } from '@/lib/ordinal';
import { useModel } from './hooks/use-model';
import { ModelPending } from './predictor/notices';
import { Predictor } from './predictor/predictor';

/** The text of element.css, which the build puts here. */
declare const ELEMENT_CSS: string;

const TAG = 'rung-predictor';
const styles = new CSSStyleSheet();
styles.replaceSync(ELEMENT_CSS);

interface ContentProps {
  source: string;
  onPrediction: (prediction: Prediction) => void;
}

function Content({ source, onPrediction }: ContentProps): ReactElement {
  const { model, error, retry } = useModel(source);
  if (!source) return <Notice tone="error">Set this element’s model to “age”, or to a .rung file’s address.</Notice>;
  return (
    <>
      <Predictor
        model={model}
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
  static readonly observedAttributes = ['model'];
  readonly #frame = Object.assign(document.createElement('div'), { id: 'frame' });
  #root?: Root;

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

  connectedCallback(): void {
    this.#root ??= createRoot(this.#frame);
    this.attributeChangedCallback();
  }

  attributeChangedCallback(): void {
    const fire = (detail: Prediction): void =>
      void this.dispatchEvent(new CustomEvent('prediction', { detail, bubbles: true, composed: true }));
    this.#root?.render(<Content source={this.model} onPrediction={fire} />);
  }

  disconnectedCallback(): void {
    // An element that is only moved is back by then, and keeps its model and its camera.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#root?.unmount();
      this.#root = undefined;
    });
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, RungPredictor);
