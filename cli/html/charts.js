// The three charts, each of the pauses in a view.

const MEMORY_LINES = [
    {column : 'resident', colour : 'purple'},
    {column : 'heap', colour : 'blue'},
    {column : 'live', colour : 'green'},
];
const CAUSE_COLOURS = [ 'blue', 'green', 'orange', 'purple', 'teal', 'olive', 'red', 'grey' ];
const NO_PAUSES = 'No pause in this span of time';

/** @param {number} cause */
function causeColour(cause) {
    return CAUSE_COLOURS[cause % CAUSE_COLOURS.length];
}

/**
 * @param {Plot} plot
 * @param {View} view
 */
function timeAxis(plot, {from, to, timed = true}) {
    const least = (to - from) / Math.max(plot.width / 90, 2);
    const step = timed ? clockStep(least) : decimalStep(Math.max(least, PAUSE_SPACING));
    return linearAxis(from, to, step, time => formatPlace(timed, time, step));
}

/**
 * @param {Plot} plot
 * @param {Columns} columns
 * @param {View} view
 */
function drawMemory(plot, columns, view) {
    const {start} = columns;
    // One pause beyond each edge, so that the lines run through the whole view.
    const before = {first : Math.max(view.first - 1, 0), end : view.first};
    const after = {first : view.end, end : Math.min(view.end + 1, start.length)};
    const ranges = [ before, ...rangesByPixel(start, view, plot.width), after ];
    const lines = MEMORY_LINES.map(({column, colour}) => {
        const all = ranges.map(range => ({...range, ...summarize(columns[column], range)}));
        return {colour, known : all.filter(range => range.known > 0)};
    });
    const most = Math.max(...lines.flatMap(line => line.known.map(range => range.most)));
    if (most < 0)
        return plot.explain('The log gives no memory figures here');
    plot.frame(timeAxis(plot, view), axisFromZero(most, binaryStep, formatSize));
    for (const {colour, known} of lines.filter(line => line.known.length > 0)) {
        const points = known.flatMap(({first, least, most}) => {
            const values = least < most ? [ least, most ] : [ most ];
            return values.map(value => [plot.x(start[first]), plot.y(value)]);
        });
        plot.area(points, themeColour(colour));
    }
}

/**
 * @param {Plot} plot
 * @param {Columns} columns
 * @param {View} view
 * @param {boolean} logarithmic
 */
function drawPauses(plot, {start, longest, cause}, view, logarithmic) {
    const {known, least, most} = summarize(longest, view);
    plot.frame(timeAxis(plot, view), logarithmic ? logarithmicAxis(least, most)
                                                 : axisFromZero(most, decimalStep, formatTime));
    if (known === 0)
        return plot.explain(NO_PAUSES);
    const colours = CAUSE_COLOURS.map(themeColour);
    const drawn =
        rangesByPixel(start, view, plot.width).map(range => summarize(longest, range).mostAt);
    for (const i of drawn) {
        const left = plot.x(Math.max(start[i], view.from));
        const right = plot.x(Math.min(start[i] + longest[i], view.to));
        plot.bar(left, right, longest[i], colours[cause[i] % colours.length]);
    }
}

/**
 * @param {Plot} plot
 * @param {Columns} columns
 * @param {Sum[]} sums
 * @param {View} view
 * @returns {Array<{left: number, right: number, from: number, to: number, count: number}>} The
 *     bars.
 */
function drawDistribution(plot, columns, sums, view) {
    const buckets = Array.from(histogram(columns, sums, view), (count, bucket) => ({count, bucket}))
                        .filter(({count}) => count > 0);
    if (buckets.length === 0) {
        plot.explain(NO_PAUSES);
        return [];
    }
    const [least, most] = [ 0, buckets.length - 1 ].map(i => bucketStart(buckets[i].bucket + 0.5));
    plot.frame(
        logarithmicAxis(least, most),
        axisFromZero(Math.max(...buckets.map(({count}) => count)), decimalStep, formatCount));
    const bars = buckets.map(({count, bucket}) => {
        const [from, to] = [ bucket, bucket + 1 ].map(bucketStart);
        return {left : plot.x(from), right : plot.x(to), from : bucket ? from : 0, to, count};
    });
    for (const bar of bars)
        plot.bar(bar.left + 1, bar.right, bar.count, themeColour('blue'));
    return bars;
}
