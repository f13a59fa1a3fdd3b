// The sizes and counts that a heap had over time, as lines.

/**
 * @typedef {{name: string, colour: string, places: number[], values: number[],
 *            style?: 'faint'|'dotted'|'plain'}} Line
 *     Points in order of place. A value of NaN breaks the line.
 * @typedef {[number, ?number, number]} Resize
 *     A place, and the heap's size before and after.
 */

/** Collects the points of a line in any order, and leaves out those that are unknown. */
class Points {
    /** @param {Mark[]} marks No line crosses a hole in the log. */
    constructor(marks) {
        this.places = marks.filter(mark => mark.hole).map(({from, to}) => (from + to) / 2);
        this.values = this.places.map(() => NaN);
        this.known = 0;
    }

    /**
     * @param {number} place
     * @param {?number} value
     */
    add(place, value) {
        if (value === null || Number.isNaN(value))
            return;
        this.places.push(place);
        this.values.push(value);
        this.known++;
    }

    /**
     * @param {string} name
     * @param {string} colour
     * @param {Line['style']} [style]
     * @returns {Line[]} None, if no point is known.
     */
    line(name, colour, style) {
        const order = this.places.map((_, i) => i).sort((a, b) => this.places[a] - this.places[b]);
        const [places, values] = [ this.places, this.values ].map(all => order.map(i => all[i]));
        return this.known > 0 ? [ {name, colour, places, values, style} ] : [];
    }
}

/**
 * A gauge, as it stood before and after each pause that `counts`. A sum does not say when its peak
 * came, so that goes halfway.
 * @param {Heap} heap
 * @param {Rows} rows
 * @param {{before?: string, after: string, peak?: 'peakUsed'|'peakHeap'|'peakObjects'}} names
 * @param {function(number): boolean} counts
 */
function gauge(heap, rows, {before, after, peak}, counts = () => true) {
    const points = new Points(heap.marks), {columns} = rows;
    for (let i = 0; i < rows.count; i++) {
        if (!counts(i))
            continue;
        const most = peak && columns.pauses[i] > 1 && rows.sums.get(i)?.[peak];
        if (most && most > columns[after][i])
            points.add((columns.from[i] + columns.start[i]) / 2, most);
        if (before)
            points.add(columns.start[i], columns[before][i]);
        points.add(columns.to[i], columns[after][i]);
    }
    return points;
}

/**
 * The name of a line, with the mark of the headline figure that it leads up to.
 * @param {Heap} heap
 * @param {string} name
 * @param {string} figure
 */
function markedName(heap, name, figure) {
    const text = heap.figures[figure]?.text ?? '';
    return text.startsWith('~') ? `${name} (estimate)`
           : text.startsWith('<=') ? `${name} (upper bound)`
                                   : name;
}

/**
 * The sums whose resident size belongs to a later time. It is read when a sum is written, and if a
 * long pause or the exit was the occasion, that has the same reading in its true place.
 * @param {Heap} heap
 * @param {Rows} rows
 */
function sumsReadLater(heap, {sums, count, columns : {residentAfter}}) {
    const late = new Set(), laterReadings = new Set([ heap.finalResident ]);
    for (let i = count - 1; sums.size > 0 && i >= 0; i--) {
        if (Number.isNaN(residentAfter[i]))
            continue;
        if (!sums.has(i)) {
            laterReadings.add(residentAfter[i]);
            continue;
        }
        if (laterReadings.has(residentAfter[i]))
            late.add(i);
        laterReadings.clear();
    }
    return late;
}

/**
 * A peak that came between two readings has no time, so it is a level across the whole chart.
 * @param {Heap} heap
 * @param {Rows} rows
 * @returns {Line[]}
 */
function residentLines(heap, rows) {
    const late = sumsReadLater(heap, rows), {from, to} = heap.clock;
    const points =
        gauge(heap, rows, {before : 'residentBefore', after : 'residentAfter'}, i => !late.has(i));
    points.add(to, heap.finalResident);
    const peak = heap.figures.resident?.value, lines = points.line('resident', 'purple');
    if (peak > 0 && !points.values.some(bytes => bytes >= 0.98 * peak))
        lines.unshift({
            name : 'peak resident',
            colour : 'olive',
            style : 'faint',
            places : [ from, to ],
            values : [ peak, peak ]
        });
    return lines;
}

/**
 * Where resizes are logged, the last size holds to the end of the log, unless a hole follows it.
 * @param {Heap} heap
 * @param {Rows} rows
 */
function sizeLines(heap, rows) {
    const size = gauge(heap, rows, {before : 'heapBefore', after : 'heapAfter', peak : 'peakHeap'});
    for (const [place, ...sizes] of heap.resizes)
        sizes.forEach(bytes => size.add(place, bytes));
    const lines = size.line('heap', 'blue');
    for (const {places, values} of heap.resizes.length > 0 ? lines : []) {
        places.push(Math.max(places.at(-1), heap.clock.to));
        values.push(values.at(-1));
    }
    return lines;
}

/**
 * @param {Heap} heap
 * @param {Rows} rows
 */
function memoryLines(heap, rows) {
    const used = gauge(heap, rows, {before : 'usedBefore', after : 'usedAfter', peak : 'peakUsed'});
    const live = gauge(heap, rows, {after : 'usedAfter', peak : 'peakUsed'},
                       i => rows.columns.kind[i] === FULL);
    return [
        ...(used.known > live.known ? used.line('used', 'grey', 'faint') : []),
        ...residentLines(heap, rows),
        ...sizeLines(heap, rows),
        ...live.line(markedName(heap, 'live', 'live'), 'green', 'dotted'),
    ];
}

/**
 * @param {Heap} heap
 * @param {Rows} rows
 */
function objectLines(heap, rows) {
    const all =
        gauge(heap, rows, {before : 'objectsBefore', after : 'objectsAfter', peak : 'peakObjects'});
    const live = gauge(heap, rows, {after : 'objectsAfter', peak : 'peakObjects'},
                       i => rows.columns.kind[i] === FULL);
    return [
        ...(all.known > live.known ? all.line('live or dead', 'grey', 'faint') : []),
        ...live.line(markedName(heap, 'live', 'live-objects'), 'green', 'dotted'),
    ];
}

/**
 * The part of a line from one place to another, as runs of unbroken points. Where the line goes on
 * beyond an edge, it has a point on the edge. Of the points that share a pixel it keeps the first,
 * the extremes and the last, never a sample or a mean, so that no spike is hidden.
 * @param {Line} line
 * @param {number} from
 * @param {number} to
 * @param {number} pixels
 */
function visibleRuns({places, values}, from, to, pixels) {
    const /** @type {Array<Array<{place: number, value: number, logged: boolean}>>} */ runs =
        [ [] ];
    const add = (/** @type {number} */ place, /** @type {number} */ value, logged = true) =>
        Number.isNaN(value) ? runs.push([]) : runs[runs.length - 1].push({place, value, logged});
    const cross = (/** @type {number} */ edge, /** @type {number} */ next) => {
        const share = (edge - places[next - 1]) / (places[next] - places[next - 1]);
        add(edge, values[next - 1] + share * (values[next] - values[next - 1]), false);
    };
    let i = countBelow(places, from);
    cross(from, i);
    while (places[i] <= to) {
        const first = i, edge = Math.min(places[i] + (to - from) / pixels, to);
        let least = i, most = i;
        while (places[++i] <= edge && !Number.isNaN(values[i] + values[first])) {
            if (values[i] < values[least])
                least = i;
            if (values[i] > values[most])
                most = i;
        }
        for (const kept of new Set([ first, Math.min(least, most), Math.max(least, most), i - 1 ]))
            add(places[kept], values[kept]);
    }
    cross(to, i);
    return runs.filter(run => run.length > 0);
}
