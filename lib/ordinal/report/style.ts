/** The report's look, on a screen and on paper. It loads no font, so the file stands alone. */
import { markup } from '../files/html';

export const STYLE = markup`<style>
:root { --color-accent: #0b6655; color: #12211e; background: #fff; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 48rem; margin: 0 auto; padding: 2rem 1rem 4rem; overflow-wrap: anywhere; }
h1, h2, .headline, .figures .value { font-family: Georgia, serif; line-height: 1.25; }
h1 { margin: 0; font-size: 2rem; }
h2 { margin: 2.2rem 0 .6rem; padding-top: .8rem; border-top: 1px solid #dae1dc; font-size: 1.25rem; }
h3 { margin: 1.4rem 0 .3rem; font-size: 1rem; }
p, ul { margin: .5rem 0; }
.headline { margin: 1.4rem 0 1rem; font-size: 1.35rem; font-weight: 600; }
.warning { padding: .5rem .75rem; border-radius: .6rem; background: #fdf1d8; }
.muted, thead th, figcaption, .figures dd:not(.value) { color: #51625d; font-size: .85rem; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr)); gap: .75rem; margin: 0; }
.figures div { padding: .75rem; border: 1px solid #dae1dc; border-radius: .6rem; }
.figures dt { font-weight: 600; }
.figures dd { margin: 0; }
.figures .value { font-size: 2rem; }
.table { margin: .6rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .3rem .6rem .3rem 0; text-align: left; vertical-align: top; }
tbody tr { border-top: 1px solid #dae1dc; }
tbody th { font-weight: 500; }
.confusion td, .confusion thead th { padding: .3rem; text-align: center; }
.bar { display: block; height: .7rem; margin-top: .3rem; border-radius: .15rem; background: var(--color-accent); }
td:has(.bar) { width: 50%; }
.changes { --example: radial-gradient(28% 36%, #6f8a32 70%, #4c6420 97%, #d9d3c7); }
.changes th, .changes td { vertical-align: middle; }
.example { position: relative; display: inline-block; width: 3rem; height: 3rem; margin-right: .6rem; overflow: hidden; border-radius: .3rem; background: #d9d3c7; vertical-align: middle; }
.example * { position: absolute; inset: 0; background: var(--example); }
.example b { mix-blend-mode: multiply; }
figure { margin: 0; }
svg { display: block; max-width: 27rem; }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr)); gap: 1rem; }
.pictures img { width: 100%; aspect-ratio: 4 / 3; object-fit: contain; object-position: left bottom; }
* { -webkit-print-color-adjust: exact; print-color-adjust: exact; }
@page { margin: 16mm; }
@media print {
  :root { font-size: 10.5pt; }
  body { max-width: none; padding: 0; }
  h2, h3, h2 + p, h3 + p { break-after: avoid; }
  figure, .table, .figures div { break-inside: avoid; }
  .table { overflow: visible; }
}
</style>`;
