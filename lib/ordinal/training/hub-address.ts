const WEIGHTS = 'model.safetensors';
const HUB = /^(https?:\/\/)?(www\.)?(huggingface|hf)\.co\//i;
/** The model, then what the hub shows of it: a folder or a file, at a revision. */
const PAGE = /^(?<model>[^/]+(\/[^/]+)??)(\/(tree|blob|raw|resolve)\/(?<revision>[^/]+)(?<path>\/.*)?)?$/;

/** The commit that Rung was measured with. A later one must not change the models that people train. */
const PINNED = new Map([['facebook/dinov2-small', 'ed25f3a31f01632728cabb09d1542f84ab7b0056']]);

/** The address of a model's weights, from its name on Hugging Face or any page of it there. Other hosts' stay as they are. */
export function weightsAddress(source: string): string {
  if (/^https?:/.test(source) && !HUB.test(source)) return source;
  const place = source.replace(HUB, '').replace(/\/?([?#].*)?$/, '');
  const {
    model = place,
    revision = PINNED.get(model.toLowerCase()) ?? 'main',
    path = '',
  } = PAGE.exec(place)?.groups ?? {};
  const file = path.endsWith('.safetensors') ? path : `${path.replace(/\/[^/]*\.[a-z]+$/i, '')}/${WEIGHTS}`;
  return `https://huggingface.co/${model}/resolve/${revision}${file}`;
}
