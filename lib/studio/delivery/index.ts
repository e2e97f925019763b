/** What a delivery in the browser needs. It is loaded lazily. */
export { sidecarFinder, zipOf } from '../../ordinal/formats';
export { copiesOf, ownRating } from './copies';
export { writeInto } from './folder';
