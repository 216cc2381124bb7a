// The elements that a stage copies.

export const MARKUP = `
<div id="surface">
  <div id="stage">
    <div id="picture">
      <canvas role="img" aria-label="A fluid that everyone here shares"></canvas>
      <svg id="drawing" aria-hidden="true">
        <pattern id="netting" width="12" height="12" patternUnits="userSpaceOnUse">
          <path d="M0 0l12 12M12 0L0 12" />
        </pattern>
        <g transform="scale(1 -1)">
          <g id="mouths"></g>
          <g id="drains"></g>
          <g id="probe-shapes"></g>
          <g id="goal-shapes"></g>
          <g id="bodies"></g>
          <g id="gate-rims"></g>
          <g id="gates"></g>
          <g id="obstacle-rims"></g>
          <g id="obstacles"></g>
          <g id="removable"></g>
          <path id="draft" />
        </g>
      </svg>
    </div>
  </div>
  <div id="fittings"></div>
  <div id="probes"></div>
  <div id="goals"></div>
  <div id="valves"></div>
  <div id="cursors" aria-hidden="true"></div>
  <div id="board">
    <div id="board-probes"></div>
    <div id="banners" role="status"></div>
  </div>
</div>

<div id="notice" role="alert"><h2></h2><p></p></div>

<button class="valve" type="button" role="switch" aria-checked="false">
  <svg viewBox="-12 -12 24 24" aria-hidden="true">
    <circle r="9" />
    <circle r="2" />
    <path d="M0-2v-7M1.9-.6l6.7-2.2M1.2 1.6l4.1 5.7M-1.2 1.6l-4.1 5.7M-1.9-.6l-6.7-2.2" />
  </svg>
  <span class="caption"><span class="name"></span> <span class="reading"></span></span>
</button>

<div class="fitting" aria-hidden="true"></div>

<p class="banner"></p>

<p class="probe caption"><span class="name"></span> <span class="reading"></span></p>

<div class="goal caption" role="progressbar" aria-valuenow="0">
  <span class="name"></span> <span class="reading"></span>
</div>

<svg aria-hidden="true">
  <g class="goal-shape">
    <path class="halo" />
    <path class="area" />
    <path class="level" pathLength="1" />
  </g>
</svg>

<div class="cursor">
  <svg viewBox="0 0 24 24"><path d="M3 3l7.4 17.5 2.8-7.3 7.3-2.8z" /></svg>
  <span></span>
</div>
`;
