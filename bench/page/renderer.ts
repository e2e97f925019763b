export { rendererName } from '../../lib/benchmark';
