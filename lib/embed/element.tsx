/** `<rung-predictor>`: the predictor in anyone's page. The build writes it as sdk/element.js. See docs/embedding.md. */
import { useCallback, type ReactElement } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { Notice } from '@/lib/ui/notice';
import { useLoaded } from '@/lib/ui/use-loaded';
import type { Prediction } from '@/lib/ordinal';
import { sayWith } from '@/lib/ordinal/wording';
import { useModel } from './hooks/use-model';
import { ModelPending } from './predictor/notices';
import { Predictor } from './predictor/predictor';
import { SayContext, useSay, withWords, WORDS, type SayWord, type Words } from './words';

/** The text of element.css, which the build puts here. */
declare const ELEMENT_CSS: string;

const TAG = 'rung-predictor';
const styles = new CSSStyleSheet();
styles.replaceSync(ELEMENT_CSS);

interface Given {
  /** A file, or its address. */
  picture: Blob | string;
  /** The name for one that has none. */
  unnamed: string;
}

async function fileOf({ picture, unnamed }: Given): Promise<File> {
  if (picture instanceof File) return picture;
  if (picture instanceof Blob) return new File([picture], unnamed);
  const response = await fetch(picture);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const { protocol, pathname } = new URL(picture, document.baseURI);
  return new File([await response.blob()], (protocol.startsWith('http') && pathname.split('/').pop()) || unnamed);
}

interface ContentProps {
  source: string;
  /** The model is not to be loaded yet. */
  waits: boolean;
  given?: Given;
  onOwnFiles: () => void;
  onPrediction: (prediction: Prediction) => void;
}

function Content({ source, waits, given, onOwnFiles, onPrediction }: ContentProps): ReactElement {
  const say = useSay();
  const { model, error, retry } = useModel(waits ? undefined : source);
  const { value: picture, failure } = useLoaded(
    useCallback(async () => (given && !waits ? fileOf(given) : undefined), [given, waits]),
  );
  if (!source) return <Notice tone="error">Set this element’s model to “age”, or to a .rung file’s address.</Notice>;
  return (
    <>
      {failure && typeof given?.picture === 'string' && (
        <Notice tone="error" className="mb-3">
          {say('notFetched', { name: given.picture })}
        </Notice>
      )}
      <Predictor
        model={model}
        picture={picture}
        hidesEngine
        pending={<ModelPending name={say('theModel')} error={error} retry={retry} />}
        onOwnFiles={onOwnFiles}
        onPrediction={onPrediction}
      />
      {model?.faces && <p className="mt-3 text-xs text-muted">{say('notForDecisions')}</p>}
    </>
  );
}

class RungPredictor extends HTMLElement {
  static readonly observedAttributes = ['model', 'src', 'loading'];
  readonly #frame = Object.assign(document.createElement('div'), { id: 'frame' });
  #root?: Root;
  #given?: Given;
  #words = WORDS;
  #say: SayWord = sayWith(WORDS);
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
    // A page may set a property before this script has arrived, which would hide the accessor.
    for (const key of ['model', 'words'] as const) {
      if (!Object.hasOwn(this, key)) continue;
      const value = this[key];
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
  }

  get model(): string {
    return this.getAttribute('model') ?? '';
  }

  set model(source: string) {
    this.setAttribute('model', source);
  }

  get words(): Words {
    return { ...this.#words };
  }

  set words(own: Partial<Words>) {
    try {
      this.#words = withWords(own);
    } catch (error) {
      // Thrown while the element is being made, it would leave the page with no predictor.
      reportError(error);
    }
    this.#say = sayWith(this.#words);
    this.#render();
  }

  /** Puts a picture on the stage. Its answer comes as a `prediction` event. */
  show(picture: Blob | string): void {
    this.#given = { picture, unnamed: this.#say('thePicture') };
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
    const forgetGiven = (): void => {
      this.#given = undefined;
      this.#render();
    };
    this.#root?.render(
      <SayContext value={this.#say}>
        <Content source={this.model} waits={waits} given={this.#given} onOwnFiles={forgetGiven} onPrediction={fire} />
      </SayContext>,
    );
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
