export { rendererName } from '../device/renderer';
