/** What a delivery in the browser needs. It is loaded lazily. */
export { copiesOf } from './copies';
export { writeInto } from './folder';
export { zipOf } from '../../ordinal/formats';
