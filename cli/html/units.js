// Quantities in words. The page also shows figures and sentences that the command wrote, so these
// follow the rules of common/units.c. Times are nanoseconds, and sizes are bytes.

/**
 * @typedef {{timed: boolean, from: number, to: number, epochUs: ?number, utc: boolean,
 *            sumsMayWait: boolean}} Clock
 *     A place on the horizontal axis is a time, or the number of a pause if it is not `timed`.
 */

const SECOND = 1e9;
const TIME_UNITS = Object.entries({ns : 1, us : 1e3, ms : 1e6, s : 1e9, min : 60e9, h : 3600e9});
const SIZE_UNITS =
    Object.entries({B : 1, KiB : 2 ** 10, MiB : 2 ** 20, GiB : 2 ** 30, TiB : 2 ** 40});

/** By the command's `enum accuracy`. */
const ACCURACY_MARKS = [ '', '~', '<=' ];
const EXACT = 0, ESTIMATE = 1;

/**
 * Like toFixed, but an exact half goes to the even digit, as in C.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
    const isHalf = value * 2 ** (decimals + 1) % 2 === 1, scale = 10 ** decimals;
    return (isHalf ? 2 * Math.round(value * scale / 2) / scale : value).toFixed(decimals);
}

/**
 * @param {number} value
 * @param {Array<[string, number]>} units The smallest first.
 */
function formatIn(value, units) {
    const [name, size] = units.findLast(([, size ]) => value >= size * 0.9995) ?? units[0];
    const scaled = value / size;
    const digits = fixed(scaled, size === 1 || scaled >= 99.95 ? 0 : scaled >= 9.995 ? 1 : 2);
    // Many logs give whole microseconds, so "12.0 us" would claim a digit that they lack.
    return `${name === 'us' ? Number(digits) : digits} ${name}`;
}

/** @param {number} time */
function formatTime(time) {
    return time === 0 ? '0 us' : formatIn(time, TIME_UNITS);
}

/** @param {number} bytes */
function formatSize(bytes) {
    return formatIn(bytes, SIZE_UNITS);
}

/** @param {number} count */
function formatCount(count) {
    return count.toFixed(0);
}

/** @param {number} share Of 1. */
function formatShare(share) {
    return `${fixed(100 * share, share > 0 && share < 0.001 ? 3 : 1)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${formatCount(count)} ${noun}${formatCount(count) === '1' ? '' : 's'}`;
}

/**
 * A place, exact enough to tell it from one that is `step` further. A long run has hours and
 * minutes.
 * @param {Clock} clock
 * @param {number} place
 * @param {number} step
 */
function formatPlace(clock, place, step) {
    if (!clock.timed)
        return `#${Math.round(place)}`;
    const decimals = Math.min(Math.max(Math.ceil(8.999 - Math.log10(step)), 0), 9);
    const seconds = (place / SECOND).toFixed(decimals);
    if (clock.to < 1000 * SECOND)
        return `${seconds} s`;
    const [whole, ...fraction] = seconds.split('.'), minutes = Math.floor(Number(whole) / 60);
    const padded = [ minutes % 60, Number(whole) % 60 ].map(part => String(part).padStart(2, '0'));
    return [ [ Math.floor(minutes / 60), ...padded ].join(':'), ...fraction ].join('.');
}

/**
 * A place as exactly as a table needs it: to a millisecond, or in a short run a microsecond.
 * @param {Clock} clock
 * @param {number} place
 */
function formatMoment(clock, place) {
    return formatPlace(clock, place, clock.to - clock.from < SECOND ? 1e3 : 1e6);
}

/**
 * The date and time of day, or '' if the log has none. It is the same for every reader of the page.
 * @param {Clock} clock
 * @param {number} time
 */
function formatDate({epochUs, utc}, time) {
    const date = new Date((epochUs ?? NaN) / 1e3 + time / 1e6);
    return Number.isNaN(date.getTime())
               ? ''
               : date.toISOString().replace('T', ' ').replace('Z', utc ? ' UTC' : '');
}
