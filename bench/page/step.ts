export { measureStep } from '../device/step';
