// All that the log says of one pause or sum.

/**
 * A figure with the mark of its accuracy, or '' if it is unknown.
 * @param {number} value
 * @param {function(number): string} format
 */
function marked(value, format, accuracy = EXACT) {
    return Number.isNaN(value) ? '' : ACCURACY_MARKS[accuracy] + format(value);
}

/**
 * @param {string} before
 * @param {string} after
 */
function change(before, after) {
    return before && after ? `${before} → ${after}`
           : after ? `${after} after`
                   : before && `${before} before`;
}

/**
 * @param {Rows} rows
 * @param {number} row
 */
function usedChange({columns}, row) {
    return change(marked(columns.usedBefore[row], formatSize, columns.beforeAccuracy[row]),
                  marked(columns.usedAfter[row], formatSize, columns.afterAccuracy[row]));
}

/**
 * @param {Rows} rows
 * @param {number} row
 */
function pauseTitle({columns, clock}, row) {
    const [from, to] = [ columns.from, columns.to ].map(places => formatMoment(clock, places[row]));
    return columns.pauses[row] > 1
               ? `${formatCount(columns.pauses[row])} short pauses, ${from} to ${to}`
               : `Pause ${formatCount(columns.number[row])}${clock.timed ? ` at ${from}` : ''}`;
}

/**
 * Terms and values, of which those that the log lacks are ''.
 * @param {Rows} rows
 * @param {number} row
 */
function pauseFacts(rows, row) {
    const {columns} = rows, isSum = columns.pauses[row] > 1, ofLast = isSum ? ', last pause' : '';
    const at = (/** @type {string} */ name) => columns[name][row];
    const time = (/** @type {number} */ value) => marked(value, formatTime, at('timeAccuracy'));
    const sizes = (/** @type {string} */ name) =>
        change(marked(at(`${name}Before`), formatSize), marked(at(`${name}After`), formatSize));
    const cause = rows.causeName(row), reason = rows.text('reason', row);
    return [
        [ 'kind', KINDS[at('kind')].sentence ],
        rows.isCall(row) ? [ 'function', cause ]
                         : [ 'cause', reason && reason !== cause ? `${cause} (${reason})` : cause ],
        [ 'generation', marked(at('generation'), formatCount) ],
        [ 'collection', marked(at('serial'), serial => `#${serial}`) ],
        [ 'clock', formatDate(rows.clock, at('from')) ],
        [ isSum ? 'added up' : 'length', time(at('length')) ],
        [ 'longest', isSum ? marked(at('longest'), formatTime, rows.longestAccuracy(row)) : '' ],
        [ 'stopping threads', at('stopping') > 0 ? time(at('stopping')) : '' ],
        [ 'last to stop', rows.text('lastThread', row) ],
        ...rows.phases.map(({name, times}) => [name, times[row] > 0 ? time(times[row]) : '']),
        [ 'requested', marked(at('requested'), formatSize, at('requestedAccuracy')) ],
        [ `used${ofLast}`, usedChange(rows, row) ],
        [ `heap${ofLast}`, sizes('heap') ],
        [ isSum ? 'resident, when logged' : 'resident', sizes('resident') ],
        [
            `objects${ofLast}`,
            change(marked(at('objectsBefore'), formatCount),
                   marked(at('objectsAfter'), formatCount, rows.objectsAccuracy(row)))
        ],
        [ 'objects freed', marked(at('freedObjects'), formatCount) ],
    ];
}

/**
 * @param {Rows} rows
 * @param {number} row
 */
function describePause(rows, row, mostFrames = Infinity) {
    const stack = rows.text('stack', row), frames = stack ? stack.split('\n') : [];
    if (frames.length > mostFrames + 1)
        frames.splice(mostFrames, Infinity,
                      `and ${frames.length - mostFrames} more; click for all`);
    return [
        element('h2', pauseTitle(rows, row)),
        element('dl.facts', ...definitions(pauseFacts(rows, row).filter(fact => fact[1] !== ''))),
        ...(stack ? [ frameList(frames) ] : []),
    ];
}
