// Draws the charts: lines over time, pauses over time, and pauses by length.

const NO_PAUSES = 'No pause is logged here';
const SUM_OPACITY = 0.35;

/**
 * @param {Plot} plot
 * @param {Line[]} lines
 * @param {function(number): string} format
 * @param {Clock} clock
 * @param {{from: number, to: number}} stretch
 */
function drawLines(plot, lines, format, clock, stretch) {
    const runs = lines.flatMap(line => visibleRuns(line, stretch.from, stretch.to, plot.width)
                                           .map(points => ({line, points})));
    const most =
        runs.flatMap(run => run.points).reduce((most, {value}) => Math.max(most, value), 0);
    plot.frame(placeAxis(clock, stretch, plot.width),
               runs.length ? axisFromZero(most, format) : null);
    if (runs.length === 0)
        plot.explain('No figure is logged here');
    for (const {line, points} of runs)
        plot.stroke(points, line);
}

/**
 * For each pixel, the longest single pause of each group, so that neither a spike nor a rare kind
 * is hidden; and likewise the sums. The longest come first, to be drawn behind the others.
 * @param {PauseRange} range
 * @param {Grouping} grouping
 * @param {number} pixels
 */
function rowsToDraw(range, {names, of}, pixels) {
    const {from, longest, pauses} = range.rows.columns, scale = pixels / (range.to - range.from);
    const slots = 2 * Math.min(names.length, COLOURS.length);
    const best = new Int32Array(slots * (Math.ceil(pixels) + 1)).fill(-1);
    for (let i = range.first; i < range.end; i++) {
        const pixel = Math.floor(Math.max(from[i] - range.from, 0) * scale);
        const slot = pixel * slots + 2 * (of[i] % COLOURS.length) + (pauses[i] > 1 ? 1 : 0);
        if (range.has(i) && (best[slot] < 0 || longest[i] > longest[best[slot]]))
            best[slot] = i;
    }
    return Array.from(best.filter(row => row >= 0)).sort((a, b) => longest[b] - longest[a]);
}

/**
 * A sum is a pale band over all of its time, as high as its longest pause.
 * @param {Plot} plot
 * @param {PauseRange} range
 * @param {Grouping} grouping
 * @param {boolean} logarithmic
 */
function drawPauses(plot, range, grouping, logarithmic) {
    const {from, to, longest, pauses} = range.rows.columns, {clock} = range.rows;
    const drawn = rowsToDraw(range, grouping, plot.width),
          across = placeAxis(clock, range, plot.width);
    if (drawn.length === 0) {
        plot.frame(across, null);
        return plot.explain(NO_PAUSES);
    }
    const most = longest[drawn[0]],
          least = longest[drawn.findLast(i => longest[i] > 0) ?? drawn[0]];
    plot.frame(across, logarithmic ? logarithmicAxis(least, most) : axisFromZero(most, formatTime));
    const colours = grouping.colours.map(themeColour), halfWidth = clock.timed ? 0 : 0.35;
    for (const i of drawn)
        plot.bar(plot.x(Math.max(from[i] - halfWidth, range.from)),
                 plot.x(Math.min(to[i] + halfWidth, range.to)), longest[i], colours[grouping.of[i]],
                 pauses[i] > 1 ? SUM_OPACITY : 1);
}

/**
 * @param {Plot} plot
 * @param {PauseRange} range
 * @returns {Array<{left: number, right: number, from: number, to: number, count: number}>} The
 *     bars.
 */
function drawDistribution(plot, range) {
    const buckets = Array.from(range.histogram(), (count, bucket) => ({count, bucket}))
                        .filter(({count}) => count > 0);
    if (buckets.length === 0) {
        plot.explain(NO_PAUSES);
        return [];
    }
    const [least, most] = [ 0, buckets.length - 1 ].map(i => bucketStart(buckets[i].bucket + 0.5));
    plot.frame(logarithmicAxis(least, most),
               axisFromZero(Math.max(...buckets.map(({count}) => count)), formatCount));
    const bars = buckets.map(({count, bucket}) => {
        const [from, to] = [ bucket, bucket + 1 ].map(bucketStart);
        return {left : plot.x(from), right : plot.x(to), from : bucket ? from : 0, to, count};
    });
    const colour = themeColour('blue');
    for (const bar of bars)
        plot.bar(bar.left + 1, bar.right, bar.count, colour);
    return bars;
}
