// Scales, and the round values at which they are labelled.

/**
 * @typedef {{share: function(number): number, ticks: number[], ends: number[],
 *            label: function(number): string}} Axis
 *     `share` places a value between 0 and 1, which are its `ends`.
 */

/** @param {number} least */
function decimalStep(least) {
    const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
    return power * ([ 1, 2, 5 ].find(factor => power * factor >= least) ?? 10);
}

/** @param {number} least */
function binaryStep(least) {
    return 2 ** Math.ceil(Math.log2(Math.max(least, 1)));
}

/** @param {number} least */
function clockStep(least) {
    const steps = [ 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200 ], day = 86400;
    if (least <= 10 * SECOND)
        return decimalStep(least);
    return SECOND *
           (steps.find(step => step * SECOND >= least) ?? day * decimalStep(least / day / SECOND));
}

/**
 * A tick is a round number, which needs no zeros after its point.
 * @param {function(number): string} format
 */
function tickLabel(format) {
    return (/** @type {number} */ value) =>
               value ? format(value).replace(/^[\d.]+/, digits => String(Number(digits))) : '0';
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} step
 * @param {function(number): string} label
 * @returns {Axis}
 */
function linearAxis(from, to, step, label) {
    const first = Math.ceil(from / step);
    const ticks =
        Array.from({length : Math.floor(to / step) - first + 1}, (_, i) => (first + i) * step);
    return {share : value => (value - from) / (to - from), ticks, ends : [ from, to ], label};
}

/**
 * @param {Clock} clock
 * @param {{from: number, to: number}} stretch
 * @param {number} pixels
 */
function placeAxis(clock, {from, to}, pixels) {
    const least = (to - from) / Math.max(pixels / 80, 5);
    const step = clock.timed ? clockStep(least) : decimalStep(least);
    const axis = linearAxis(from, to, step, place => formatPlace(clock, place, step));
    return clock.timed ? axis : {...axis, ticks : axis.ticks.filter(pause => pause > 0)};
}

/**
 * @param {number} most
 * @param {function(number): string} format
 */
function axisFromZero(most, format) {
    const top = Math.max(most, 1) * 1.1;
    const roundStep = format === formatSize   ? binaryStep
                      : format === formatTime ? clockStep
                                              : decimalStep;
    return linearAxis(0, top, roundStep(top / 5), tickLabel(format));
}

/**
 * Whole decades of time.
 * @param {number} least
 * @param {number} most
 * @returns {Axis}
 */
function logarithmicAxis(least, most) {
    const low = Math.floor(Math.log10(Math.max(Math.min(least, most), 1)));
    const decades = Math.floor(Math.log10(Math.max(most, 1))) + 1 - low;
    const decade = decades > 2 ? [ 1 ] : [ 1, 2, 5 ], ends = [ 10 ** low, 10 ** (low + decades) ];
    const ticks = Array.from({length : decades}, (_, i) => decade.map(n => n * 10 ** (low + i)));
    return {
        share : value => (Math.log10(Math.max(value, ends[0])) - low) / decades,
        ticks : [...ticks.flat(), ends[1] ],
        ends,
        label : tickLabel(formatTime),
    };
}
