// The report's data, and the questions that the charts ask of it. Nothing here touches the page.
// Times are microseconds, sizes are bytes, and NaN is a figure that the log does not give.

/**
 * @typedef {{id: string, message: string, advice: string}} Finding
 * @typedef {{index: number, longestNs: number, lengths: number[][]}} Sum
 *     Row `index` adds up short pauses. Each of `lengths` is nanoseconds, and how many took about
 *     that long.
 * @typedef {{title: string, timed: boolean, from: number, until: number, liveAccuracy: string,
 *            causes: string[], phases: string[], tickNs: number, notes: string[],
 *            figures: string[][], findings: Finding[], sums: Sum[],
 *            columns: Object<string, Array<?number>>}} Heap
 * @typedef {Object<string, Float64Array>} Columns
 *     A row for each pause or sum, in order of `start`, which for a sum is that of its last pause.
 *     `pause` is the row's total, `count` its number of pauses, and `longest` the longest of them.
 * @typedef {{from: number, to: number, first: number, end: number, timed?: boolean}} View
 *     A span of time, and the pauses `first` to `end - 1`, which overlap it.
 */

const BUCKETS_PER_DECADE = 10;
const NANOSECOND = 1e-3;

/** In a heap that is not `timed`, pause number n starts at n times this. */
const PAUSE_SPACING = 1e9;

/** @param {number} index Among the heap's phases. */
function phaseColumn(index) {
    return `phase${index}`;
}

/**
 * A column is stored as the differences between its known values, and lengths of time in ticks.
 * @param {Heap} heap
 * @returns {Columns}
 */
function decodeColumns(heap) {
    const /** @type {Columns} */ columns = {};
    for (const [name, steps] of Object.entries(heap.columns)) {
        const values = new Float64Array(heap.columns.start.length).fill(NaN);
        for (let i = 0, value = 0; i < steps.length; i++) {
            const step = steps[i];
            if (step !== null)
                values[i] = value += step;
        }
        columns[name] = values;
    }
    for (const name of ['pause', ...heap.phases.map((_, index) => phaseColumn(index))])
        columns[name] = columns[name].map(ticks => ticks * heap.tickNs / 1000);
    columns.count = columns.start.map(() => 1);
    columns.longest = columns.pause.slice();
    for (const {index, longestNs, lengths} of heap.sums) {
        columns.count[index] = lengths.reduce((sum, [, count ]) => sum + count, 0);
        columns.longest[index] = longestNs / 1000;
    }
    return columns;
}

/**
 * @param {Float64Array} sorted
 * @param {number} value
 */
function countBelow(sorted, value) {
    let low = 0, high = sorted.length;
    while (low < high) {
        const middle = (low + high) >>> 1;
        if (sorted[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/**
 * @param {Columns} columns
 * @param {number} from
 * @param {number} to
 * @returns {View}
 */
function viewOf({start, longest}, from, to) {
    let first = countBelow(start, from);
    if (first > 0 && start[first - 1] + longest[first - 1] > from)
        first--;
    return {from, to, first, end : countBelow(start, to + 1)};
}

/**
 * @param {Float64Array} values
 * @param {{first: number, end: number}} range
 * @returns {{known: number, sum: number, least: number, most: number, mostAt: number}}
 */
function summarize(values, {first, end}) {
    let known = 0, sum = 0, least = Infinity, most = -Infinity, mostAt = -1;
    for (let i = first; i < end; i++) {
        const value = values[i];
        if (Number.isNaN(value))
            continue;
        known++;
        sum += value;
        if (value < least)
            least = value;
        if (value > most) {
            most = value;
            mostAt = i;
        }
    }
    return {known, sum, least, most, mostAt};
}

/**
 * Cuts a view into one range of pauses for each pixel that has any. Charts draw the extremes of
 * each range, never a sample or a mean, so that no spike is hidden.
 * @param {Float64Array} start
 * @param {View} view
 * @param {number} pixels
 */
function rangesByPixel(start, view, pixels) {
    const ranges = [];
    for (let pixel = 1, first = view.first; first < view.end; pixel++) {
        const edge = view.from + (view.to - view.from) * pixel / pixels;
        const end = Math.min(countBelow(start, edge), view.end);
        if (end > first) {
            ranges.push({first, end});
            first = end;
        }
    }
    return ranges;
}

/**
 * The longest pause within `reach` of `time`, or else the nearest; -1 if the view has none.
 * @param {Columns} columns
 * @param {View} view
 * @param {number} time
 * @param {number} reach
 */
function pauseNear(columns, view, time, reach) {
    const near =
        viewOf(columns, Math.max(time - reach, view.from), Math.min(time + reach, view.to));
    if (near.end > near.first)
        return summarize(columns.longest, near).mostAt;
    const before = near.first > view.first ? near.first - 1 : -1;
    const after = near.first < view.end ? near.first : -1;
    if (before < 0 || after < 0)
        return Math.max(before, after);
    const ended = columns.start[before] + columns.longest[before];
    return time - ended < columns.start[after] - time ? before : after;
}

/** @param {number} bucket The histogram's buckets start at a nanosecond. */
function bucketStart(bucket) {
    return 10 ** (bucket / BUCKETS_PER_DECADE - 3);
}

/**
 * How many of the view's pauses fall in each bucket.
 * @param {Columns} columns
 * @param {Sum[]} sums
 * @param {View} view
 */
function histogram({pause, count}, sums, view) {
    const counts = new Float64Array(23 * BUCKETS_PER_DECADE);
    const bucketOf = (/** @type {number} */ time) =>
        Math.max(Math.floor((Math.log10(time) + 3) * BUCKETS_PER_DECADE), 0);
    for (let i = view.first; i < view.end; i++)
        if (count[i] === 1)
            counts[bucketOf(pause[i])]++;
    for (const {lengths} of sums.filter(({index}) => view.first <= index && index < view.end))
        for (const [ns, pauses] of lengths)
            counts[bucketOf(ns / 1000)] += pauses;
    return counts;
}

/** @param {number} value */
function formatCount(value) {
    return value.toLocaleString('en-US');
}

/**
 * @param {number} value
 * @param {Array<[number, string]>} units The largest first.
 * @param {number} digits
 */
function formatIn(value, units, digits) {
    const [size, name] = units.find(([ size ]) => value >= size) ?? units[units.length - 1];
    const scaled = value / size;
    return `${scaled >= 10 ** digits ? Math.round(scaled) : +scaled.toPrecision(digits)} ${name}`;
}

/** @param {number} time */
function formatTime(time, digits = 3) {
    if (time > 0 && time < 1)
        return formatIn(time, [ [ NANOSECOND, 'ns' ] ], digits);
    return formatIn(time, [ [ 1e6, 's' ], [ 1e3, 'ms' ], [ 1, 'µs' ] ], digits);
}

/**
 * A moment of the run, exact enough to tell it from one that is `step` later.
 * @param {number} time
 * @param {number} step
 */
function formatMoment(time, step) {
    const decimals = Math.min(Math.max(Math.ceil(5.999 - Math.log10(step)), 0), 6);
    const seconds = +(time / 1e6).toFixed(decimals);
    if (step <= 10e6)
        return `${seconds.toFixed(decimals)} s`;
    const minutes = Math.floor(seconds / 60);
    const padded = [ minutes % 60, seconds % 60 ].map(part => String(part).padStart(2, '0'));
    return [ Math.floor(minutes / 60), ...padded ].join(':');
}

/**
 * A place on the horizontal axis: a moment, or the number of a pause.
 * @param {boolean} timed
 * @param {number} time
 * @param {number} step
 */
function formatPlace(timed, time, step) {
    return timed ? formatMoment(time, step) : `#${Math.round(time / PAUSE_SPACING)}`;
}

/** @param {number} bytes */
function formatSize(bytes) {
    const names = [ 'TiB', 'GiB', 'MiB', 'KiB', 'B' ];
    return formatIn(bytes, names.map((name, i) => [1024 ** (names.length - 1 - i), name]), 3);
}
