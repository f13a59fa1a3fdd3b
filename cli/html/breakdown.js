// The words and tables about the stretch of the run that is in view.

const LONGEST_LISTED = 10;

/**
 * @param {Heap} heap
 * @param {PauseRange} range
 * @param {ReturnType<PauseRange['totals']>} totals
 */
function showStretch({clock, marks}, range, {count, paused, countAccuracy, timeAccuracy}) {
    const places = clock.timed ? [ range.from, range.to ] : [
        Math.max(Math.ceil(range.from), 1), Math.min(Math.floor(range.to), range.rows.count)
    ];
    const [from, to] =
        places.map(place => formatPlace(clock, place, (range.to - range.from) / 100));
    const pauses = count > 0
                       ? [`${ACCURACY_MARKS[countAccuracy]}${counted(count, 'pause')}, paused for `, element('span.number', marked(paused, formatTime, timeAccuracy))] : ['no pause is logged'];
    const lacking = marksWithin(marks, range).some(mark => mark.hole);
    fill('#view', [
        element('b', `${from} to ${to}:`), ' ', ...pauses,
        lacking ? element('span.red', '; pauses are missing from the log') : ''
    ]);
}

/**
 * @param {PauseRange} range
 * @param {Grouping} coloured The one that the chart has, so that a colour has one meaning.
 * @param {function(number): void} choose
 */
function showLongest(range, coloured, choose) {
    const {rows} = range, {from, longest, pauses} = rows.columns,
          listed = range.longest(LONGEST_LISTED);
    const key = (/** @type {Grouping} */ grouping, /** @type {number} */ i) =>
        grouping === coloured ? swatch(grouping.colours[grouping.of[i]]) : '';
    const kind = (/** @type {number} */ i) =>
        element('span', key(rows.byKind, i), rows.kindName(i),
                pauses[i] > 1 ? `, longest of ${formatCount(pauses[i])}` : '');
    const /** @type {TableColumn[]} */ columns = [
        {
            heading : 'At',
            cell : i => button('button.link', formatMoment(rows.clock, from[i]), () => choose(i))
        },
        {
            heading : 'Length',
            style : '.number',
            cell : i => marked(longest[i], formatTime, rows.longestAccuracy(i))
        },
        {heading : 'Kind', cell : kind},
        {heading : 'Cause', cell : i => element('span', key(rows.byCause, i), rows.causeName(i))},
        {
            heading : 'Used',
            style : '.number.optional',
            cell : i => pauses[i] > 1 ? '' : usedChange(rows, i)
        },
    ];
    fill('#longest', [
        element('h2', 'Longest pauses'),
        listed.length ? table(columns, listed) : element('p.muted', NO_PAUSES)
    ]);
}

/**
 * The phases that the log names, and the rest of `whole`.
 * @param {PauseRange} range
 * @param {number} whole
 */
function phaseShares(range, whole) {
    const phases = range.rows.phases.map(({name, times}) => ({name, time : range.timeIn(times)}))
                       .filter(({name, time}) => time > 0 && name !== 'other');
    const rest = whole - phases.reduce((sum, {time}) => sum + time, 0);
    return phases.length > 0 && rest >= 1 ? [...phases, {name : 'other', time : rest} ] : phases;
}

/**
 * @param {PauseRange} range
 * @param {Grouping} coloured The one that the chart has.
 * @param {ReturnType<PauseRange['totals']>} totals
 */
function showShares(range, coloured, {timeAccuracy}) {
    const tally = (/** @type {Grouping} */ grouping) => range.tally(grouping).map(
        group => grouping === coloured ? group : {...group, colour : undefined});
    const count = (/** @type {{count?: number, cutsSum?: boolean}} */ {count = NaN, cutsSum}) =>
        marked(count, formatCount, cutsSum || range.rows.clock.sumsMayWait ? ESTIMATE : EXACT);
    const kinds = tally(range.rows.byKind), whole = kinds.reduce((sum, {time}) => sum + time, 0);
    // The log does not say which phases of a pause lie within the view, if only a part of it does.
    const cutsPause = range.shares.some(share => share > 0 && share < 1);
    const bar = (/** @type {{time: number, colour?: string}} */ {time, colour = 'grey'}) => {
        const node = element('div.bar');
        Object.assign(node.style,
                      {width : `${100 * time / whole}%`, background : `var(--${colour})`});
        return node;
    };
    const section = (/** @type {string} */ heading, /** @type {Array<{time: number}>} */ parts,
                     accuracy = timeAccuracy) =>
        parts.length === 0
            ? ''
            : table(
                  [
                      {heading, style : '.name', cell : part => part.name},
                      {heading : '', style : '.wide', cell : bar},
                      {
                          heading : heading === 'Phase' ? '' : 'Pauses',
                          style : '.number',
                          cell : part => count(part) || ' '
                      },
                      {
                          heading : 'Time',
                          style : '.number',
                          cell : part => marked(part.time, formatTime, accuracy)
                      },
                      {
                          heading : 'Share',
                          style : '.number',
                          cell : part => marked(part.time / whole, formatShare) || ' '
                      },
                  ],
                  parts.sort((a, b) => b.time - a.time), 8);
    fill('#shares', [
        element('h2', 'Time paused'),
        kinds.length ? section('Kind', kinds) : element('p.muted', NO_PAUSES),
        section('Cause', tally(range.rows.byCause)),
        section('Phase', phaseShares(range, whole), cutsPause ? ESTIMATE : timeAccuracy),
    ]);
}
