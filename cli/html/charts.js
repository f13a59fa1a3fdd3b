// The three charts, each of the pauses in a view.

const MEMORY_LINES = [
    {column : 'resident', colour : 'purple'},
    {column : 'heap', colour : 'blue'},
    {column : 'live', colour : 'green'},
];
const CAUSE_COLOURS = [ 'blue', 'green', 'orange', 'purple', 'red', 'grey' ];
const NO_PAUSES = 'No pause in this span of time';

/** @param {number} cause */
function causeColour(cause) {
    return CAUSE_COLOURS[cause % CAUSE_COLOURS.length];
}

/**
 * @param {Plot} plot
 * @param {View} view
 */
function timeAxis(plot, {from, to}) {
    const step = clockStep((to - from) / Math.max(plot.width / 90, 2));
    return linearAxis(from, to, step, time => formatMoment(time, step));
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
    const ranges = [ before, ...slices(start, view, plot.width), after ];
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
function drawPauses(plot, {start, pause, cause}, view, logarithmic) {
    const {known, least, most} = summarize(pause, view);
    plot.frame(timeAxis(plot, view), logarithmic ? logarithmicAxis(least, most)
                                                 : axisFromZero(most, decimalStep, formatTime));
    if (known === 0)
        return plot.explain(NO_PAUSES);
    const colours = CAUSE_COLOURS.map(themeColour);
    const longest = slices(start, view, plot.width).map(range => summarize(pause, range).mostAt);
    for (const i of longest) {
        const left = plot.x(Math.max(start[i], view.from));
        const right = plot.x(Math.min(start[i] + pause[i], view.to));
        plot.bar(left, right, pause[i], colours[cause[i] % colours.length]);
    }
}

/**
 * @param {Plot} plot
 * @param {Columns} columns
 * @param {View} view
 * @returns {Array<{left: number, right: number, from: number, to: number, count: number}>} The
 *     bars.
 */
function drawDistribution(plot, {pause}, view) {
    const {known, least, most} = summarize(pause, view);
    if (known === 0) {
        plot.explain(NO_PAUSES);
        return [];
    }
    const counts = histogram(pause, view);
    plot.frame(logarithmicAxis(least, most),
               axisFromZero(Math.max(...counts), decimalStep, formatCount));
    const bars = Array.from(counts, (count, bucket) => {
        const [from, to] = [ bucket, bucket + 1 ].map(edge => 10 ** (edge / BUCKETS_PER_DECADE));
        return {left : plot.x(from), right : plot.x(to), from : bucket ? from : 0, to, count};
    });
    const filled = bars.filter(bar => bar.count > 0);
    for (const bar of filled)
        plot.bar(bar.left + 1, bar.right, bar.count, themeColour('blue'));
    return filled;
}
