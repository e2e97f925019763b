export { measureStep } from '../../lib/benchmark/step';
