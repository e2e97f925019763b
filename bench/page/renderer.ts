export { rendererName } from '../../lib/benchmark/renderer';
