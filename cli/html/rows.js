// A heap's pauses, as columns with a row for each pause or sum. NaN is a figure that the log lacks.

/**
 * @typedef {{unit: number, steps: Array<?number>}} StoredColumn
 *     The differences between its known values. Its last value stands for all later rows too.
 * @typedef {{row: number, from: number, to: number, longest: number, longestAccuracy: number,
 *            lengths: number[][], peakUsed: ?number, peakHeap: ?number,
 *            peakObjects: ?number}} Sum
 *     A row that adds up short pauses. Each of `lengths` is a time, and how many took about that
 *     long. The row's times are totals, and its `start` and sizes are those of its last pause.
 * @typedef {{count: number, columns: Object<string, StoredColumn>, phases: StoredColumn[],
 *            sums: Sum[], causeNames: string[], phaseNames: string[],
 *            strings: string[]}} StoredRows
 *     rows.c names the columns. Those that stand for text are indices into `strings`.
 * @typedef {{names: string[], colours: string[], of: Uint32Array}} Grouping
 *     Row i is in the group `of[i]`.
 */

/** By the command's `enum collection`. */
const KINDS = [
    {name : 'other', colour : 'purple', sentence : ''},
    {name : 'slice', colour : 'green', sentence : 'slice of a collection'},
    {name : 'partial', colour : 'blue', sentence : 'partial collection'},
    {name : 'full', colour : 'orange', sentence : 'full collection'},
];
const FULL = 3;
const COLOURS = [ 'blue', 'orange', 'green', 'purple', 'teal', 'olive', 'red', 'grey' ];

/**
 * @param {StoredColumn} stored
 * @param {number} count
 */
function decodeColumn({unit, steps}, count) {
    const values = new Float64Array(count);
    for (let i = 0, value = 0; i < steps.length; i++) {
        const step = steps[i];
        values[i] = step === null ? NaN : (value += step) * unit;
    }
    return values.fill(values[steps.length - 1], steps.length);
}

/**
 * @param {ArrayLike<number>} sorted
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

class Rows {
    /**
     * @param {StoredRows} stored
     * @param {Clock} clock
     */
    constructor(stored, clock) {
        const count = this.count = stored.count;
        this.clock = clock;
        this.strings = stored.strings;
        this.causeNames = stored.causeNames;
        this.sums = new Map(stored.sums.map(sum => [sum.row, sum]));
        this.phases = stored.phases.map(
            (column, i) => ({name : stored.phaseNames[i], times : decodeColumn(column, count)}));
        const /** @type {Object<string, Float64Array>} */ columns = this.columns = {};
        for (const [name, column] of Object.entries(stored.columns))
            columns[name] = decodeColumn(column, count);
        if (!clock.timed)
            columns.start = columns.start.map((_, i) => i + 1);
        this.#measure();
        this.byKind = this.#group(i => this.kindName(i), i => KINDS[columns.kind[i]].colour);
        this.byCause =
            this.#group(i => this.causeName(i), (_, rank) => COLOURS[rank % COLOURS.length]);
    }

    /**
     * Adds columns: `from` and `to` are the places that a row spans, `pauses` is how many it stands
     * for, `longest` the longest of them, and `number` that of its last pause. Rows can overlap, so
     * `reach` is the latest `to` so far and `onset` the earliest `from` to come: both are sorted.
     */
    #measure() {
        const {start, length} = this.columns, {timed} = this.clock;
        const from = start.slice(), to = start.map((place, i) => timed ? place + length[i] : place);
        const pauses = start.slice().fill(1), longest = length.slice();
        for (const [row, sum] of this.sums) {
            if (timed)
                [from[row], to[row]] = [ sum.from, sum.to ];
            pauses[row] = sum.lengths.reduce((all, bin) => all + bin[1], 0);
            longest[row] = sum.longest;
        }
        const number = pauses.slice(), reach = to.slice(), onset = from.slice();
        for (let i = 1, back = this.count - 2; i < this.count; i++, back--) {
            number[i] += number[i - 1];
            reach[i] = Math.max(reach[i], reach[i - 1]);
            onset[back] = Math.min(onset[back], onset[back + 1]);
        }
        Object.assign(this.columns, {from, to, pauses, longest, number, reach, onset});
    }

    /**
     * @param {function(number): string} nameOf
     * @param {function(number, number): string} colourOf Takes a group's first row, and its rank by
     *     size.
     * @returns {Grouping}
     */
    #group(nameOf, colourOf) {
        const indices = new Map(), /** @type {Array<{row: number, size: number}>} */ groups = [],
              of = new Uint32Array(this.count);
        for (let i = 0; i < this.count; i++) {
            const name = nameOf(i);
            if (!indices.has(name))
                indices.set(name, groups.push({row : i, size : 0}) - 1);
            of[i] = indices.get(name);
            groups[of[i]].size++;
        }
        const ranked = [...groups ].sort((a, b) => b.size - a.size);
        const colours = groups.map(group => colourOf(group.row, ranked.indexOf(group)));
        return {names : [...indices.keys() ], colours, of};
    }

    /** @param {number} row */
    isCall(row) {
        return this.causeNames[this.columns.cause[row]] === 'call';
    }

    /** @param {number} row */
    kindName(row) {
        return this.isCall(row) ? 'call' : KINDS[this.columns.kind[row]].name;
    }

    /** @param {number} row A wrapped function is its own cause. */
    causeName(row) {
        return (this.isCall(row) && this.text('reason', row)) ||
               this.causeNames[this.columns.cause[row]];
    }

    /**
     * @param {string} column
     * @param {number} row
     */
    text(column, row) {
        return this.strings[this.columns[column][row]] ?? '';
    }

    /** @param {number} row */
    longestAccuracy(row) {
        return this.sums.get(row)?.longestAccuracy ?? this.columns.timeAccuracy[row];
    }

    /** @param {number} row A reading's accuracy is that of its bytes, if it has any. */
    objectsAccuracy(row) {
        return Number.isNaN(this.columns.usedAfter[row]) ? this.columns.afterAccuracy[row] : EXACT;
    }
}
