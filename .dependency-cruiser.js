/** Imports point one way. docs/development.md shows the layout that these rules keep. */
const ENGINE = '^lib/ordinal/';

/** The engine's folders from the bottom up, each with those that it may import. `hosts` is the host's interface. */
const MAY_IMPORT = {
  math: [],
  text: ['math'],
  scale: ['math', 'text'],
  backends: ['math', 'hosts'],
  models: ['math', 'backends'],
  images: ['math', 'hosts'],
  files: ['math', 'hosts', 'models'],
  dataset: ['math', 'text', 'scale', 'images', 'files'],
  report: ['math', 'text', 'scale', 'files', 'dataset'],
  finders: ['math', 'backends', 'models', 'images', 'files'],
  inference: ['math', 'backends', 'models', 'images', 'files', 'finders'],
  adapting: ['math', 'text', 'scale', 'files', 'inference'],
  training: ['math', 'text', 'hosts', 'backends', 'models', 'images', 'files', 'finders', 'inference'],
};

/**
 * @param {string} name
 * @param {import('dependency-cruiser').IFromRestriction} from
 * @param {import('dependency-cruiser').IToRestriction} to
 */
const forbid = (name, from, to) => ({ name, severity: /** @type {const} */ ('error'), from, to });

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, others]) =>
      forbid(
        `${folder}-imports-only-below`,
        { path: `${ENGINE}${folder}/` },
        { path: '^lib/', pathNot: `${ENGINE}(${[folder, ...others].join('|')})/` },
      ),
    ),
    forbid('only-finders-know-faces', { pathNot: `${ENGINE}finders/` }, { path: `${ENGINE}finders/faces/` }),
    forbid('math-imports-nothing', { path: `${ENGINE}math/` }, { pathNot: `${ENGINE}math/` }),
    forbid('engine-knows-no-studio', { path: ENGINE }, { path: '^lib/|node_modules/react', pathNot: ENGINE }),
    forbid('libraries-know-no-program', { path: '^lib/' }, { path: '^(app|cli)/' }),
    forbid(
      'app-uses-the-entries',
      { path: '^(app|lib/embed|lib/ui)/' },
      { path: '^lib/', pathNot: ['^$1/', '^lib/ui/', '^lib/\\w+/index\\.ts$', `${ENGINE}(basics|csv|wording)\\.ts$`] },
    ),
    forbid('studio-uses-the-entries', { path: '^(cli|lib/studio)/' }, { path: `${ENGINE}.+/` }),
    forbid(
      'features-stand-apart',
      { path: '^app/_features/([^/]+)/' },
      { path: '^app/(_features|[^_/]+)/', pathNot: '^app/_features/$1/' },
    ),
    forbid(
      'shared-code-knows-no-feature',
      { path: '^app/_(components|shell|state)/' },
      { path: '^app/', pathNot: '^app/_(components|shell|state)/' },
    ),
    forbid('state-knows-no-view', { path: '^app/_state/' }, { path: '^app/.+\\.tsx$' }),
    forbid('studio-knows-no-view', { path: '^lib/studio/' }, { path: '^lib/(ui|embed)/|node_modules/(@types/)?react' }),
    forbid(
      'project-is-plain-data',
      { path: '^lib/studio/project/' },
      { path: '^lib/studio/', pathNot: '^lib/studio/project/' },
    ),
    forbid('embed-stands-alone', { path: '^lib/(embed|ui)/' }, { path: '^lib/studio/|node_modules/next/' }),
    forbid('controls-know-no-predictor', { path: '^lib/ui/' }, { path: '^lib/embed/' }),
    forbid('tools-do-not-ship', { path: '^(app|cli|lib)/' }, { path: '^(bench|e2e|scripts)/' }),
    forbid('benchmarks-are-no-tests', { path: '^bench/' }, { path: '^e2e/' }),
    forbid(
      'tensorflow-stays-in-the-networks',
      { path: '^(app|cli|lib)/', pathNot: [`${ENGINE}(backends|models)/`, '^lib/benchmark/'] },
      { path: 'node_modules/@tensorflow' },
    ),
    forbid('no-cycles', {}, { circular: true }),
    forbid('everything-resolves', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$|/testing/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'browser', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
