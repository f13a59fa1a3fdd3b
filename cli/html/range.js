// The pauses within a stretch of the run, and the questions that the page asks of them.

const BUCKETS_PER_DECADE = 10;

/** @param {number} bucket Those of the histogram start at a nanosecond. */
function bucketStart(bucket) {
    return 10 ** (bucket / BUCKETS_PER_DECADE);
}

/** @param {number} time */
function bucketOf(time) {
    return Math.floor(Math.log10(Math.max(time, 1)) * BUCKETS_PER_DECADE + 1e-9);
}

class PauseRange {
    /**
     * Every row that touches the stretch is among `first` to `end - 1`.
     * @param {Rows} rows
     * @param {number} from
     * @param {number} to
     */
    constructor(rows, from, to) {
        this.rows = rows;
        this.from = from;
        this.to = to;
        this.first = countBelow(rows.columns.reach, from);
        this.end =
            Math.max(countBelow(rows.columns.onset, to + 1e-3 + to * Number.EPSILON), this.first);
        /** How much of each of those rows lies within. A sum is taken to be spread evenly. */
        this.shares = new Float64Array(this.end - this.first);
        const {from : starts, to : ends} = rows.columns;
        for (let i = this.first; i < this.end; i++) {
            const within = Math.min(ends[i], to) - Math.max(starts[i], from),
                  span = ends[i] - starts[i];
            this.shares[i - this.first] = within < 0 ? 0 : span > 0 ? within / span : 1;
        }
    }

    /** @param {number} row */
    has(row) {
        return this.shares[row - this.first] > 0;
    }

    /**
     * Only the part of a pause that lies within counts as time paused, and calls that overlap count
     * once. The count is of the pauses that touch the stretch.
     */
    totals() {
        const {from, to, length, pauses, timeAccuracy} = this.rows.columns, {clock} = this.rows;
        let count = 0, paused = 0, covered = this.from, inexact = clock.sumsMayWait,
            cutsSum = false;
        for (let i = this.first; i < this.end; i++) {
            const share = this.shares[i - this.first];
            if (share === 0)
                continue;
            inexact ||= timeAccuracy[i] !== EXACT;
            cutsSum ||= pauses[i] > 1 && share < 1;
            count += pauses[i] > 1 ? share * pauses[i] : 1;
            if (pauses[i] > 1 || !clock.timed) {
                paused += share * length[i];
            } else if (to[i] > covered) {
                paused += Math.min(to[i], this.to) - Math.max(from[i], covered);
                covered = Math.min(to[i], this.to);
            }
        }
        return {
            count,
            paused : clock.timed ? Math.min(paused, this.to - this.from) : paused,
            countAccuracy : cutsSum || clock.sumsMayWait ? ESTIMATE : EXACT,
            timeAccuracy : cutsSum || inexact ? ESTIMATE : EXACT,
        };
    }

    /**
     * The part of a column of times that lies within, or NaN if no row gives any.
     * @param {Float64Array} times
     */
    timeIn(times) {
        let total = NaN;
        for (let i = this.first; i < this.end; i++)
            if (times[i] >= 0 && this.has(i))
                total = (total || 0) + times[i] * this.shares[i - this.first];
        return total;
    }

    /** @param {Grouping} grouping */
    tally({names, colours, of}) {
        const {length, pauses} = this.rows.columns;
        const groups = names.map(
            (name, i) => ({name, colour : colours[i], count : 0, time : 0, cutsSum : false}));
        for (let i = this.first; i < this.end; i++) {
            const share = this.shares[i - this.first], group = groups[of[i]];
            group.count += pauses[i] > 1 ? share * pauses[i] : Math.ceil(share);
            group.time += share * length[i];
            group.cutsSum ||= pauses[i] > 1 && share > 0 && share < 1;
        }
        return groups.filter(group => group.count > 0);
    }

    /**
     * The rows with the longest pauses, the longest first.
     * @param {number} most
     */
    longest(most) {
        const {longest} = this.rows.columns, /** @type {number[]} */ best = [];
        for (let i = this.first; i < this.end; i++) {
            if ((best.length === most && longest[i] <= longest[best[most - 1]]) || !this.has(i))
                continue;
            let at = Math.min(best.length, most - 1);
            for (; at > 0 && longest[best[at - 1]] < longest[i]; at--)
                best[at] = best[at - 1];
            best[at] = i;
        }
        return best;
    }

    /** How many pauses fall in each bucket. */
    histogram() {
        const {length, pauses} = this.rows.columns,
                       counts = new Float64Array(20 * BUCKETS_PER_DECADE);
        for (let i = this.first; i < this.end; i++) {
            const share = this.shares[i - this.first];
            if (pauses[i] === 1)
                counts[bucketOf(length[i])] += Math.ceil(share);
            else
                for (const [time, count] of this.rows.sums.get(i)?.lengths ?? [])
                    counts[bucketOf(time)] += share * count;
        }
        return counts;
    }

    /**
     * The row with the longest pause within `reach` of a place, or else the nearest; or -1.
     * @param {number} place
     * @param {number} reach
     */
    rowNear(place, reach) {
        const {from, to, longest} = this.rows.columns;
        let best = -1, least = Infinity;
        for (let i = this.first; i < this.end; i++) {
            const distance = Math.max(from[i] - place, place - to[i], reach);
            if (this.has(i) &&
                (distance < least || (distance === least && longest[i] > longest[best]))) {
                best = i;
                least = distance;
            }
        }
        return best;
    }
}
