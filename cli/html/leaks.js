// What is live by site, type and holder, and how each has grown.

/**
 * @typedef {{title: ?string, frames: ?string[], chain: ?string[], objects: ?number, size: ?string,
 *            growth: ?{value: number, text: string}, growing: boolean,
 *            history: Array<?number>}} CensusRow
 *     A site has frames in place of a title. Growth and history are in the unit of the census.
 * @typedef {{kind: string, inBytes: boolean, places: number[], baseline: ?number,
 *            omitted: ?number, rows: CensusRow[]}} Census
 *     It was taken at each of `places`. Its rows are those of the last, ranked by growth.
 * @typedef {{verdict: string, found: boolean, censuses: Census[]}} Leaks
 */

const /** @type {Object<string, string[]>} */ CENSUS_HEADINGS = {
    sites : [ 'Sites: the code that allocated it', 'Site' ],
    types : [ 'Types: what it is', 'Type' ],
    holders : [ 'Holders: what keeps it alive', 'Holder' ],
};
const CENSUS_COLOURS = [ 'orange', 'blue', 'green', 'purple', 'teal' ];

/**
 * @param {CensusRow} row
 * @param {string} [colour] Of its line on the chart.
 */
function censusName({title, frames, chain}, colour) {
    const name = title === null ? stackOutline(frames ?? []) : element('span', ...prose(title));
    const holds = chain ? element('p.small.muted', `through ${chain.join(' > ')}`) : '';
    return element('div.keyed', swatch(colour ?? 'card'), element('div', name, holds));
}

/** @param {CensusRow} row */
function censusGrowth({growth, growing}) {
    if (!growth)
        return '';
    const text = growth.value === 0 ? 'none' : `${growth.value > 0 ? '+' : '−'}${growth.text}`;
    return growing ? element('b.orange', text, element('p.small', 'growing')) : text;
}

/**
 * @param {Census} census
 * @param {Clock} clock
 */
function censusCard({kind, inBytes, places, baseline, omitted, rows}, clock) {
    const [heading, rowHeading] = CENSUS_HEADINGS[kind], last = places[places.length - 1];
    const format = inBytes ? formatSize : formatCount;
    const /** @type {TableColumn[]} */ columns = [
        {
            heading : rowHeading,
            style : '.wide',
            cell : row => censusName(row, CENSUS_COLOURS[rows.indexOf(row)])
        },
        // The samples of a site give only a rough count.
        {
            heading : 'Objects',
            style : inBytes ? '.number.optional' : '.number',
            cell : row => kind === 'sites' && inBytes ? '' : marked(row.objects ?? NaN, formatCount)
        },
        {heading : 'Live', style : '.number', cell : row => row.size ?? ''},
        {heading : 'Growth', style : '.number', cell : censusGrowth},
    ];
    const since = baseline === null ? '' : `, with growth since ${formatMoment(clock, baseline)}`;
    const rest = omitted ? ` The log leaves out ${counted(omitted, 'smaller row')}.` : '';
    const canvas = /** @type {HTMLCanvasElement} */ (element('canvas'));
    Object.assign(canvas, {role : 'img', ariaLabel : `The first ${kind} over time`});
    const /** @type {Line[]} */ lines =
        rows.slice(0, CENSUS_COLOURS.length).map((row, i) => ({
                                                     name : '',
                                                     colour : CENSUS_COLOURS[i],
                                                     style : 'plain',
                                                     places,
                                                     values : row.history.map(value => value ?? NaN)
                                                 }));
    const stacks = rows.map(
        row => ({frames : row.frames ?? [ row.title ?? '' ], weight : row.history.at(-1) ?? 0}));
    const card =
        element(`section.card.${kind}`, element('h2', heading),
                element('p.small.muted', `At ${formatMoment(clock, last)}${since}.${rest}`),
                element('div.census', table(columns, rows, CENSUS_COLOURS.length),
                        places.length > 1 ? element('div.plot', canvas) : ''),
                kind === 'sites' ? flameGraph('Live data, by stack', stacks,
                                              amount => marked(amount, format, ESTIMATE))
                                 : '');
    const draw = () => drawLines(new Plot(canvas), [...lines ].reverse(), format, clock,
                                 {from : Math.min(clock.from, places[0]), to : clock.to});
    return {card, draw : places.length > 1 ? draw : () => {}};
}

/**
 * A culprit matters more than the pauses do, so it goes before them.
 * @param {Heap} heap
 * @returns {function(): void} Draws the charts, at the size that they then have.
 */
function showLeaks({leaks, clock}) {
    const cards = leaks?.censuses.map(census => censusCard(census, clock)) ?? [];
    fill('#leaks', leaks ? [element('header', element('h2', 'What is live'), element('p', ...prose(leaks.verdict))), ...cards.map(each => each.card)] : []);
    select(leaks?.found ? '#findings' : '#in-view').after(select('#leaks'));
    return () => cards.forEach(each => each.draw());
}
