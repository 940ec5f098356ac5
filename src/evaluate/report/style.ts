export const STYLE = `
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; --rule: #8884; }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid var(--rule); }
figure { margin: 0; }
.tables { display: flex; flex-wrap: wrap; align-items: start; gap: 1.5rem 3rem; }
.scroll { max-width: 100%; overflow-x: auto; overflow-wrap: normal; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
caption, .chart figcaption { font-weight: 600; text-align: left; padding-bottom: .3rem; }
th, td { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid var(--rule); white-space: nowrap; }
tr > :first-child { text-align: left; padding-left: 0; }
.charts, .gallery { display: grid; gap: 1.5rem; }
.charts { grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr)); }
.chart text { font-size: 11px; fill: currentColor; }
.grid { stroke: var(--rule); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: .3rem 0; }
.legend i { display: inline-block; width: .8em; height: .8em; margin-right: .3em; border: 1px solid #888; }
.gallery { grid-template-columns: repeat(auto-fill, minmax(min(32rem, 100%), 1fr)); }
.case { display: grid; grid-template-columns: 1fr 1fr; gap: .3rem; align-content: start; }
.case svg { width: 100%; height: auto; background: #333; }
.case figcaption { grid-column: span 2; }
`;
